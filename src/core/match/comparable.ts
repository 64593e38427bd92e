import { TextView } from '../align/view.js';
import type { Analysis } from '../fingerprint/analysis.js';
import { blanked } from '../fingerprint/ignored.js';
import { inWords } from '../fingerprint/stretches.js';
import type { TemplateRanges } from '../template/ranges.js';
import type { WordSequence } from '../text/word-sequence.js';
import { splitWords } from '../text/words.js';
import { CountedWords } from './counted.js';
import type { WordedText } from './passages.js';

export interface Comparable extends WordedText {
  analysis: Analysis;
  counted: CountedWords;
}

export function comparable(
  analysis: Analysis,
  templateRanges?: TemplateRanges,
  words: WordSequence = splitWords(blanked(analysis)),
): Comparable {
  const doubtful = analysis.doubtful.map((stretch) => inWords(stretch, words));
  return {
    analysis,
    text: analysis.text,
    words,
    counted: new CountedWords(new TextView(words.hashes, []), templateRanges, doubtful),
  };
}
