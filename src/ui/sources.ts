// Says of each borrowed passage of a draft which one page it is from, though many may have it.
import type { Match } from '../contract/answers.js';
import { marked, uncovered, type Mark } from './pieces.js';

export interface MatchedSource {
  match: Match;
  /** The pages that have nothing of the draft beyond what a source has, and start within this one's passages. */
  others: Match[];
}

/** A passage goes to the page that gave the most. The `kind` of each is the index of its source. */
export function attributed(text: string, matches: Match[]): { sources: MatchedSource[]; passages: Mark<number>[] } {
  const ranked = matches.toSorted((a, b) => b.coverage - a.coverage);
  const left = uncovered(
    text,
    ranked.flatMap((match) => marked(match, match.passages)),
  );
  const givers = new Set(left.map(({ kind }) => kind));
  const sources = new Map<Match, MatchedSource>();
  for (const match of ranked) {
    const start = match.passages.at(0)?.start ?? Infinity;
    const owner = givers.has(match) ? undefined : left.find(({ end }) => end > start)?.kind;
    const source = owner && sources.get(owner);
    if (source === undefined) sources.set(match, { match, others: [] });
    else source.others.push(match);
  }
  const order = [...sources.keys()];
  return {
    sources: [...sources.values()],
    passages: left.map((passage) => ({ ...passage, kind: order.indexOf(passage.kind) })),
  };
}
