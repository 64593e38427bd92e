import { View } from '../../core/align/view.js';
import type { Analysis } from '../../core/fingerprint/analysis.js';
import { blanked } from '../../core/fingerprint/ignored.js';
import { sentenceKeys, type Sentence } from '../../core/fingerprint/sentences.js';
import type { Labelled } from '../../core/template/labels.js';
import { maskOf, type Mask, type Standing } from '../../core/template/ranges.js';
import type { PageText } from '../../core/template/wording.js';
import type { Reader } from '../../store/store.js';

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
