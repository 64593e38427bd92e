import { rankCandidates, type Hit } from '../../core/match/candidates.js';
import type { PageRow } from '../../store/pages.js';
import type { Reader } from '../../store/store.js';
import { intersection } from '../../util/lists.js';
import type { TextCache } from '../text-cache.js';

const NEIGHBOURS = 2;
const MOST_NEIGHBOURS = 256;

/** The shortest page with a frequent shingle is compared with this many of those that are clearly longer. */
export const MOST_FOLLOWERS = 1000;
const CLEARLY_LONGER = 1.1;

type Place = Pick<PageRow, 'key' | 'url' | 'words'>;

interface FirstSample {
  neighbours: Hit<number>[];
  shortest: Hit<number>[];
  reach: number;
}

/**
 * Of the many pages with a frequent shingle, picks the few that a page must be compared with, so that all of them
 * cost linear time. Near-identical
 * pages are neighbours in length, and form a chain. Pages that add their own text to a shared one are most similar
 * to the page that adds least, and form a star around it.
 */
export class CandidateSampler {
  readonly #reader: Reader;
  readonly #texts: TextCache;
  readonly #collection: number;

  constructor(reader: Reader, texts: TextCache, collection: number) {
    this.#reader = reader;
    this.#texts = texts;
    this.#collection = collection;
  }

  /** Of the pages with one of a page's frequent shingles, those nearest to it, and the shortest of them. */
  async firstSample(page: Place, frequent: number[]): Promise<FirstSample> {
    // Pages at its own URL never match it, so they must not use up its neighbours.
    const atItsUrl = page.url === null ? 1 : (await this.#reader.pagesAt(this.#collection, page.url)).length;
    const reach = Math.min(MOST_NEIGHBOURS, NEIGHBOURS + atItsUrl - 1);
    return { ...(await this.#lookUp(page, frequent.slice(0, 1), reach)), reach };
  }

  async sample(page: Place, frequent: number[], { reach, ...first }: FirstSample): Promise<number[]> {
    const rest = await this.#lookUp(
      page,
      await this.#notHeldByAll([...first.neighbours, ...first.shortest], frequent),
      reach,
    );
    const shortest = [...first.shortest, ...rest.shortest];
    const centres = (await this.#reader.pageRows(mostShared(shortest))).filter(
      ({ words }) => words * CLEARLY_LONGER < page.words,
    );
    return [
      ...mostShared([...first.neighbours, ...rest.neighbours]),
      ...centres.map(({ key }) => key),
      ...(await this.#followersOf(page, shortest)),
    ];
  }

  async #lookUp(
    page: Place,
    shingles: number[],
    reach: number,
  ): Promise<{ neighbours: Hit<number>[]; shortest: Hit<number>[] }> {
    const [neighbours, shortest] = await Promise.all([
      this.#reader.shingleNeighbours(this.#collection, shingles, page, reach),
      this.#reader.shortestPagesWith(this.#collection, shingles, 0, 1),
    ]);
    return { neighbours, shortest };
  }

  /** Frequent shingles mostly lead to the same pages, so those that the first finds all hold need no look-up. */
  async #notHeldByAll(found: Hit<number>[], shingles: number[]): Promise<number[]> {
    let heldByAll = shingles;
    for (const other of await this.#reader.pageRows(found.map(([, key]) => key))) {
      heldByAll = intersection(heldByAll, (await this.#texts.of(this.#reader, other)).all.shingles);
    }
    const held = new Set(heldByAll);
    return shingles.filter((shingle) => !held.has(shingle));
  }

  async #followersOf(page: Place, shortest: Hit<number>[]): Promise<number[]> {
    const led = shortest.filter(([, key]) => key === page.key).map(([shingle]) => shingle);
    const fromWords = Math.floor(page.words * CLEARLY_LONGER) + 1;
    return (await this.#reader.shortestPagesWith(this.#collection, led.slice(0, 1), fromWords, MOST_FOLLOWERS)).map(
      ([, key]) => key,
    );
  }
}

const mostShared = (hits: Hit<number>[]): number[] =>
  rankCandidates(hits)
    .slice(0, MOST_NEIGHBOURS)
    .map(({ page }) => page);
