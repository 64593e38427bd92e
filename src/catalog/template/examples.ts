import type { Reader } from '../../store/store.js';
import type { Repeat } from '../../store/template.js';

/** Finding the first of more pages is not worth reading them all. */
const MOST_PAGES = 1000;

/**
 * Chooses the page that stands for a repeated sentence: the one that was seen first. Unlike keys, that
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

  /** Undefined if no page has it, or too many do. */
  async of({ site, sentence, pages }: Pick<Repeat, 'site' | 'sentence' | 'pages'>): Promise<number | undefined> {
    if (pages > MOST_PAGES) return undefined;
    const pageKeys = await this.#reader.pagesWithSentence(this.#collection, site, sentence, MOST_PAGES);
    const unread = pageKeys.filter((key) => !this.#firstKeys.has(key));
    for (const { key, firstKey } of await this.#reader.pageRows(unread)) this.#firstKeys.set(key, firstKey);
    const firstKeyOf = (key: number): number => this.#firstKeys.get(key) ?? key;
    return pageKeys.toSorted((a, b) => firstKeyOf(a) - firstKeyOf(b)).at(0);
  }
}
