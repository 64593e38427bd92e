import type { Outline } from '../blocks/outline.js';
import { keptSum, subtreeEnd } from '../blocks/prose.js';
import { isBoilerplate, type BlockReason } from '../blocks/reasons.js';
import type { TextBlock } from '../blocks/text-block.js';
import { measuresOf, type PageMeasures } from '../model/measures.js';
import { chancesOf, type Model } from '../model/model.js';
import { meetingPoints } from '../model/series.js';
import { dropFooter, dropRepeats, fillGaps } from './corrections.js';
import { doubtfulBlocks } from './doubt.js';
import { keepIndexLinks, keepLongList, keepThread, lackOf } from './fallbacks.js';
import { keepCaptionsAndLinks } from './fragment.js';
import { ramp, shift } from './gradual.js';
import { mainHeading } from './main-heading.js';
import { applyRules, type RuleResult } from './rules.js';
import { chancesBesideStory } from './story.js';

/** The model learned from whole pages of real sites. With few blocks the rules leave no doubt; very many cost too much. */
const trustInModel = (blocks: number): number => ramp(blocks, 15, 25) * ramp(blocks, 20_000, 15_000);

/** The chance of a line this short says little about how sure the model is of its page. */
const LONGEST_LABEL = 40;

export interface BlockJudgement {
  /** For each block, why it is main text or not. */
  reasons: BlockReason[];
  headline: TextBlock | undefined;
  /** The blocks that may well be no part of the page's one running text. */
  doubtful: ReadonlySet<TextBlock>;
}

export function judgeBlocks(outline: Outline, model: Model): BlockJudgement {
  const { blocks, firstIncluded, isFragment } = outline;
  const ruling = applyRules(outline);
  const headline = mainHeading(outline, ruling);
  if (firstIncluded !== undefined) {
    const reasons = blocks.map((_, index) => (index < firstIncluded ? 'notIncluded' : 'included'));
    return { reasons, headline, doubtful: new Set() };
  }
  const trust = isFragment ? 0 : trustInModel(blocks.length);
  const byModel = trust > 0 ? judgeByModel(measuresOf(outline, ruling), model) : undefined;
  const kept = byModel !== undefined && trust === 1 ? byModel.kept : keptByRules(outline, ruling);
  if (byModel !== undefined && trust < 1) shift(blocks, kept, (index) => byModel.kept[index], trust);
  keepThread(outline, ruling, kept);
  keepIndexLinks(outline, ruling, kept);
  keepLongList(outline, ruling, kept);
  if (byModel !== undefined) dropRepeats(byModel.measures, kept);
  if (isFragment) keepCaptionsAndLinks(outline, ruling, kept);
  const reasons = ruling.reasons.map((reason, index) =>
    kept[index] ? 'content' : reason === 'content' ? 'boilerplate' : reason,
  );
  return { reasons, headline, doubtful: new Set(byModel && doubtfulBlocks(byModel.measures, byModel.chances, kept)) };
}

/** The best container may be only the longest section of a text, so all that shares an element with the headline stays. */
function keptByRules(outline: Outline, { reasons, root }: RuleResult): boolean[] {
  const { blocks, containers } = outline;
  const headline = blocks.findIndex(
    ({ container }, index) =>
      containers[container].isHeading && !isBoilerplate(reasons[index]) && reasons[index] !== 'links',
  );
  const enclosing = headline < 0 ? 0 : meetingPoints(outline, root)[blocks[headline].container];
  const end = enclosing === 0 ? 0 : subtreeEnd(outline, enclosing);
  return blocks.map(({ container }, index) => {
    const isBeside = index >= headline && container >= enclosing && container < end;
    return reasons[index] === 'content' || (reasons[index] === 'outsideContent' && isBeside);
  });
}

function judgeByModel(
  measures: PageMeasures,
  model: Model,
): { measures: PageMeasures; chances: Float64Array; kept: boolean[] } {
  const { outline, ruling, lengths } = measures;
  const alone = chancesOf(measures, model);
  const least = leastChance(lengths, alone);
  const chances = chancesBesideStory(measures, alone);
  const kept = outline.blocks.map((_, index) => chances[index] > least);
  dropFooter(measures, kept);
  const lack = lackOf(keptSum(lengths, kept));
  // What the story spoke against is no gap in it.
  fillGaps(measures, kept, (index) => kept[index] || chances[index] >= alone[index] / 2);
  shift(outline.blocks, kept, (index) => kept[index] || ruling.reasons[index] === 'content', lack);
  return { measures, chances, kept };
}

/** A block is kept if it is about as likely main text as not. A page in doubt asks less, and keeps its likeliest text. */
function leastChance(lengths: Float64Array, chances: Float64Array): number {
  let best = 0;
  for (let i = 0; i < lengths.length; i += 1) if (lengths[i] > LONGEST_LABEL) best = Math.max(best, chances[i]);
  return 0.48 * best * best;
}
