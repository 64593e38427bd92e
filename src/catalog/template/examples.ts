import type { Reader, Repeat } from '../../store/store.js';

/** Finding the first of more holders is not worth reading them all. */
const MOST_HOLDERS = 1000;

/**
 * Chooses the page that stands for a repeated sentence: the holder that was seen first. Unlike keys, that
 * does not depend on the edits since, so an import arrives at the same page.
 */
export class Examples {
  readonly #reader: Reader;
  readonly #collection: number;
  readonly #firstKeys = new Map<number, number>();

  constructor(reader: Reader, collection: number) {
    this.#reader = reader;
    this.#collection = collection;
  }

  /** Undefined if it has no holder, or too many. */
  async of({ site, sentence, pages }: Pick<Repeat, 'site' | 'sentence' | 'pages'>): Promise<number | undefined> {
    if (pages > MOST_HOLDERS) return undefined;
    const holders = await this.#reader.sentenceHolders(this.#collection, site, sentence, MOST_HOLDERS);
    const unread = holders.filter((key) => !this.#firstKeys.has(key));
    for (const { key, firstKey } of await this.#reader.pageRows(unread)) this.#firstKeys.set(key, firstKey);
    const firstKeyOf = (key: number): number => this.#firstKeys.get(key) ?? key;
    return holders.toSorted((a, b) => firstKeyOf(a) - firstKeyOf(b)).at(0);
  }
}
