import { TEMPLATE_PAGES } from '../match/template.js';
import { CROWD, type PageRow, type Repeat, type Writer } from '../store/store.js';
import { Kin, oncePerList } from './kin.js';
import { pace } from '../store/pace.js';
import type { TextCache } from './text-cache.js';

/** How many of a crowd are tried in the place of a witness that was deleted. */
const MOST_SUCCESSORS = 2000;

export const isLearned = ({ witnesses }: Repeat): boolean => witnesses.length >= TEMPLATE_PAGES;

/**
 * Decides which repeated sentences are template, as pages come and go. A sentence's witnesses are pages that hold it
 * and of which every two are distinct. The variants of one product give one witness between them, however many they
 * are, so the shop's terms become template and the product's description does not.
 */
export class TemplateLearner {
  readonly #writer: Writer;
  readonly #kin: Kin;
  readonly #collection: number;

  constructor(writer: Writer, texts: TextCache, collection: number) {
    this.#writer = writer;
    this.#kin = new Kin(writer, texts);
    this.#collection = collection;
  }

  /** Takes in a new holder of the repeats. Gives those that became template. */
  added(page: PageRow, repeats: Repeat[]): Promise<Repeat[]> {
    // The sentences of one block have the same witnesses and the same holders, and are decided once.
    const hasTwin = oncePerList(async (witnesses) => {
      for (const witness of await this.#writer.pageRows(witnesses))
        if ((await this.#kin.between(page, witness)) === 'twins') return true;
      return false;
    });
    const setWithPage = oncePerList(async (holders) => {
      const others = await this.#kin.distinctFrom(page, await this.#writer.pageRows(holders));
      return [page.key, ...(await this.#kin.largestSet(others, TEMPLATE_PAGES - 1))];
    });
    const largestSet = this.#largestSets();
    return this.#update(repeats, async (repeat) => {
      const { witnesses, pages } = repeat;
      if (isLearned(repeat) || (pages > CROWD && (await hasTwin(witnesses)))) return witnesses;
      const holders = await this.#holders(repeat, CROWD);
      if (witnesses.length === 0) return largestSet(holders);
      const found = await setWithPage([...new Set([...witnesses, ...holders])].filter((key) => key !== page.key));
      // In a crowd, the new page is a witness if it can be, since more of its kind are likely to follow.
      return found.length >= witnesses.length + (pages > CROWD ? 0 : 1) ? found : witnesses;
    });
  }

  /** Lets go of a deleted holder of the repeats. Gives those that ceased to be template. */
  removed(page: PageRow, repeats: Repeat[]): Promise<Repeat[]> {
    const largestSet = this.#largestSets();
    return this.#update(repeats, async (repeat) => {
      if (repeat.pages < TEMPLATE_PAGES) return [];
      const others = repeat.witnesses.filter((key) => key !== page.key);
      if (others.length === repeat.witnesses.length) return repeat.witnesses;
      if (repeat.pages <= CROWD) return largestSet(await this.#holders(repeat, CROWD));
      return [...others, ...(await this.#successor(others, repeat))];
    });
  }

  async #update(repeats: Repeat[], witnessesOf: (repeat: Repeat) => Promise<number[]>): Promise<Repeat[]> {
    const changed: Repeat[] = [];
    for (const before of repeats) {
      const after = { ...before, witnesses: await witnessesOf(before) };
      if (after.witnesses === before.witnesses) continue;
      if (after.pages < TEMPLATE_PAGES) await this.#writer.deleteRepeat(this.#collection, after);
      else await this.#writer.setWitnesses(this.#collection, after, isLearned(after));
      if (isLearned(after) !== isLearned(before)) changed.push(after);
      await pace();
    }
    return changed;
  }

  async #successor(witnesses: number[], repeat: Repeat): Promise<number[]> {
    const rows = await this.#writer.pageRows(witnesses);
    for (const most of [1, CROWD, MOST_SUCCESSORS]) {
      for (const candidate of await this.#writer.pageRows(await this.#holders(repeat, most)))
        if ((await this.#kin.distinctFrom(candidate, rows)).length === rows.length) return [candidate.key];
    }
    return [];
  }

  #largestSets(): (holders: number[]) => Promise<number[]> {
    return oncePerList(async (holders) => this.#kin.largestSet(await this.#writer.pageRows(holders), TEMPLATE_PAGES));
  }

  #holders({ site, sentence }: Repeat, most: number): Promise<number[]> {
    return this.#writer.sentenceHolders(this.#collection, site, sentence, most);
  }
}
