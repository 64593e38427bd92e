import { chancesOf, type Model } from './model/model.js';
import { surveyOf } from './model/survey.js';
import type { Outline } from './outline.js';
import { isMostlyLinks, proseOf } from './prose.js';
import type { BlockReason } from './reasons.js';
import { applyRules } from './rules.js';
import { HEADINGS } from './tags.js';

/** The model learned from whole pages of real sites. With fewer blocks the rules leave no doubt; more cost too much. */
const FEWEST_BLOCKS_FOR_MODEL = 25;
const MOST_BLOCKS_FOR_MODEL = 20_000;

/** Under this much prose, a page with a heading and many links is an index, and the links are its content. */
const PROSE_OF_INDEX = 400;
const LINKS_OF_INDEX = 8;

/** For each block, why it is main text or not. */
export function judgeBlocks(outline: Outline, model: Model): BlockReason[] {
  const { blocks, firstIncluded, isFragment } = outline;
  if (firstIncluded !== undefined) {
    return blocks.map((_, index) => (index < firstIncluded ? 'notIncluded' : 'included'));
  }
  const ruling = applyRules(outline);
  if (isFragment || blocks.length < FEWEST_BLOCKS_FOR_MODEL || blocks.length > MOST_BLOCKS_FOR_MODEL) {
    return withIndexLinks(outline, ruling.reasons);
  }
  const chances = chancesOf(surveyOf(outline, ruling), model);
  const least = leastChance(outline, chances);
  return ruling.reasons.map((reason, index) => {
    if (chances[index] >= least) return 'content';
    return reason === 'content' ? 'boilerplate' : reason;
  });
}

/**
 * The chance from which a block is kept. The F1 that can be expected is greatest at half that F1 (Lipton, Elkan and
 * Naryanaswamy, 2014), so a page in doubt keeps its likeliest text, and does not come out empty.
 */
export function leastChance({ blocks }: Outline, chances: Float64Array): number {
  const expected = blocks.reduce((sum, { length }, index) => sum + length * chances[index], 0);
  let least = 0;
  for (let round = 0; round < 4; round += 1) {
    let [kept, right] = [0, 0];
    blocks.forEach(({ length }, index) => {
      if (chances[index] <= least) return;
      kept += length;
      right += length * chances[index];
    });
    if (kept === 0) return Infinity;
    least = right / (kept + expected);
  }
  return least;
}

/** Two indexes that differ only in their links are different pages, so there the links are kept. */
function withIndexLinks({ containers, blocks }: Outline, reasons: BlockReason[]): BlockReason[] {
  const prose = blocks.reduce((sum, block, index) => sum + (reasons[index] === 'content' ? proseOf(block) : 0), 0);
  if (prose >= PROSE_OF_INDEX) return reasons;
  const isCandidate = (index: number): boolean => ['content', 'outsideContent', 'links'].includes(reasons[index]);
  const heading = blocks.findIndex(
    (block, index) => isCandidate(index) && HEADINGS.has(containers[block.container].name) && !isMostlyLinks(block),
  );
  if (heading < 0 || reasons.slice(heading).filter((reason) => reason === 'links').length < LINKS_OF_INDEX)
    return reasons;
  return reasons.map((reason, index) => (index >= heading && isCandidate(index) ? 'content' : reason));
}
