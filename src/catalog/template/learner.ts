import { REPEAT_PAGES } from '../../core/template/repeats.js';
import { TEMPLATE_PAGES, isBeyondSample, sampleOf, sampleWith, type Profile } from '../../core/template/rule.js';
import type { PageRow } from '../../store/pages.js';
import type { Writer } from '../../store/store.js';
import type { Repeat } from '../../store/template.js';
import type { TextCache } from '../text-cache.js';
import { Subjects, oncePerList } from './subjects.js';

const keysOf = (pages: Profile[]): number[] => pages.map(({ key }) => key);

/** Keeps each repeated sentence's sample of pages as they come and go, and has the rule judge it when that changes. */
export class TemplateLearner {
  readonly #writer: Writer;
  readonly #subjects: Subjects;
  readonly #collection: number;

  constructor(writer: Writer, texts: TextCache, collection: number) {
    this.#writer = writer;
    this.#subjects = new Subjects(writer, texts);
    this.#collection = collection;
  }

  /** Takes in a new page of the repeats. Gives those that became template, or ceased to be. */
  async added(page: PageRow, repeats: Repeat[]): Promise<Repeat[]> {
    if (repeats.length === 0) return [];
    const profile = this.#subjects.profileOf(page);
    const withPage = oncePerList(async (sample) => {
      const last = (await this.#subjects.profiles(sample.slice(-1))).at(0);
      if (last !== undefined && isBeyondSample(profile, sample.length, last)) return 'same';
      const next = sample.length === 0 ? undefined : sampleWith(await this.#subjects.profiles(sample), profile);
      return next?.includes(profile) === false ? 'same' : next && keysOf(next);
    });
    return this.#update(repeats, ({ sample }) => withPage(sample));
  }

  /** Lets go of a deleted page of the repeats. Gives the same. */
  removed(page: PageRow, repeats: Repeat[]): Promise<Repeat[]> {
    return this.#update(repeats, async ({ pages, sample }) =>
      pages < REPEAT_PAGES ? [] : sample.includes(page.key) ? undefined : 'same',
    );
  }

  /** `next` gives a repeat's new sample, or undefined if that must be drawn from all its pages. */
  async #update(
    repeats: Repeat[],
    next: (repeat: Repeat) => Promise<number[] | 'same' | undefined>,
  ): Promise<Repeat[]> {
    // The sentences of one block have the same pages, and are drawn once.
    const drawn = oncePerList(async (pages) => keysOf(sampleOf(await this.#subjects.profiles(pages))));
    const switched: Repeat[] = [];
    for (const before of repeats) {
      const { site, sentence, pages } = before;
      const sample =
        (await next(before)) ??
        (await drawn(await this.#writer.pagesWithSentence(this.#collection, site, sentence, pages)));
      if (sample === 'same') continue;
      const after = { ...before, sample, isTemplate: await this.#judge(before, sample) };
      if (pages < REPEAT_PAGES) await this.#writer.deleteRepeat(this.#collection, after);
      else await this.#writer.setRepeat(this.#collection, after);
      if (after.isTemplate !== before.isTemplate) switched.push(after);
    }
    return switched;
  }

  /** If the old sample had too few subjects, a further one can only come with a new page. */
  async #judge({ isTemplate, sample: old }: Repeat, sample: number[]): Promise<boolean> {
    const [kept, added] = [true, false].map((isKept) => sample.filter((key) => old.includes(key) === isKept));
    if (isTemplate && kept.length === old.length) return true;
    const pages = await this.#subjects.profiles(isTemplate ? sample : [...added, ...kept]);
    return this.#subjects.areEnough(pages, TEMPLATE_PAGES, isTemplate ? undefined : added.length);
  }
}
