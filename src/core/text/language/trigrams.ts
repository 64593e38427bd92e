// The scores of the franc package, from its data. franc looks each trigram up in every language's table, and builds
// the tables of all scripts when it is loaded. Here a trigram is looked up once, in an index that is built on demand.
import { data } from 'franc/data.js';
import { expressions } from 'franc/expressions.js';

const SHORTEST_SAMPLE = 10;
const LONGEST_SAMPLE = 2048;

/** What a trigram adds to the distance of a language that lacks it. */
const MISSING = 300;

interface TrigramIndex {
  codes: string[];
  /** For each trigram, pairs of a language's number and the trigram's rank in that language. */
  ranksOf: Map<string, number[]>;
}

const SCRIPTS = Object.keys(expressions);

const NO_SCRIPTS = 1;

const scriptsOfUnit = new Int32Array(0x10000);
const indexes = new Map<string, TrigramIndex>();

/** The ISO 639-3 codes of all languages that can be guessed. */
export const guessableCodes = (): string[] => [...Object.values(data), expressions].flatMap(Object.keys);

/** The languages of the text's main script with their scores, from the best, which has 1. */
export function trigramScores(text: string): [code: string, score: number][] {
  const sample = text.slice(0, LONGEST_SAMPLE);
  const script = sample.length < SHORTEST_SAMPLE ? undefined : mainScriptOf(sample);
  // Where a script has one language, it goes by that language's code.
  if (script === undefined || !(script in data)) return [[script ?? 'und', 1]];
  const { codes, ranksOf } = indexOf(script);
  const counts = countTrigrams(sample);
  const distances = new Int32Array(codes.length).fill(MISSING * counts.size);
  counts.forEach((count, trigram) => {
    const pairs = ranksOf.get(trigram) ?? [];
    for (let i = 0; i < pairs.length; i += 2) distances[pairs[i]] += Math.abs(count - pairs[i + 1] - 1) - MISSING;
  });
  const least = Math.min(...distances);
  const range = sample.length * MISSING - least;
  return codes
    .map((_, language) => language)
    .sort((a, b) => distances[a] - distances[b])
    .map((language) => [codes[language], 1 - (distances[language] - least) / range || 0]);
}

function mainScriptOf(sample: string): string | undefined {
  const counts = SCRIPTS.map(() => 0);
  for (let at = 0; at < sample.length; at += 1) {
    const codePoint = sample.codePointAt(at) ?? 0;
    if (codePoint > 0xffff) at += 1;
    for (let scripts = scriptsOf(codePoint); scripts > NO_SCRIPTS; scripts >>= 8) counts[scripts & 0xff] += 1;
  }
  const most = Math.max(...counts);
  return most === 0 ? undefined : SCRIPTS[counts.indexOf(most)];
}

/** Their numbers, a byte each, after a leading 1. Japanese and Chinese share their ideographs, so there may be two. */
function scriptsOf(codePoint: number): number {
  if (codePoint <= 0xffff && scriptsOfUnit[codePoint] !== 0) return scriptsOfUnit[codePoint];
  const character = String.fromCodePoint(codePoint);
  const scripts = SCRIPTS.reduce(
    (found, script, number) => (character.search(expressions[script]) < 0 ? found : (found << 8) | number),
    NO_SCRIPTS,
  );
  if (codePoint <= 0xffff) scriptsOfUnit[codePoint] = scripts;
  return scripts;
}

function countTrigrams(sample: string): Map<string, number> {
  const words = sample.replace(/[\s!-@]+/g, ' ');
  const padded = ` ${words.trim().toLowerCase()} `;
  const counts = new Map<string, number>();
  for (let i = 0; i + 3 <= padded.length; i += 1) {
    const trigram = padded.slice(i, i + 3);
    counts.set(trigram, (counts.get(trigram) ?? 0) + 1);
  }
  return counts;
}

function indexOf(script: string): TrigramIndex {
  const known = indexes.get(script);
  if (known !== undefined) return known;
  const ranksOf = new Map<string, number[]>();
  Object.values(data[script]).forEach((model, language) => {
    model.split('|').forEach((trigram, rank) => {
      const pairs = ranksOf.get(trigram);
      if (pairs === undefined) ranksOf.set(trigram, [language, rank]);
      else if (pairs[pairs.length - 2] !== language) pairs.push(language, rank);
    });
  });
  const index = { codes: Object.keys(data[script]), ranksOf };
  indexes.set(script, index);
  return index;
}
