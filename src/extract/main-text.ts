import { keepCaptionsAndLinks } from './fragment.js';
import type { Block } from './line.js';
import { mainHeading } from './main-heading.js';
import { chancesOf, type Model } from './model/model.js';
import { meetingPoints } from './model/series.js';
import { surveyOf } from './model/survey.js';
import type { Outline } from './outline.js';
import { isMostlyLinks, keptSum, measured, subtreeEnd, subtreeSums } from './prose.js';
import { isFurniture, type BlockReason } from './reasons.js';
import { applyRules, bestContainer, type RuleResult } from './rules.js';
import { fillGaps, trimAroundStory } from './story.js';

/** The model learned from whole pages of real sites. With fewer blocks the rules leave no doubt; more cost too much. */
const FEWEST_BLOCKS_FOR_MODEL = 25;
const MOST_BLOCKS_FOR_MODEL = 20_000;

/** The chance of a line this short says little about how sure the model is of its page. */
const LONGEST_LABEL = 40;

/** With less text than this, the model has found next to nothing, and the rules' choice is added. */
const LEAST_TEXT = 120;

/** An empty comment form has less. */
const PROSE_OF_THREAD = 300;

/** Under this much prose, a page with a heading and many links is an index, and the links are its content. */
const PROSE_OF_INDEX = 400;
const LINKS_OF_INDEX = 8;

export interface Judgement {
  /** For each block, why it is main text or not. */
  reasons: BlockReason[];
  headline: Block | undefined;
  /** The blocks that may well be no part of the page's one running text. */
  doubtful: ReadonlySet<Block>;
}

export function judgeBlocks(outline: Outline, model: Model): Judgement {
  const { blocks, firstIncluded, isFragment } = outline;
  const ruling = applyRules(outline);
  const headline = mainHeading(outline, ruling);
  const doubtful = new Set<Block>();
  if (firstIncluded !== undefined) {
    return { reasons: blocks.map((_, i) => (i < firstIncluded ? 'notIncluded' : 'included')), headline, doubtful };
  }
  const isForModel = !isFragment && blocks.length >= FEWEST_BLOCKS_FOR_MODEL && blocks.length <= MOST_BLOCKS_FOR_MODEL;
  const kept = isForModel ? keptByModel(outline, ruling, model, doubtful) : keptByRules(outline, ruling);
  keepThread(outline, ruling, kept);
  keepIndexLinks(outline, ruling, kept, !isForModel);
  if (isFragment) keepCaptionsAndLinks(outline, ruling, kept);
  const reasons = ruling.reasons.map((reason, index) =>
    kept[index] ? 'content' : reason === 'content' ? 'boilerplate' : reason,
  );
  return { reasons, headline, doubtful };
}

/** The best container may be only the longest section of a text, so all that shares an element with the headline stays. */
function keptByRules(outline: Outline, { reasons, root }: RuleResult): boolean[] {
  const { blocks, containers } = outline;
  const headline = blocks.findIndex(
    ({ container }, index) =>
      containers[container].isHeading && !isFurniture(reasons[index]) && reasons[index] !== 'links',
  );
  const holder = headline < 0 ? 0 : meetingPoints(outline, root)[blocks[headline].container];
  const end = holder === 0 ? 0 : subtreeEnd(outline, holder);
  return blocks.map(({ container }, index) => {
    const isBeside = index >= headline && container >= holder && container < end;
    return reasons[index] === 'content' || (reasons[index] === 'outsideContent' && isBeside);
  });
}

function keptByModel(outline: Outline, ruling: RuleResult, model: Model, doubtful: Set<Block>): boolean[] {
  const survey = surveyOf(outline, ruling);
  const chances = chancesOf(survey, model);
  const least = leastChance(survey.lengths, chances);
  const kept = outline.blocks.map((_, index) => chances[index] > least);
  dropFooter(outline, ruling, kept);
  if (keptSum(survey.lengths, kept) < LEAST_TEXT)
    return kept.map((isKept, index) => isKept || ruling.reasons[index] === 'content');
  trimAroundStory(survey, kept, doubtful);
  fillGaps(survey, kept);
  return kept;
}

/** On a page with little other prose, the model is drawn to its footer's. A copyright line beside it leaves no doubt. */
function dropFooter({ blocks }: Outline, { reasons }: RuleResult, kept: boolean[]): void {
  const withNotice = new Set(
    blocks.filter((_, index) => reasons[index] === 'notice').map(({ container }) => container),
  );
  blocks.forEach(({ container }, index) => {
    if (reasons[index] === 'navigation' && withNotice.has(container)) kept[index] = false;
  });
}

/** A block is kept if it is more likely main text than not. A page in doubt asks less, and keeps its likeliest text. */
function leastChance(lengths: Float64Array, chances: Float64Array): number {
  let best = 0;
  for (let i = 0; i < lengths.length; i += 1) if (lengths[i] > LONGEST_LABEL) best = Math.max(best, chances[i]);
  return (best * best) / 2;
}

/** Where a page has next to nothing but comments, it is a forum's thread, and they are its text. */
function keepThread({ blocks }: Outline, { reasons, prose }: RuleResult, kept: boolean[]): void {
  if (keptSum(prose, kept) >= LEAST_TEXT) return;
  const posts = [...blocks.keys()].filter((index) => reasons[index] === 'comments' && !isMostlyLinks(blocks[index]));
  if (posts.reduce((sum, index) => sum + prose[index], 0) >= PROSE_OF_THREAD)
    for (const index of posts) kept[index] = true;
}

/**
 * Two indexes that differ only in their links are different pages, so there the links are kept. A brief article has as
 * little prose, but the links around it lie outside the element that holds its text.
 */
function keepIndexLinks(
  outline: Outline,
  { reasons, prose }: RuleResult,
  kept: boolean[],
  mayBeAnywhere: boolean,
): void {
  const { containers, blocks } = outline;
  const keptProse = keptSum(prose, kept);
  if (keptProse >= PROSE_OF_INDEX) return;
  const holder = mayBeAnywhere || keptProse < LEAST_TEXT ? 0 : holderOf(outline, kept);
  const end = subtreeEnd(outline, holder);
  const candidates = [...blocks.keys()].filter(
    (index) => blocks[index].container >= holder && blocks[index].container < end && !isFurniture(reasons[index]),
  );
  const heading = candidates.findIndex(
    (index) => containers[blocks[index].container].isHeading && reasons[index] !== 'links',
  );
  const listed = heading < 0 ? [] : candidates.slice(heading);
  if (listed.filter((index) => reasons[index] === 'links').length < LINKS_OF_INDEX) return;
  for (const index of listed) kept[index] = true;
}

/** The innermost container that holds all the kept ones. */
function holderOf(outline: Outline, kept: boolean[]): number {
  const keptIn = subtreeSums(outline, measured(kept, Number));
  return bestContainer(
    outline,
    keptIn.map((count) => Number(count === keptIn[0])),
  );
}
