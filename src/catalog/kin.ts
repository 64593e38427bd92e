import { largestDistinctSet, type Kinship } from '../match/kinship.js';
import { pageFamily } from '../match/site.js';
import type { PageRow, Reader } from '../store/store.js';
import { pace } from './pace.js';
import type { TextCache } from './text-cache.js';

/** Tells which stored pages differ in more than their edits. */
export class Kin {
  readonly #reader: Reader;
  readonly #texts: TextCache;
  readonly #families = new Map<string, string>();

  constructor(reader: Reader, texts: TextCache) {
    this.#reader = reader;
    this.#texts = texts;
  }

  async between(a: PageRow, b: PageRow): Promise<Kinship> {
    await pace();
    if (a.url !== null && b.url !== null && this.#familyOf(a.url) === this.#familyOf(b.url)) return 'twins';
    return this.#texts.kinship(this.#reader, a, b);
  }

  async distinctFrom(page: PageRow, others: PageRow[]): Promise<PageRow[]> {
    const distinct: PageRow[] = [];
    for (const other of others) if ((await this.between(page, other)) === 'distinct') distinct.push(other);
    return distinct;
  }

  /** The keys of as many pages as can be found, up to `most`, of which every two are distinct. */
  async largestSet(candidates: PageRow[], most: number): Promise<number[]> {
    const found = await largestDistinctSet(candidates, most, (one, others) => this.distinctFrom(one, others));
    return found.map(({ key }) => key);
  }

  #familyOf(url: string): string {
    const family = this.#families.get(url) ?? pageFamily(url);
    this.#families.set(url, family);
    return family;
  }
}

/** Remembers a function's result for each list of pages. */
export function oncePerList<Result>(work: (pages: number[]) => Promise<Result>): (pages: number[]) => Promise<Result> {
  const results = new Map<string, Promise<Result>>();
  return (pages) => {
    const key = pages.join();
    const result = results.get(key) ?? work(pages);
    results.set(key, result);
    return result;
  };
}
