// The first opinion on a page, from its markup and its prose alone.
import { isNotice, type BlockHint } from '../blocks/hints.js';
import type { Outline } from '../blocks/outline.js';
import { isMostlyLinks, measured, proseOf, subtreeEnd, subtreeSums } from '../blocks/prose.js';
import type { BlockReason } from '../blocks/reasons.js';
import type { TextBlock } from '../blocks/text-block.js';
import { names } from '../html/tags.js';
import { findBoilerplate } from './boilerplate.js';

export interface RuleResult {
  reasons: BlockReason[];
  /** The container with the most prose and the least of anything else. */
  root: number;
  /** How much running text each block holds. */
  prose: Float64Array;
}

/** What a character of links, or of boilerplate, costs the container that takes it in. A character of prose earns 1. */
const LINK_COST = 1;
const BOILERPLATE_COST = 0.2;

/** A container inside the best one is preferred while it holds this share of its worth. */
const TIGHTER_SHARE = 0.9;

/** The main text is never just one of these: its heading and its neighbours belong to it. */
const PARTS = names('p pre blockquote li ul ol dl dd dt table tbody tr h1 h2 h3 h4 h5 h6');

const REASON_OF_HINT: Record<BlockHint, BlockReason> = {
  content: 'content',
  notice: 'notice',
  boilerplate: 'navigation',
  suspect: 'boilerplate',
  comments: 'comments',
  hidden: 'hidden',
};

export function applyRules(outline: Outline): RuleResult {
  const prose = measured(outline.blocks, proseOf);
  const boilerplate = findBoilerplate(outline, prose);
  const reasons: BlockReason[] = [];
  for (const block of outline.blocks) reasons.push(reasonOf(block, boilerplate[block.container]));
  const worth = measured(outline.blocks, (block, index) => {
    if (reasons[index] === 'content') return prose[index];
    return -(reasons[index] === 'links' ? LINK_COST : BOILERPLATE_COST) * block.length;
  });
  const root = outline.isFragment ? 0 : bestContainer(outline, subtreeSums(outline, worth));
  const end = subtreeEnd(outline, root);
  outline.blocks.forEach(({ container }, index) => {
    if (reasons[index] === 'content' && (container < root || container >= end)) reasons[index] = 'outsideContent';
  });
  return { reasons, root, prose };
}

function reasonOf(block: TextBlock, boilerplate: BlockHint | undefined): BlockReason {
  if (block.isLanguageSwitch) return 'navigation';
  if (isNotice(block.text)) return 'notice';
  if (boilerplate !== undefined) return REASON_OF_HINT[boilerplate];
  return isMostlyLinks(block) ? 'links' : 'content';
}

/** The innermost container that has nearly the greatest worth. */
export function bestContainer({ containers }: Outline, worth: Float64Array): number {
  let best = 0;
  for (let index = 0; index < worth.length; index += 1) best = Math.max(best, worth[index]);
  if (best <= 0) return 0;
  let index = worth.length - 1;
  while (worth[index] < TIGHTER_SHARE * best) index -= 1;
  while (PARTS.has(containers[index].name)) index = containers[index].parent;
  return index;
}
