import { TextView } from '../../core/align/view.js';
import type { Analysis } from '../../core/fingerprint/analysis.js';
import { blanked } from '../../core/fingerprint/ignored.js';
import { keysOfSentences, type Sentence } from '../../core/fingerprint/sentences.js';
import type { Labelled } from '../../core/template/labels.js';
import { templateRangesOf, type TemplateRanges, type SentenceStatus } from '../../core/template/ranges.js';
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
  all: new TextView(wordHashes, [], shingles),
  sentences,
});

/**
 * Which words of a text are template. The template of any site in the collection counts, so that a draft needs no URL,
 * and a copy on another site is judged without the terms that were copied with it.
 */
export async function currentTemplateRanges(
  reader: Reader,
  collection: number,
  page: Labelled,
  text: PageText,
  learned: number[] = [],
): Promise<TemplateRanges> {
  return templateRangesOf(
    page,
    text,
    withLearned(await reader.sentenceStatuses(collection, keysOfSentences(text.sentences)), learned),
  );
}

/** The sentences' statuses once some further sentences are learned. */
export const withLearned = (statuses: Map<number, SentenceStatus>, learned: number[]): Map<number, SentenceStatus> =>
  learned.length === 0 ? statuses : new Map([...learned.map((key) => [key, 'learned'] as const), ...statuses]);
