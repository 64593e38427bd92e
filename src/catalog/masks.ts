import { sentenceKeys, type Sentence } from '../fingerprint/sentences.js';
import { maskOf, type Mask } from '../match/template.js';
import type { Reader } from '../store/store.js';

/**
 * Which words of a text are template. The template of any site in the collection counts, so that a draft needs no URL,
 * and a copy on another site is judged without the terms that were copied with it.
 */
export async function currentMask(
  reader: Reader,
  collection: number,
  words: Int32Array,
  sentences: Sentence[],
): Promise<Mask> {
  return maskOf(words, sentences, await reader.standings(collection, sentenceKeys(sentences)));
}
