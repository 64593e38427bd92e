import type { AnalysedPage, Check, Match } from '../contract/answers.js';
import { blanked } from '../fingerprint/ignored.js';
import { sentencesOf } from '../fingerprint/sentences.js';
import type { Stretch } from '../fingerprint/stretches.js';
import { comparable, compare, type Comparable, type Comparison } from '../match/compare.js';
import type { Rule } from '../match/methods.js';
import type { Standing } from '../match/policy.js';
import { NEARLY_ALL, originalityOf } from '../match/similarity.js';
import { isEmptyMask, templateIn, unitedMasks, type Mask } from '../match/template.js';
import { tracesOf } from '../match/traces.js';
import { ENOUGH_WORDS, isMatch, verdictOf } from '../match/verdict.js';
import type { NewPage, PageRow, Reader } from '../store/store.js';
import { byCodePoint } from '../text/strings.js';
import { splitWords, type WordSequence } from '../text/words.js';
import { findCandidates, type Place } from './candidates.js';
import type { Catalog } from './catalog.js';
import { formulaTest, type Traced } from './formulas.js';
import { ownVersions, type Identity } from './identity.js';
import { Kin } from './kin.js';
import { currentMask } from './masks.js';
import { pace } from '../store/pace.js';
import type { TextCache } from './text-cache.js';

export type Subject = Identity & Pick<NewPage, 'publishedAt' | 'views' | 'analysis'> & Pick<Catalog, 'vet'>;

export function describePage({ id, url, publishedAt, views, analysis }: Subject): AnalysedPage {
  return { id, url, publishedAt, views, ...analysis };
}

/** Checks a page against one collection. */
export async function search(
  reader: Reader,
  texts: TextCache,
  collection: number,
  subject: Subject,
  rule: Rule,
  limit: number,
): Promise<Check> {
  const selves = await ownVersions(reader, collection, subject, await reader.page(collection, subject.id));
  return (await Search.run(reader, texts, [{ collection, selves }], subject, rule, limit)).check();
}

export interface Found {
  collection: number;
  page: PageRow;
  comparison: Comparison;
  matched: Stretch[];
}

export const matchOf = ({ page: { id, url, title }, comparison }: Found): Match => ({ id, url, title, ...comparison });

/** What comparing a page with the stored pages that the indexes lead to has found. */
export class Search {
  readonly found: Found[] = [];
  readonly #subject: Subject;
  readonly #own: Comparable;
  readonly #mask: Mask;
  readonly #limit: number;
  readonly #omitted = { candidates: 0, commonPhrases: 0, stalePages: 0 };

  private constructor(subject: Subject, words: WordSequence, mask: Mask, limit: number) {
    this.#subject = subject;
    this.#own = comparable(subject.analysis, mask, words);
    this.#mask = mask;
    this.#limit = limit;
  }

  /** What is template in any of the places counts in none. */
  static async run(
    reader: Reader,
    texts: TextCache,
    places: Place[],
    subject: Subject,
    rule: Rule,
    limit: number,
  ): Promise<Search> {
    const text = blanked(subject.analysis);
    const words = splitWords(text);
    const sentences = sentencesOf(text, words);
    const masks: Mask[] = [];
    for (const { collection } of places) masks.push(await currentMask(reader, collection, words.hashes, sentences));
    const result = new Search(subject, words, unitedMasks(masks), limit);
    for (const place of places) await result.#look(reader, texts, place, rule);
    return result;
  }

  /** The verdict and the originality that some of the matches give. */
  standing(found: Found[]): Pick<Check, 'verdict' | 'originality'> {
    const { counted, words, analysis } = this.#own;
    const [comparisons, matched] = [found.map((one) => one.comparison), found.flatMap((one) => one.matched)];
    return {
      verdict: verdictOf(analysis.words, comparisons),
      originality: originalityOf(counted, matched, words.hashes.length),
    };
  }

  /** How much of the page is its site's template. */
  templateShare(): Standing['template'] {
    const { own, whole, isBare } = this.#own.counted;
    if (isEmptyMask(this.#mask)) return 'none';
    return isBare && whole.words.length - own.words.length >= Math.max(ENOUGH_WORDS, NEARLY_ALL * whole.words.length)
      ? 'nearlyAll'
      : 'some';
  }

  check(): Check {
    return {
      ...this.standing(this.found),
      template: templateIn(this.#mask, this.#own.words),
      page: describePage(this.#subject),
      matches: this.found.toSorted(bestFirst).slice(0, this.#limit).map(matchOf),
      omitted: { matches: Math.max(0, this.found.length - this.#limit), ...this.#omitted },
    };
  }

  async #look(reader: Reader, texts: TextCache, place: Place, rule: Rule): Promise<void> {
    const { collection } = place;
    const { pages, omitted } = await findCandidates(reader, place, this.#own, rule, this.#limit);
    const rows = await reader.pageRows(pages);
    this.#subject.vet?.(rows);
    const found = await matchesAmong(reader, texts, rows, this.#own, this.#subject.url, rule);
    for (const match of found) this.found.push({ collection, ...match });
    this.#omitted.candidates += omitted.candidates;
    this.#omitted.commonPhrases += omitted.commonPhrases;
    this.#omitted.stalePages += await reader.countStale(collection);
  }
}

type Matched = Omit<Found, 'collection'>;

async function matchesAmong(
  reader: Reader,
  texts: TextCache,
  pages: PageRow[],
  own: Comparable,
  url: string | null,
  rule: Rule,
): Promise<Matched[]> {
  const [compared, found]: [Traced[], Matched[]] = [[], []];
  for (const page of pages) {
    const theirs = comparable(await reader.analysis(page.key), page.mask);
    const { comparison, matched } = compare(own, theirs, rule);
    compared.push({ page, traces: tracesOf(own, theirs) });
    if (isMatch(comparison, own.analysis, theirs.analysis)) found.push({ page, comparison, matched });
    await pace();
  }
  const isFormula = formulaTest(compared, url, new Kin(reader, texts));
  const kept: Matched[] = [];
  for (const match of found) if (!(await isFormula(match.page, match.comparison))) kept.push(match);
  return kept;
}

export const bestFirst = (a: Found, b: Found): number =>
  Number(b.comparison.duplicate) - Number(a.comparison.duplicate) ||
  b.comparison.similarity - a.comparison.similarity ||
  byCodePoint(a.page.id, b.page.id);
