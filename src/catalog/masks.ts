import type { Analysis } from '../fingerprint/analysis.js';
import { blanked } from '../fingerprint/ignored.js';
import { sentenceKeys, type Sentence } from '../fingerprint/sentences.js';
import type { Labelled } from '../match/labels.js';
import type { PageText } from '../match/wording.js';
import { maskOf, type Mask, type Standing } from '../match/template.js';
import { View } from '../match/view.js';
import type { Reader } from '../store/store.js';

interface Analysed {
  analysis: Analysis;
  wordHashes: Int32Array;
  sentences: Sentence[];
  shingles: number[];
}

export const pageTextOf = ({ analysis, wordHashes, sentences, shingles }: Analysed): PageText => ({
  text: blanked(analysis),
  all: new View(wordHashes, [], shingles),
  sentences,
});

/**
 * Which words of a text are template. The template of any site in the collection counts, so that a draft needs no URL,
 * and a copy on another site is judged without the terms that were copied with it.
 */
export async function currentMask(
  reader: Reader,
  collection: number,
  page: Labelled,
  text: PageText,
  learned: number[] = [],
): Promise<Mask> {
  return maskOf(page, text, withLearned(await reader.standings(collection, sentenceKeys(text.sentences)), learned));
}

/** The standings once some further sentences are learned. */
export const withLearned = (standings: Map<number, Standing>, learned: number[]): Map<number, Standing> =>
  learned.length === 0 ? standings : new Map([...learned.map((key) => [key, 'learned'] as const), ...standings]);
