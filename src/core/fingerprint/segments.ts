import { hashRuns } from '../text/hash.js';
import { unitsOf, withScratch } from '../text/scratch.js';
import { foldedAt, type Words } from '../text/words.js';
import { md5 } from './md5.js';
import type { Stretch } from './stretches.js';
import { WordLine } from './word-line.js';

/** A segment starts at three words whose hash is below that of any others within this many words. */
const RADIUS = 15;
const MARK_LENGTH = 3;

/**
 * The MD5 of each segment's folded words. Whether a word starts a segment depends only on the words around it,
 * so an edit leaves distant segments as they were. Segments are over 15 words long, and 31 on average.
 */
export function segmentSignatures({ hashes, text, unsigned: { starts, ends } }: Words): string[] {
  return withScratch(() => {
    const units = unitsOf(text);
    return segmentStretches(hashes).map(({ start, end }) => {
      const line = new WordLine();
      for (let i = start; i < end; i += 1)
        if (!line.addPlain(units, starts[i], ends[i])) line.add(foldedAt(text, units, starts[i], ends[i]).folded);
      return md5(line.bytes);
    });
  });
}

/** The words of each segment. */
export function segmentStretches(hashes: Int32Array): Stretch[] {
  if (hashes.length === 0) return [];
  const starts = [0, ...localMinima(hashRuns(hashes, MARK_LENGTH))];
  return starts.map((start, i) => ({ start, end: starts.at(i + 1) ?? hashes.length }));
}

function localMinima(values: Int32Array): number[] {
  const minima: number[] = [];
  for (let i = RADIUS + 1; i < values.length - RADIUS; i += 1) {
    let reach = 1;
    while (reach <= RADIUS && values[i] < values[i - reach] && values[i] < values[i + reach]) reach += 1;
    if (reach > RADIUS) minima.push(i);
  }
  return minima;
}
