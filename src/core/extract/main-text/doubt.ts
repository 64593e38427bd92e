import { floats } from '../../text/scratch.js';
import { keptSum, linkShareOf, subtreeEnd } from '../blocks/prose.js';
import type { TextBlock } from '../blocks/text-block.js';
import { openingOf } from '../model/context-features.js';
import { parentOf, type PageMeasures } from '../model/measures.js';
import { highest } from '../model/series.js';

/** The chance from which a block is sure: in the running text's element or one like it, and anywhere else. */
const SURE_IN_BODY = 0.7;
const SURE_ELSEWHERE = 0.95;

/** A running text has this much prose side by side, and is this share of what is kept. With more links, it is a listing. */
const LEAST_PROSE_OF_BODY = 500;
const LEAST_SURE_SHARE = 0.25;
const MOST_LINK_SHARE = 0.3;

/** The kept blocks that may well be no part of the page's running text. None if it has no such text. */
export function doubtfulBlocks(measures: PageMeasures, chances: Float64Array, kept: boolean[]): TextBlock[] {
  const { outline, ruling, headline, pathGroups, lengths } = measures;
  const { blocks, containers, openGraph } = outline;
  const proseOfChildren = floats(containers.length);
  for (let i = 0; i < blocks.length; i += 1)
    if (kept[i]) proseOfChildren[parentOf(measures, i)] += ruling.prose[i] * chances[i];
  const fullest = highest(proseOfChildren);
  if (proseOfChildren[fullest] < LEAST_PROSE_OF_BODY || openGraph.type?.includes('product')) return [];
  // A lead often has an element of its own.
  const bodies = [fullest, parentOf(measures, openingOf(measures, chances))].map((at) => [at, subtreeEnd(outline, at)]);
  const isInBody = blocks.map(({ container }) => bodies.some(([start, end]) => container >= start && container < end));
  const paths = new Set(pathGroups.filter((_, i) => isInBody[i] && chances[i] >= SURE_IN_BODY));
  const isSure = kept.map(
    (isKept, i) =>
      isKept && (i === headline.block || chances[i] >= (paths.has(pathGroups[i]) ? SURE_IN_BODY : SURE_ELSEWHERE)),
  );
  // What the rules keep between sure blocks is the text's code, tables and lists.
  for (let i = isSure.indexOf(true, headline.block + 1), last = isSure.lastIndexOf(true); i >= 0 && i < last; i += 1)
    isSure[i] ||= kept[i] && ruling.reasons[i] === 'content';
  const isRunning =
    keptSum(ruling.prose, isSure) >= LEAST_SURE_SHARE * keptSum(lengths, kept) &&
    linkShareOf(blocks.filter((_, i) => kept[i])) <= MOST_LINK_SHARE;
  return isRunning ? blocks.filter((_, i) => kept[i] && !isSure[i]) : [];
}

export interface TextRange {
  start: number;
  end: number;
}

/** Where some of the kept blocks lie in their text. Neighbours share a range. */
export function rangesOf(kept: TextBlock[], some: ReadonlySet<TextBlock>): TextRange[] {
  const ranges: TextRange[] = [];
  let start = 0;
  for (const block of kept) {
    const end = start + block.text.length;
    if (some.has(block)) {
      const last = ranges.at(-1);
      if (last?.end === start - 1) last.end = end;
      else ranges.push({ start, end });
    }
    start = end + 1;
  }
  return ranges;
}
