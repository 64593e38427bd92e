import { segmentStretches } from '../fingerprint/segments.js';
import { flagsOf, inCharacters, joined, type Stretch } from '../fingerprint/stretches.js';
import { templateIn, type TemplateRanges } from '../template/ranges.js';
import type { Comparable } from './comparable.js';
import type { TextComparison } from './compare.js';

/** What a reader needs to see of one text in a comparison, in UTF-16 offsets. */
interface Markings {
  template: Stretch[];
  shared: Stretch[];
  /** The words inside the shared passages that do not match. */
  changed: Stretch[];
  segmentPlaces: Stretch[];
}

/** `comparison` and `matched` are of this text with the other. */
export function markingsOf(
  { words }: Comparable,
  templateRanges: TemplateRanges,
  { comparison, matched }: { comparison: TextComparison; matched: Stretch[] },
): Markings {
  const shared = joined(comparison.passages);
  const isMatched = flagsOf(matched, words.hashes.length);
  const changed: Stretch[] = [];
  let word = 0;
  for (const { start, end } of shared) {
    for (; word < isMatched.length && words.starts[word] < end; word += 1)
      if (words.starts[word] >= start && isMatched[word] === 0) changed.push({ start: word, end: word + 1 });
  }
  return {
    template: templateIn(templateRanges, words),
    shared,
    changed: joined(changed).map((stretch) => inCharacters(stretch, words)),
    segmentPlaces: segmentStretches(words.hashes).map((stretch) => inCharacters(stretch, words)),
  };
}
