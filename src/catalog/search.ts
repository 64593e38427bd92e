import type { AnalysedPage, Check, Match } from '../contract/answers.js';
import { blanked } from '../fingerprint/ignored.js';
import { sentencesOf } from '../fingerprint/sentences.js';
import { signaturesOf } from '../fingerprint/signatures.js';
import type { Stretch } from '../fingerprint/stretches.js';
import { rankCandidates } from '../match/candidates.js';
import { comparable, compare, type Comparable, type Comparison } from '../match/compare.js';
import { INDEX_OF_METHOD, type Rule } from '../match/methods.js';
import { originalityOf } from '../match/similarity.js';
import { templateIn } from '../match/template.js';
import { tracesOf } from '../match/traces.js';
import { isMatch, verdictOf } from '../match/verdict.js';
import type { Holders, NewPage, PageRow, Reader } from '../store/store.js';
import { byCodePoint } from '../text/strings.js';
import { splitWords } from '../text/words.js';
import { CROWD } from './crowds.js';
import { formulaTest, type Traced } from './formulas.js';
import { Kin } from './kin.js';
import { currentMask } from './masks.js';
import { pace } from './pace.js';
import type { TextCache } from './text-cache.js';

/** At least this many candidates are compared from each index, however few matches are asked for. */
const LEAST_CANDIDATES = 200;

/** About how many rows a check reads for the shingles that are on very many pages. */
const NEIGHBOUR_ROWS = 200_000;

export type Subject = Pick<NewPage, 'id' | 'url' | 'publishedAt' | 'views' | 'analysis'>;

export function describePage({ id, url, publishedAt, views, analysis }: Subject): AnalysedPage {
  return { id, url, publishedAt, views, ...analysis };
}

/** Compares a page with the stored pages that the indexes lead to. */
export async function search(
  reader: Reader,
  texts: TextCache,
  collection: number,
  subject: Subject,
  rule: Rule,
  limit: number,
): Promise<Check> {
  const text = blanked(subject.analysis);
  const words = splitWords(text);
  const mask = await currentMask(reader, collection, words.hashes, sentencesOf(text, words));
  const own = comparable(subject.analysis, mask, words);
  const { searched } = own.counted;
  const { pages, omitted } = await findCandidates(reader, collection, subject, searched.shingles, rule, limit);
  const found = await matchesAmong(reader, texts, await reader.pageRows(pages), own, subject.url, rule);
  const matches = found.map(({ page: { id, url, title }, comparison }): Match => ({ id, url, title, ...comparison }));
  const matched = found.flatMap((match) => match.matched);
  return {
    verdict: verdictOf(subject.analysis.words, matches),
    originality: originalityOf(own.counted, matched, words.hashes.length),
    template: templateIn(mask, words),
    page: describePage(subject),
    matches: matches.sort(bestFirst).slice(0, limit),
    omitted: {
      matches: Math.max(0, matches.length - limit),
      ...omitted,
      stalePages: await reader.countStale(collection),
    },
  };
}

interface Found {
  page: PageRow;
  comparison: Comparison;
  matched: Stretch[];
}

async function matchesAmong(
  reader: Reader,
  texts: TextCache,
  pages: PageRow[],
  own: Comparable,
  url: string | null,
  rule: Rule,
): Promise<Found[]> {
  const [compared, found]: [Traced[], Found[]] = [[], []];
  for (const page of pages) {
    const theirs = comparable(await reader.analysis(page.key), page.mask);
    const { comparison, matched } = compare(own, theirs, rule);
    compared.push({ page, traces: tracesOf(own, theirs) });
    if (isMatch(comparison, own.analysis, theirs.analysis)) found.push({ page, comparison, matched });
    await pace();
  }
  const isFormula = formulaTest(compared, url, new Kin(reader, texts));
  const kept: Found[] = [];
  for (const match of found) if (!(await isFormula(match.page, match.comparison))) kept.push(match);
  return kept;
}

const bestFirst = (a: Match, b: Match): number =>
  Number(b.duplicate) - Number(a.duplicate) || b.similarity - a.similarity || byCodePoint(a.id, b.id);

interface Candidates {
  pages: number[];
  omitted: { candidates: number; commonPhrases: number };
}

/** The shingle index is read under every method, because passages and originality are part of every check. */
async function findCandidates(
  reader: Reader,
  collection: number,
  subject: Subject,
  shingles: number[],
  rule: Rule,
  limit: number,
): Promise<Candidates> {
  const { analysis } = subject;
  const stored = await reader.page(collection, subject.id);
  const selves = new Set([stored?.key, ...(subject.url === null ? [] : await reader.pagesAt(collection, subject.url))]);
  const most = Math.max(LEAST_CANDIDATES, 2 * limit);
  const reach = Math.max(2, Math.min(limit, Math.floor(NEIGHBOUR_ROWS / 2 / shingles.length))) + selves.size;
  const { hits: rare, common } = await reader.shingleHolders(collection, shingles, CROWD, stored?.key);
  const neighbours = await reader.shingleNeighbours(
    collection,
    common,
    { words: analysis.words, key: stored?.key },
    reach,
  );
  const shortest = await reader.shortestHolders(collection, common, 0, 1);
  const lookups: Holders<number | string>[] = [{ hits: [...rare, ...neighbours, ...shortest], common }];
  if (rule.method !== 'passages') {
    const kind = INDEX_OF_METHOD[rule.method];
    lookups.push(await reader.signatureHolders(collection, kind, signaturesOf(analysis, kind), most));
  }
  const rankings = lookups.map(({ hits }) =>
    rankCandidates(hits.filter(([, page]) => !selves.has(page))).map(({ page }) => page),
  );
  const pages = [...new Set(rankings.flatMap((ranking) => ranking.slice(0, most)))];
  const commonPhrases = lookups.reduce((sum, lookup) => sum + lookup.common.length, 0);
  return { pages, omitted: { candidates: new Set(rankings.flat()).size - pages.length, commonPhrases } };
}
