import { areEditions, differInSubject, haveSubjects, profileOf, type Profile } from '../../core/template/rule.js';
import type { PageText } from '../../core/template/wording.js';
import type { PageRow } from '../../store/pages.js';
import type { Reader } from '../../store/store.js';
import type { TextCache } from '../text-cache.js';

const KEPT_PROFILES = 10_000;
const ROWS_AT_ONCE = 1000;

/** A page that is being checked. */
export type DraftText = Profile & PageText;

/** Reads for the template's rule what it needs of stored pages, within one snapshot or transaction. */
export class Subjects {
  readonly #reader: Reader;
  readonly #texts: TextCache;
  readonly #profiles = new Map<number, Profile>();

  constructor(reader: Reader, texts: TextCache) {
    this.#reader = reader;
    this.#texts = texts;
  }

  profileOf(page: PageRow): Profile {
    const profile = this.#profiles.get(page.key) ?? profileOf(page);
    if (this.#profiles.size >= KEPT_PROFILES) this.#profiles.clear();
    this.#profiles.set(page.key, profile);
    return profile;
  }

  async profiles(keys: number[]): Promise<Profile[]> {
    const profiles: Profile[] = [];
    for (let start = 0; start < keys.length; start += ROWS_AT_ONCE) {
      const found = new Map(keys.slice(start, start + ROWS_AT_ONCE).map((key) => [key, this.#profiles.get(key)]));
      const unread = [...found.keys()].filter((key) => found.get(key) === undefined);
      if (unread.length > 0)
        for (const page of await this.#reader.pageRows(unread)) found.set(page.key, this.profileOf(page));
      for (const profile of found.values()) if (profile !== undefined) profiles.push(profile);
    }
    return profiles;
  }

  /** Whether `count` of the pages are on different subjects: by default, enough to make what they share template. */
  areEnough(pages: (Profile | DraftText)[], count?: number, first?: number): Promise<boolean> {
    return haveSubjects(pages, (a, b) => this.#differ(a, b), count, first);
  }

  async #differ(a: Profile, b: Profile): Promise<boolean> {
    if (areEditions(a, b)) return false;
    return this.#texts.differ(a.rank, b.rank, async () => differInSubject(await this.#read(a), await this.#read(b)));
  }

  async #read(page: Profile | DraftText): Promise<Profile & PageText> {
    return 'text' in page ? page : { ...(await this.#texts.of(this.#reader, page)), ...page };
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
