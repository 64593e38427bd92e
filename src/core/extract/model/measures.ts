// The measurements of a page that several groups of features draw on.
import { hashString } from '../../text/hash.js';
import { floats, integers } from '../../text/scratch.js';
import type { Outline } from '../blocks/outline.js';
import { isMostlyLinks, subtreeSums } from '../blocks/prose.js';
import type { BlockReason } from '../blocks/reasons.js';
import { shapeOf, type Shape } from '../blocks/shape.js';
import type { TextBlock } from '../blocks/text-block.js';
import type { RuleResult } from '../main-text/rules.js';
import { findHeadline, type Headline } from './headline.js';
import { groupSizes, groupsOf, meetingPoints } from './series.js';

export interface PageMeasures {
  outline: Outline;
  ruling: RuleResult;
  headline: Headline;
  /** The blocks that the model judges. The rules are sure that the others are not main text. */
  open: number[];
  /** Of each block. */
  shapes: Shape[];
  lengths: Float64Array;
  linkShares: Float64Array;
  /** The nearest heading before it, or -1. */
  headings: Int32Array;
  /** Its group: the blocks whose elements have the same names and first classes all the way up. */
  pathGroups: Int32Array;
  /** Of each container: the sums over all the blocks inside. */
  lengthIn: Float64Array;
  proseIn: Float64Array;
  blocksIn: Float64Array;
  /** Its nearest ancestor that holds more blocks than it does, so that mere wrappers do not count. */
  wider: Int32Array;
  /** Its group: the containers of several blocks that have the same path. */
  lists: Int32Array;
  /** The outermost member of a list that it lies in, such as a card, a comment or a post; or 0. */
  items: Int32Array;
  /** 1 if it lies in a teaser: the element of a linked heading and its summary. */
  inTeaser: Int32Array;
}

const NO_SHAPE = shapeOf('');
const FEWEST_ITEMS = 3;
const LONGEST_MENU_ENTRY = 30;

/** A linked heading with less prose lacks its summary. With more, or with many lines, it heads a section. */
const TEASER = { leastProse: 60, mostProse: 400, mostBlocks: 12, leastLinkShare: 0.9 };

export function measuresOf(outline: Outline, ruling: RuleResult): PageMeasures {
  const { blocks, containers } = outline;
  const open: number[] = [];
  const shapes: Shape[] = [];
  const lengths = floats(blocks.length);
  const linkShares = floats(blocks.length);
  const headings = integers(blocks.length);
  for (let index = 0, heading = -1; index < blocks.length; index += 1) {
    const block = blocks[index];
    const isOpen = !isSurelyBoilerplate(block, ruling.reasons[index]);
    if (isOpen) open.push(index);
    shapes.push(isOpen ? shapeOf(block.text) : NO_SHAPE);
    lengths[index] = block.length;
    linkShares[index] = block.linkShare;
    headings[index] = heading;
    if (containers[block.container].isHeading) heading = index;
  }
  const blocksIn = subtreeSums(outline, floats(blocks.length).fill(1));
  const paths = pathsOf(outline);
  const lists = listsOf(paths, blocksIn);
  const headline = findHeadline(outline, shapes, ruling.prose);
  const withHeadline = meetingPoints(outline, blocks.at(headline.block)?.container ?? 0);
  const proseIn = subtreeSums(outline, ruling.prose);
  const wider = widerOf(outline, blocksIn);
  return {
    outline,
    ruling,
    headline,
    open,
    shapes,
    lengths,
    linkShares,
    headings,
    pathGroups: pathGroupsOf(outline, paths),
    lengthIn: subtreeSums(outline, lengths),
    proseIn,
    blocksIn,
    wider,
    lists,
    items: itemsOf(outline, lists, blocksIn, withHeadline),
    inTeaser: teasersOf({ outline, wider, proseIn, blocksIn }, withHeadline),
  };
}

/** For each container, a hash of the names and first classes from the root down to it. */
function pathsOf({ containers }: Outline): Int32Array {
  const paths = integers(containers.length);
  for (let index = 1; index < containers.length; index += 1) {
    const { name, parent, classTerms } = containers[index];
    const first = classTerms.length > 0 ? classTerms[0] : 0;
    const second = classTerms.length > 1 ? classTerms[1] : 0;
    paths[index] = (Math.imul(paths[parent], 31) + (hashString(name) ^ first ^ (second << 3))) >> 1;
  }
  return paths;
}

function pathGroupsOf({ blocks }: Outline, paths: Int32Array): Int32Array {
  const keys = integers(blocks.length);
  for (let index = 0; index < blocks.length; index += 1) keys[index] = paths[blocks[index].container];
  return groupsOf(keys);
}

function listsOf(paths: Int32Array, blocksIn: Float64Array): Int32Array {
  const keys = integers(paths.length);
  for (let index = 0; index < paths.length; index += 1) keys[index] = blocksIn[index] > 1 ? paths[index] : -1;
  return groupsOf(keys);
}

function widerOf({ containers }: Outline, blocksIn: Float64Array): Int32Array {
  const wider = integers(containers.length);
  for (let index = 1; index < containers.length; index += 1) {
    const { parent } = containers[index];
    wider[index] = blocksIn[parent] > blocksIn[index] ? parent : wider[parent];
  }
  return wider;
}

/** What holds the headline is no item, although the rows and columns of a layout repeat as items do. */
function itemsOf(
  { containers }: Outline,
  lists: Int32Array,
  blocksIn: Float64Array,
  withHeadline: Int32Array,
): Int32Array {
  const sizes = groupSizes(lists);
  const items = integers(containers.length);
  for (let index = 1; index < containers.length; index += 1) {
    const isItem = blocksIn[index] > 1 && sizes[lists[index]] >= FEWEST_ITEMS && withHeadline[index] !== index;
    items[index] = items[containers[index].parent] || (isItem ? index : 0);
  }
  return items;
}

function teasersOf(
  {
    outline: { blocks, containers },
    wider,
    proseIn,
    blocksIn,
  }: Pick<PageMeasures, 'outline' | 'wider' | 'proseIn' | 'blocksIn'>,
  withHeadline: Int32Array,
): Int32Array {
  const inTeaser = integers(containers.length);
  for (const { container, linkShare } of blocks) {
    if (!containers[container].isHeading || linkShare < TEASER.leastLinkShare) continue;
    let at = wider[container];
    while (at > 0 && proseIn[at] < TEASER.leastProse && blocksIn[at] < TEASER.mostBlocks) at = wider[at];
    if (proseIn[at] < TEASER.mostProse && blocksIn[at] < TEASER.mostBlocks && withHeadline[at] !== at) inTeaser[at] = 1;
  }
  for (let index = 1; index < containers.length; index += 1) inTeaser[index] ||= inTeaser[containers[index].parent];
  return inTeaser;
}

function isSurelyBoilerplate(block: TextBlock, reason: BlockReason): boolean {
  if (reason === 'notice' || block.isLanguageSwitch) return true;
  if (reason === 'links' || !isMostlyLinks(block)) return false;
  return reason === 'navigation' || block.length <= LONGEST_MENU_ENTRY;
}

/** The innermost container around a block that holds other blocks too. */
export function parentOf({ outline, blocksIn, wider }: PageMeasures, block: number): number {
  const { container } = outline.blocks[block];
  return blocksIn[container] > 1 ? container : wider[container];
}
