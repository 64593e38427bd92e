// A page with little running text may be a thread or an index, whose text looks like the boilerplate of other pages.
import type { Outline } from '../blocks/outline.js';
import { isMostlyLinks, keptSum, measured, subtreeEnd, subtreeSums } from '../blocks/prose.js';
import { isBoilerplate } from '../blocks/reasons.js';
import { names } from '../html/tags.js';
import { ramp, shift } from './gradual.js';
import { bestContainer, type RuleResult } from './rules.js';

/** An empty comment form has less. */
const PROSE_OF_THREAD = 300;

/** Up to this much prose, a page with a heading and many links is an index. With more, it is less and less one. */
const PROSE_OF_INDEX = 400;
const MOST_PROSE_OF_INDEX = 4000;
const LINKS_OF_INDEX = 8;

const LISTS = names('ul ol dl tbody');
const LEAST_SHARE_OF_LIST = 0.65;

/** Such as a legend, or the letters of an index. */
const BLOCKS_BEFORE_LIST = 30;

/** How far so much text is next to nothing. Squared, as the first share of a long text weighs most against it. */
export const lackOf = (length: number): number => ramp(length, 200, 50) ** 2;

/** Where a page has next to nothing but comments, it is a forum's thread, and they are its text. */
export function keepThread({ blocks }: Outline, { reasons, prose }: RuleResult, kept: boolean[]): void {
  const lack = lackOf(keptSum(prose, kept));
  if (lack === 0) return;
  const isPost = blocks.map((block, index) => reasons[index] === 'comments' && !isMostlyLinks(block));
  const share = lack * ramp(keptSum(prose, isPost), PROSE_OF_THREAD / 2, PROSE_OF_THREAD);
  shift(blocks, kept, (index) => kept[index] || isPost[index], share);
}

/**
 * Two indexes that differ only in their links are different pages, so there the links are kept. A brief article has as
 * little prose, but the links around it lie outside the element that holds its text.
 */
export function keepIndexLinks(outline: Outline, ruling: RuleResult, kept: boolean[]): void {
  const prose = keptSum(ruling.prose, kept);
  if (prose >= MOST_PROSE_OF_INDEX) return;
  const keep = (listed: Set<number>, share: number): void =>
    shift(outline.blocks, kept, (index) => kept[index] || listed.has(index), share);
  const listed = listedIn(enclosingOf(outline, ruling, kept), outline, ruling);
  const links = [...listed].reduce(
    (sum, index) => sum + outline.blocks[index].length * outline.blocks[index].linkShare,
    0,
  );
  const isBrief = ramp(prose, 2 * PROSE_OF_INDEX, PROSE_OF_INDEX);
  // A table of contents may have a longer preface, if it far outweighs that.
  const isOutweighed = ramp(links / (prose + 1), 1, 2.5) * ramp(prose, MOST_PROSE_OF_INDEX, MOST_PROSE_OF_INDEX / 2);
  keep(listed, Math.max(isBrief, isOutweighed) ** 2);
  if (lackOf(prose) > 0) keep(listedIn(0, outline, ruling), lackOf(prose));
}

/** A list or table of short entries that follows the text, and is nearly all of the page, is what the text introduces. */
export function keepLongList(outline: Outline, { reasons }: RuleResult, kept: boolean[]): void {
  const { blocks, containers } = outline;
  const lengths = subtreeSums(
    outline,
    measured(blocks, ({ length }) => length),
  );
  const list = containers.findLastIndex(
    ({ name }, index) => LISTS.has(name) && lengths[index] > LEAST_SHARE_OF_LIST * lengths[0],
  );
  if (list < 0) return;
  const end = subtreeEnd(outline, list);
  const isEntry = blocks.map(
    ({ container }, index) => container >= list && container < end && !isBoilerplate(reasons[index]),
  );
  const [first, entries] = [isEntry.indexOf(true), isEntry.filter(Boolean).length];
  const rows = containers.filter(({ parent }) => parent === list).length;
  if (first < 0 || !kept.slice(Math.max(0, first - BLOCKS_BEFORE_LIST), first).includes(true)) return;
  const share =
    ramp(lengths[list] / lengths[0], LEAST_SHARE_OF_LIST, 0.85) *
    ramp(rows, 10, 30) *
    ramp(lengths[list] / entries, 80, 50);
  shift(blocks, kept, (index) => kept[index] || isEntry[index], share);
}

/** A container's blocks from its first heading on, if enough of them are links. */
function listedIn(enclosing: number, outline: Outline, { reasons }: RuleResult): Set<number> {
  const { containers, blocks } = outline;
  const end = subtreeEnd(outline, enclosing);
  const candidates = [...blocks.keys()].filter(
    (index) => blocks[index].container >= enclosing && blocks[index].container < end && !isBoilerplate(reasons[index]),
  );
  const heading = candidates.findIndex(
    (index) => containers[blocks[index].container].isHeading && reasons[index] !== 'links',
  );
  const listed = heading < 0 ? [] : candidates.slice(heading);
  return new Set(listed.filter((index) => reasons[index] === 'links').length < LINKS_OF_INDEX ? [] : listed);
}

/** The innermost container that holds nearly all the kept prose, so that a stray line does not widen it. */
function enclosingOf(outline: Outline, { prose }: RuleResult, kept: boolean[]): number {
  const keptProse = measured(kept, (isKept, index) => (isKept ? prose[index] : 0));
  return bestContainer(outline, subtreeSums(outline, keptProse));
}
