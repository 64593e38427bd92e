import { findFurniture } from './furniture.js';
import { isNotice } from './hints.js';
import type { Block, Outline } from './outline.js';
import type { BlockReason } from './reasons.js';
import { HEADINGS, names } from './tags.js';
import { isMostlyLinks, lengthOf, proseOf, subtreeSums } from './weights.js';

/** What a character of links, or of furniture, costs the container that takes it in. A character of prose earns 1. */
const LINK_COST = 1;
const FURNITURE_COST = 0.2;

/** A container inside the best one is preferred while it holds this share of its worth. */
const TIGHTER_SHARE = 0.9;

/** The main text is never just one of these: its heading and its neighbours belong to it. */
const PARTS = names('p pre blockquote li ul ol dl dd dt table tbody tr h1 h2 h3 h4 h5 h6');

/** Under this much prose, a page with a heading and many links is an index, and the links are its content. */
const PROSE_OF_INDEX = 400;
const LINKS_OF_INDEX = 8;

/** For each block, why it is main text or not. */
export function judgeBlocks(outline: Outline): BlockReason[] {
  const { blocks, firstIncluded } = outline;
  if (firstIncluded !== undefined)
    return blocks.map((_, index) => (index < firstIncluded ? 'notIncluded' : 'included'));
  const main = new Set(mainBlocks(outline));
  const isFurniture = findFurniture(outline);
  return blocks.map((block) => {
    if (main.has(block)) return 'content';
    if (isNotice(block.text)) return 'notice';
    if (isFurniture[block.container] || block.isLanguageSwitch) return 'navigation';
    return isMostlyLinks(block) ? 'links' : 'outsideContent';
  });
}

function mainBlocks(outline: Outline): Block[] {
  const isFurniture = findFurniture(outline);
  const isText = (block: Block): boolean =>
    !isFurniture[block.container] && !block.isLanguageSwitch && !isNotice(block.text);
  const worth = outline.blocks.map((block) => {
    if (!isText(block)) return -FURNITURE_COST * lengthOf(block);
    return isMostlyLinks(block) ? -LINK_COST * lengthOf(block) : proseOf(block);
  });
  const candidates = outline.blocks.filter(isText);
  const root = outline.isFragment ? 0 : mainContainer(outline, worth);
  const kept = inside(outline, root, candidates).filter((block) => !isMostlyLinks(block));
  const isShort = kept.reduce((sum, block) => sum + proseOf(block), 0) < PROSE_OF_INDEX;
  return isShort ? (indexBlocks(outline, candidates) ?? kept) : kept;
}

/** The container with the most prose and the least of anything else. */
function mainContainer(outline: Outline, worth: number[]): number {
  const sums = subtreeSums(outline, worth);
  const best = sums.reduce((most, sum) => Math.max(most, sum));
  if (best <= 0) return 0;
  let index = sums.findLastIndex((sum) => sum >= TIGHTER_SHARE * best);
  while (PARTS.has(outline.containers[index].name)) index = outline.containers[index].parent;
  return index;
}

function inside({ containers }: Outline, root: number, blocks: Block[]): Block[] {
  // A container's descendants follow it without a gap.
  let end = root + 1;
  while (end < containers.length && containers[end].parent >= root) end += 1;
  return blocks.filter(({ container }) => container >= root && container < end);
}

/** Two indexes that differ only in their links are different pages, so there the links are kept. */
function indexBlocks({ containers }: Outline, candidates: Block[]): Block[] | undefined {
  const heading = candidates.findIndex(
    (block) => HEADINGS.has(containers[block.container].name) && !isMostlyLinks(block),
  );
  const blocks = heading < 0 ? [] : candidates.slice(heading);
  return blocks.filter(isMostlyLinks).length >= LINKS_OF_INDEX ? blocks : undefined;
}
