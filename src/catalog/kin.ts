import { largestDistinctSet, type Kinship } from '../match/kinship.js';
import { editionless, looksLikeList } from '../match/site.js';
import { NO_MASK } from '../match/template.js';
import type { PageRow, Reader } from '../store/store.js';
import { pace } from '../store/pace.js';
import type { MaskedText, TextCache } from './text-cache.js';

/** Two lists of a blog may each show a post in full. Only if they are this similar is what they share a template. */
const SIMILAR_LISTS = 0.6;

interface Address {
  editionless: string;
  isList: boolean;
}

/** Tells which stored pages differ in more than their edits. */
export class Kin {
  readonly #reader: Reader;
  readonly #texts: TextCache;
  readonly #addresses = new Map<string, Address>();

  constructor(reader: Reader, texts: TextCache) {
    this.#reader = reader;
    this.#texts = texts;
  }

  async between(a: PageRow, b: PageRow): Promise<Kinship> {
    await pace();
    const addresses = [a.url, b.url].flatMap((url) => (url === null ? [] : this.#addressOf(url)));
    if (addresses.length === 2 && addresses[0].editionless === addresses[1].editionless) return 'twins';
    const kinship = await this.#texts.kinship(this.#reader, a, b);
    if (kinship !== 'distinct' || addresses.filter(({ isList }) => isList).length < 2) return kinship;
    const whole = (page: PageRow): Promise<MaskedText> => this.#texts.masked(this.#reader, { ...page, mask: NO_MASK });
    return this.#texts.similarity(await whole(a), await whole(b)) >= SIMILAR_LISTS ? 'distinct' : 'twins';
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

  #addressOf(url: string): Address {
    const address = this.#addresses.get(url) ?? { editionless: editionless(url), isList: looksLikeList(url) };
    this.#addresses.set(url, address);
    return address;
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
