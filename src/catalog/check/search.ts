import type { AnalysedPage, Check, Match } from '../../contract/answers.js';
import { TextView } from '../../core/align/view.js';
import { digestOf, type Analysis } from '../../core/fingerprint/analysis.js';
import { blanked } from '../../core/fingerprint/ignored.js';
import { md5 } from '../../core/fingerprint/md5.js';
import { keysOfSentences, sentencesOf } from '../../core/fingerprint/sentences.js';
import { flagsOf, type Stretch } from '../../core/fingerprint/stretches.js';
import { vocabularySketchOf } from '../../core/fingerprint/vocabulary-sketch.js';
import { comparable, type Comparable } from '../../core/match/comparable.js';
import { compare, type TextComparison } from '../../core/match/compare.js';
import { CountedWords } from '../../core/match/counted.js';
import { MATCHERS } from '../../core/match/matchers/matchers.js';
import type { Rule } from '../../core/match/methods.js';
import { NEARLY_ALL, originalityOf } from '../../core/match/similarity.js';
import { tracesOf } from '../../core/match/traces.js';
import { ENOUGH_WORDS, isMatch, verdictOf } from '../../core/match/verdict.js';
import type { DraftFigures } from '../../core/prepublish/policy.js';
import type { Labelled } from '../../core/template/labels.js';
import {
  hasNoTemplate,
  isMostOf,
  templateRangesOf,
  templateStretches,
  templateIn,
  type TemplateRanges,
  type SentenceStatus,
} from '../../core/template/ranges.js';
import { profileOf } from '../../core/template/rule.js';
import { siteKey, siteOf } from '../../core/template/site.js';
import type { PageText } from '../../core/template/wording.js';
import type { WordSequence } from '../../core/text/word-sequence.js';
import { splitWords } from '../../core/text/words.js';
import type { NewPage, PageRow } from '../../store/pages.js';
import type { Reader } from '../../store/store.js';
import { byCodePoint } from '../../util/strings.js';
import { ownVersions, type Identity } from '../identity.js';
import { publicAnalysis } from '../public-analysis.js';
import { learnedWith } from '../template/forecast.js';
import { currentTemplateRanges, withLearned } from '../template/ranges.js';
import { Subjects, type DraftText } from '../template/subjects.js';
import { countedKeyOf, type TextCache } from '../text-cache.js';
import { sitePhraseTest, type Traced } from './site-phrases.js';

/** At least this many candidates are compared from each index, however few matches are asked for. */
const LEAST_CANDIDATES = 200;

/** A collection to search, and those of its pages that are the subject itself. */
interface Searched {
  collection: number;
  ownPages: PageRow[];
}

interface Compared extends Pick<FoundMatch, 'comparison' | 'matched'> {
  traces: Stretch[];
  isMatch: boolean;
}

/** How one page compares with others, by all that this rests on. So no write makes one untrue. */
export type Comparisons = Map<string, Compared>;

export interface CheckedPage extends Identity, Pick<NewPage, 'publishedAt' | 'views' | 'analysis'> {
  /** Those that are known. A search adds the others. */
  comparisons?: Comparisons;
}

export function describePage({ id, url, publishedAt, views, analysis }: CheckedPage): AnalysedPage {
  return { id, url, publishedAt, views, ...publicAnalysis(analysis) };
}

/** Checks a page against one collection. */
export async function search(
  reader: Reader,
  texts: TextCache,
  collection: number,
  subject: CheckedPage,
  rule: Rule,
  limit: number,
): Promise<Check> {
  const ownPages = await ownVersions(reader, collection, subject, await reader.page(collection, subject.id));
  return (await Search.run(reader, texts, [{ collection, ownPages }], subject, rule, limit)).check();
}

export interface FoundMatch {
  collection: number;
  page: PageRow;
  comparison: TextComparison;
  matched: Stretch[];
}

export const matchOf = ({ page: { id, url, title }, comparison }: FoundMatch): Match => ({
  id,
  url,
  title,
  ...comparison,
});

/** What comparing a page with the stored pages that the indexes lead to has found. */
export class Search {
  readonly found: FoundMatch[] = [];
  readonly #subject: CheckedPage;
  readonly #own: Comparable;
  readonly #templateRanges: TemplateRanges;
  readonly #limit: number;
  readonly #comparisons: Comparisons;
  readonly #omitted = { candidates: 0, commonPhrases: 0, stalePages: 0 };

  private constructor(subject: CheckedPage, words: WordSequence, templateRanges: TemplateRanges, limit: number) {
    this.#subject = subject;
    this.#own = comparable(subject.analysis, templateRanges, words);
    this.#templateRanges = templateRanges;
    this.#limit = limit;
    this.#comparisons = subject.comparisons ?? new Map<string, Compared>();
  }

  /** What is template in any of the places counts in none. The first is where the page would be stored. */
  static async run(
    reader: Reader,
    texts: TextCache,
    places: Searched[],
    subject: CheckedPage,
    rule: Rule,
    limit: number,
  ): Promise<Search> {
    const { analysis, url } = subject;
    const text = blanked(analysis);
    const words = splitWords(text);
    const page = { ...analysis, url, text, all: new TextView(words.hashes, []), sentences: sentencesOf(text, words) };
    const statuses = new Map<number, SentenceStatus>();
    for (const { collection } of places) {
      for (const [key, status] of await reader.sentenceStatuses(collection, keysOfSentences(page.sentences)))
        if (status !== 'ruledContent' || !statuses.has(key)) statuses.set(key, status);
    }
    const searchWith = async (learned: number[]): Promise<Search> => {
      const templateRanges = templateRangesOf(page, page, withLearned(statuses, learned));
      // Another site's template is no small print of this one, and a copy of it is told where it is from.
      const isCopied = learned.length === 0 && (await isForeign(reader, places, page, templateRanges));
      const result = new Search(subject, words, isCopied ? { subject: {}, ...templateRanges } : templateRanges, limit);
      for (const place of places) await result.#look(reader, texts, place, rule, learned);
      return result;
    };
    const first = await searchWith([]);
    const [{ collection }] = places;
    const matches = first.found.flatMap((found) => (found.collection === collection ? found.page : []));
    const draft = (): DraftText => ({
      ...page,
      ...profileOf({ ...page, key: 0, digest: digestOf(analysis), vocabulary: vocabularySketchOf(words.hashes) }),
    });
    const learned = await learnedWith(reader, texts, { collection, url, matches, draft });
    return learned.length === 0 ? first : searchWith(learned);
  }

  /** The verdict and the originality that some of the matches give. */
  figures(found: FoundMatch[]): Pick<Check, 'verdict' | 'originality'> {
    const { counted, words, analysis } = this.#own;
    const [comparisons, matched] = [found.map((one) => one.comparison), found.flatMap((one) => one.matched)];
    return {
      verdict: verdictOf(analysis.words, comparisons),
      originality: originalityOf(counted, matched, words.hashes.length),
    };
  }

  /** How many of its words are no template. */
  get ownWords(): number {
    return this.#own.counted.own.words.length;
  }

  /** How much of the page is template. */
  templateShare(): DraftFigures['template'] {
    const { own, whole, hasFewOwnWords } = this.#own.counted;
    if (hasNoTemplate(this.#templateRanges)) return 'none';
    if (
      hasFewOwnWords &&
      whole.words.length - own.words.length >= Math.max(ENOUGH_WORDS, NEARLY_ALL * whole.words.length)
    )
      return 'nearlyAll';
    return isMostOf(templateStretches(this.#templateRanges), this.#subject.analysis.words) ? 'most' : 'some';
  }

  /** The template counts on neither side, but a text that is mostly template is not unique, and so much not original. */
  #figuresWithTemplate(): Pick<Check, 'verdict' | 'originality'> {
    const [figures, template] = [this.figures(this.found), templateStretches(this.#templateRanges)];
    const { hashes } = this.#own.words;
    if (!isMostOf(template, hashes.length)) return figures;
    const matched = [...template, ...this.found.flatMap((one) => one.matched)];
    return {
      verdict: figures.verdict === 'unique' ? 'overlap' : figures.verdict,
      originality: originalityOf(new CountedWords(new TextView(hashes, [])), matched, hashes.length),
    };
  }

  check(): Check {
    return {
      ...this.#figuresWithTemplate(),
      template: templateIn(this.#templateRanges, this.#own.words),
      page: describePage(this.#subject),
      matches: this.found.toSorted(bestFirst).slice(0, this.#limit).map(matchOf),
      omitted: { matches: Math.max(0, this.found.length - this.#limit), ...this.#omitted },
    };
  }

  async #look(reader: Reader, texts: TextCache, place: Searched, rule: Rule, learned: number[]): Promise<void> {
    const { collection } = place;
    const rows = await reader.pageRows(await this.#candidates(reader, place, rule));
    if (learned.length > 0)
      for (const row of rows)
        row.templateRanges = await currentTemplateRanges(reader, collection, row, await texts.of(reader, row), learned);
    const compared: (Compared & Traced)[] = [];
    for (const page of rows)
      compared.push({ page, ...this.#compare(texts, page, await reader.analysis(page.key), rule) });
    const isSitePhrase = sitePhraseTest(compared, this.#subject.url, new Subjects(reader, texts));
    for (const { page, comparison, matched, isMatch } of compared)
      if (isMatch && !(await isSitePhrase(page, comparison)))
        this.found.push({ collection, page, comparison, matched });
    this.#omitted.stalePages += await reader.countStale(collection);
  }

  async #candidates(reader: Reader, { collection, ownPages }: Searched, rule: Rule): Promise<number[]> {
    const [limit, most] = [this.#limit, Math.max(LEAST_CANDIDATES, 2 * this.#limit)];
    const query = { page: this.#own, rule, collection, ownPages: ownPages.map(({ key }) => key), limit, most };
    const rankings: number[][] = [];
    for (const matcher of MATCHERS) {
      const found = await matcher.candidates(reader, query);
      rankings.push(...found.rankings);
      this.#omitted.commonPhrases += found.frequent;
    }
    const pages = new Set(rankings.flatMap((ranking) => ranking.slice(0, most)));
    this.#omitted.candidates += new Set(rankings.flat()).size - pages.size;
    return [...pages];
  }

  #compare(texts: TextCache, page: PageRow, analysis: Analysis, rule: Rule): Compared {
    // These can differ between pages with one text, by their markup, description or language.
    const besideText = [analysis.linkShare, analysis.fingerprints, analysis.keywords];
    const key = md5(JSON.stringify([this.#templateRanges, rule, countedKeyOf(page), besideText]));
    const known = this.#comparisons.get(key);
    if (known !== undefined) return known;
    const [own, theirs] = [this.#own, texts.comparable(page, analysis)];
    const { comparison, matched } = compare(own, theirs, rule);
    const traces = tracesOf(own, theirs);
    const compared = { comparison, matched, traces, isMatch: isMatch(comparison, own.analysis, analysis) };
    this.#comparisons.set(key, compared);
    return compared;
  }
}

/** Whether a page is mostly template that its own site does not have. */
async function isForeign(
  reader: Reader,
  places: Searched[],
  { url, all, sentences }: Labelled & PageText,
  templateRanges: TemplateRanges,
): Promise<boolean> {
  if (url === null || !isMostOf(templateRanges.learned, all.words.length)) return false;
  const own = new Set<number>();
  for (const { collection } of places)
    for (const repeat of await reader.repeats(collection, siteKey(siteOf(url)), keysOfSentences(sentences)))
      if (repeat.isTemplate) own.add(repeat.sentence);
  const foreign = sentences.filter(({ keys }) => !keys.some((key) => own.has(key)));
  return 2 * all.countIn(foreign, flagsOf(templateRanges.learned, all.words.length)) > all.words.length;
}

export const bestFirst = (a: FoundMatch, b: FoundMatch): number =>
  Number(b.comparison.duplicate) - Number(a.comparison.duplicate) ||
  b.comparison.similarity - a.comparison.similarity ||
  byCodePoint(a.page.id, b.page.id);
