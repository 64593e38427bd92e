// Each old page's successor on a new site.
import { SAME_ADDRESS } from './addresses.js';
import { Candidates, SAME_TEXT, byScore } from './candidates.js';
import { haveSameText, scoreOf, type CandidatePair } from './pair.js';
import type { PageTerms } from './page-terms.js';
import { Renamings } from './renamings.js';

export const CONFIDENCES = ['sure', 'likely', 'none'] as const;

export type Confidence = (typeof CONFIDENCES)[number];

export interface PageMatch {
  from: PageTerms;
  confidence: Confidence;
  /** Why it is not sure. */
  doubt?: Doubt;
  /** The best first, which is the successor unless there is none. */
  pairs: CandidatePair[];
}

export type Doubt = 'weak' | 'rival' | 'subject' | 'language' | 'taken' | 'unread';

const KEPT_PAIRS = 12;

/** A sure match has this score, and this lead over the next. */
const SURE_SCORE = 4;
const SURE_LEAD = 3;

/** A new page is wholly another old page's if that one scores so much more with it. */
const FAR_BEHIND = 12;

const RELATED_TEXT = 0.2;

/** From this cosine, two old pages that share a successor are copies of each other. */
const EQUAL_TEXT = 0.98;

/** A new page with this share of an old page's phrases has taken it in. */
export const MERGED = 0.5;

/** `nearInMeaning` gives further candidates, for the pages that their words do not settle. */
export function matchSites(
  olds: PageTerms[],
  news: PageTerms[],
  nearInMeaning: (from: PageTerms) => PageTerms[] = () => [],
): PageMatch[] {
  if (olds.length === 0 || news.length === 0) return olds.map((from) => ({ from, confidence: 'none', pairs: [] }));
  const candidates = new Candidates(olds, news);
  const first = judged(olds, (from) => candidates.of(from).slice(0, KEPT_PAIRS));
  const renamings = new Renamings(olds);
  for (const { confidence, pairs } of first) if (confidence === 'sure') renamings.learn(pairs);
  return judged(olds, (from, i) => {
    const { confidence, pairs } = first[i];
    const above = renamings.destinationsOf(from.place.path).flatMap((folder) => candidates.at(folder));
    const all = candidates.widened(from, pairs, [...above, ...(confidence === 'sure' ? [] : nearInMeaning(from))]);
    renamings.apply(all);
    return all;
  });
}

function judged(olds: PageTerms[], pairsOf: (from: PageTerms, place: number) => CandidatePair[]): PageMatch[] {
  const rows = olds.map(pairsOf);
  const best = new Map<PageTerms, number>();
  /** For a new page, the old one that fits it best. */
  const predecessors = new Map<PageTerms, PageTerms>();
  for (const pairs of rows) {
    const [text, meaning] = (['text', 'meaning'] as const).map(
      (signal) =>
        pairs
          .map(({ evidence }) => evidence[signal])
          .sort((a, b) => b - a)
          .at(1) ?? 0,
    );
    for (const pair of pairs) {
      const { evidence } = pair;
      evidence.textLead = Math.max(0, evidence.text - text);
      evidence.meaningLead = Math.max(0, evidence.meaning - meaning);
      evidence.taken = 0;
      const score = scoreOf(pair);
      if (score <= (best.get(pair.to) ?? 0)) continue;
      best.set(pair.to, score);
      predecessors.set(pair.to, pair.from);
    }
  }
  return rows.map((pairs, i) => {
    const behind = new Map(pairs.map((pair) => [pair, (best.get(pair.to) ?? 0) - Math.max(0, scoreOf(pair))]));
    for (const [{ evidence }, points] of behind) {
      const takenIn = Math.min(1, evidence.kept / MERGED) ** 2 * (1 - evidence.otherSubject);
      evidence.taken = Math.min(1, points / FAR_BEHIND) * (1 - takenIn);
    }
    byScore(pairs);
    if (pairs.length === 0 || scoreOf(pairs[0]) < 0) return { from: olds[i], confidence: 'none', pairs };
    const doubt = doubtOf(pairs, (behind.get(pairs[0]) ?? 0) > SURE_LEAD, predecessors.get(pairs[0].to));
    return { from: olds[i], confidence: doubt === undefined ? 'sure' : 'likely', doubt, pairs };
  });
}

const haveSameSubject = (a: PageTerms, b: PageTerms): boolean => {
  const [ours, theirs] = [new Set(a.subject), new Set(b.subject)];
  return ours.size === theirs.size && a.subject.every((term) => theirs.has(term));
};

function doubtOf([best, ...others]: CandidatePair[], isTaken: boolean, predecessor = best.from): Doubt | undefined {
  const { text, title, otherSubject, otherLanguage, home } = best.evidence;
  const hasText = best.from.words > 0 && best.to.words > 0;
  if (otherLanguage === 1) return 'language';
  if (home === 0) {
    if (!hasText && title < SAME_TEXT) return 'unread';
    if (otherSubject === 1 && (isTaken || !haveSameText(best))) return 'subject';
    if (isTaken && text < EQUAL_TEXT) return 'taken';
    // "Kettle" and "Kettle Pro" may share all their text.
    if (text >= SAME_TEXT && !haveSameSubject(best.from, predecessor)) return 'taken';
    // A name alone is not enough: a stub or another thing may have it.
    if (hasText && text < RELATED_TEXT && best.renaming !== SAME_ADDRESS) return 'weak';
    if (others.some(({ evidence }) => evidence.text * EQUAL_TEXT > text)) return 'rival';
  }
  if (others.length > 0 && scoreOf(best) - scoreOf(others[0]) < SURE_LEAD) return 'rival';
  return scoreOf(best) < SURE_SCORE ? 'weak' : undefined;
}
