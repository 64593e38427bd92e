// Says of each borrowed passage of a draft which pages it is from.
import type { Match } from '../contract/answers.js';
import { splitWords } from '../core/text/words.js';
import { firstWhere } from '../util/lists.js';
import { marked, uncovered, type Mark } from './pieces.js';

export interface MatchedSource {
  match: Match;
  /** The pages that have nothing of the draft beyond what a source has, and start within this one's passages. */
  others: Match[];
  /** The shares of the draft's words that it alone has, and that it has with other sources. */
  alone: number;
  shared: number;
}

interface Attribution {
  sources: MatchedSource[];
  /** In the order of the text, each from its first word. The `kind` is the indexes of the sources that have it. */
  passages: Mark<number[]>[];
  /** The share of the words that several sources have. */
  shared: number;
}

export function attributed(text: string, matches: Match[]): Attribution {
  const sources = sourcesAmong(text, matches);
  const { starts, ends } = splitWords(text);
  const holders = Array.from(starts, (): number[] => []);
  sources.forEach(({ match }, source) => {
    for (const { start, end } of match.passages)
      for (let word = firstWhere(starts, (at) => at >= start); starts[word] < end; word += 1)
        if (holders[word].at(-1) !== source) holders[word].push(source);
  });
  const passages: Attribution['passages'] = [];
  holders.forEach((kind, word) => {
    if (kind.length === 0) return;
    for (const source of kind) sources[source][kind.length === 1 ? 'alone' : 'shared'] += 1 / starts.length;
    if (word > 0 && holders[word - 1].join() === kind.join()) passages[passages.length - 1].end = ends[word];
    else passages.push({ kind, start: starts[word], end: ends[word] });
  });
  return { sources, passages, shared: holders.filter(({ length }) => length > 1).length / (starts.length || 1) };
}

/** The page that gave the most comes first. */
function sourcesAmong(text: string, matches: Match[]): MatchedSource[] {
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
    if (source === undefined) sources.set(match, { match, others: [], alone: 0, shared: 0 });
    else source.others.push(match);
  }
  return [...sources.values()];
}
