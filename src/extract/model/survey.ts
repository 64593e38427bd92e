// The measurements of a page that several groups of features draw on.
import { hashString } from '../../text/hash.js';
import type { Block } from '../line.js';
import type { Outline } from '../outline.js';
import { isMostlyLinks, subtreeSums } from '../prose.js';
import type { BlockReason } from '../reasons.js';
import type { Ruling } from '../rules.js';
import { shapeOf, type Shape } from '../shape.js';
import { HEADINGS } from '../tags.js';
import { findHeadline, type Headline } from './headline.js';
import { groupSums, groupsOf } from './series.js';

export interface Survey {
  outline: Outline;
  ruling: Ruling;
  headline: Headline;
  /** The blocks that the model judges. The rules are sure that the others are not main text. */
  open: number[];
  /** Of each block. */
  shapes: Shape[];
  lengths: number[];
  /** The nearest heading before it, or -1. */
  headings: number[];
  /** Its group: the blocks whose elements have the same names and first classes all the way up. */
  pathGroups: number[];
  /** Of each container: the sums over all the blocks inside. */
  lengthIn: Float64Array;
  proseIn: Float64Array;
  blocksIn: Float64Array;
  /** Its nearest ancestor that holds more blocks than it does, so that mere wrappers do not count. */
  wider: number[];
  /** Its group: the containers of several blocks that have the same path. */
  lists: number[];
  /** The outermost member of a list that it lies in, such as a card, a comment or a post; or 0. */
  items: number[];
}

const NO_SHAPE = shapeOf('');
const FEWEST_ITEMS = 3;
const LONGEST_MENU_ENTRY = 30;

export function surveyOf(outline: Outline, ruling: Ruling): Survey {
  const { blocks, containers } = outline;
  const open: number[] = [];
  const shapes = blocks.map((block, index) => {
    if (isSurelyFurniture(block, ruling.reasons[index])) return NO_SHAPE;
    open.push(index);
    return shapeOf(block.text);
  });
  const lengths = blocks.map(({ length }) => length);
  const blocksIn = subtreeSums(
    outline,
    blocks.map(() => 1),
  );
  const [wider, paths] = [[0], [0]];
  for (let index = 1; index < containers.length; index += 1) {
    const { name, parent, classTerms } = containers[index];
    const kind = hashString(name) ^ (classTerms.at(0) ?? 0) ^ ((classTerms.at(1) ?? 0) << 3);
    wider.push(blocksIn[parent] > blocksIn[index] ? parent : wider[parent]);
    paths.push((Math.imul(paths[parent], 31) + kind) >> 1);
  }
  const lists = groupsOf(paths.map((path, index) => (blocksIn[index] > 1 ? path : -1)));
  let latest = -1;
  const headings = blocks.map(({ container }, index) => {
    const before = latest;
    if (HEADINGS.has(containers[container].name)) latest = index;
    return before;
  });
  return {
    outline,
    ruling,
    headline: findHeadline(outline, shapes),
    open,
    shapes,
    lengths,
    headings,
    pathGroups: groupsOf(blocks.map(({ container }) => paths[container])),
    lengthIn: subtreeSums(outline, lengths),
    proseIn: subtreeSums(outline, ruling.prose),
    blocksIn,
    wider,
    lists,
    items: itemsOf(outline, lists, blocksIn),
  };
}

function itemsOf({ containers }: Outline, lists: number[], blocksIn: Float64Array): number[] {
  const sizes = groupSums(lists);
  const items = [0];
  for (let index = 1; index < containers.length; index += 1) {
    const isItem = blocksIn[index] > 1 && sizes[lists[index]] >= FEWEST_ITEMS;
    items.push(items[containers[index].parent] || (isItem ? index : 0));
  }
  return items;
}

function isSurelyFurniture(block: Block, reason: BlockReason): boolean {
  if (reason === 'notice' || block.isLanguageSwitch) return true;
  if (reason === 'links' || !isMostlyLinks(block)) return false;
  return reason === 'navigation' || block.length <= LONGEST_MENU_ENTRY;
}

/** The innermost container around a block that holds other blocks too. */
export function parentOf({ outline, blocksIn, wider }: Survey, block: number): number {
  const { container } = outline.blocks[block];
  return blocksIn[container] > 1 ? container : wider[container];
}
