// What speaks against a block on a page with one running text. A duplicate finder needs that text to be the same in
// every template, and the model, which also serves listings and forums, has doubts that come and go with the template.
import { floats, integers } from '../../text/scratch.js';
import { keptSum, measured } from '../blocks/prose.js';
import { isBoilerplate } from '../blocks/reasons.js';
import { openingOf } from '../model/context-features.js';
import { parentOf, type PageMeasures } from '../model/measures.js';
import { isStamp } from '../model/page-features.js';
import { RangeSums, meetingPoints, products, fractionOf } from '../model/series.js';
import { ramp } from './gradual.js';

/** What a block loses of its log-odds, of which the model gives at most about 4. */
const PENALTY = {
  comment: 4,
  teaser: 3,
  outsideOther: 5,
  outsideStory: 3,
  outsideArticle: 1.5,
  beforeHeadline: 1,
  headline: 2,
  link: 0.7,
};

/** A text is surely a running one from this much prose. */
const PROSE_OF_STORY = 400;

/** For each block, the chance that it is main text, given where the page's running text lies. */
export function chancesBesideStory(measures: PageMeasures, chances: Float64Array): Float64Array {
  const [others, outside] = [againstOtherTexts(measures, chances), againstOutsiders(measures, chances)];
  const adjusted = floats(chances.length);
  for (let index = 0; index < chances.length; index += 1) {
    const penalty = others[index] + outside[index];
    const chance = chances[index];
    adjusted[index] = penalty === 0 ? chance : chance / (chance + (1 - chance) * Math.exp(penalty));
  }
  return adjusted;
}

/** Comments and teasers are a page's text only where it has little else, as in a forum or a listing. */
function againstOtherTexts({ outline, ruling, inTeaser }: PageMeasures, chances: Float64Array): Float64Array {
  const prose = products(ruling.prose, chances);
  const isTeaser = outline.blocks.map(({ container }) => inTeaser[container] === 1);
  const running = new RangeSums(
    measured(isTeaser, (isIn, i) =>
      isIn || ruling.reasons[i] === 'comments' ? 0 : prose[i] * ramp(chances[i], 0.3, 0.7),
    ),
  );
  const { total } = running;
  const comment = PENALTY.comment * ramp(total, PROSE_OF_STORY / 4, PROSE_OF_STORY);
  // A listing may have an introduction, but its teasers outweigh that.
  const isNoListing =
    ramp(total, PROSE_OF_STORY / 2, 1.5 * PROSE_OF_STORY) * ramp(fractionOf(keptSum(prose, isTeaser), total), 1.5, 0.5);
  return measured(isTeaser, (isIn, index) => {
    if (ruling.reasons[index] === 'comments') return comment;
    // The entries of a round-up look like teasers, but the text goes on after them.
    return isIn ? PENALTY.teaser * isNoListing * ramp(fractionOf(running.between(0, index), total), 0.7, 0.95) : 0;
  });
}

/** The story is the innermost element with both the headline and the opening paragraphs. */
function againstOutsiders(measures: PageMeasures, chances: Float64Array): Float64Array {
  const { outline, ruling, headline, pathGroups } = measures;
  const { blocks, containers } = outline;
  const opening = openingOf(measures, chances);
  // The ancestors of the opening are numbered from the outside in, so a block is in one if they meet no further out.
  const meetings = meetingPoints(outline, blocks[opening].container);
  const within = (ancestor: number): boolean[] => blocks.map(({ container }) => meetings[container] >= ancestor);
  const body = parentOf(measures, opening);
  const story = Math.min(body, meetings[blocks[headline.block].container]);
  let article = story;
  while (article > 0 && containers[article].name !== 'article') article = containers[article].parent;
  const [inBody, inStory, inArticle] = [body, story, article].map(within);
  // Such are a forum's other posts, and the other sections of a text that is cut up.
  const isLikeOpening = inBody.map((isIn, index) => !isIn && pathGroups[index] === pathGroups[opening]);
  const prose = products(ruling.prose, chances);
  const [ofBody, ofStory, ofLikeOpening, ofPage] = [inBody, inStory, isLikeOpening, within(0)].map((some) =>
    keptSum(prose, some),
  );
  const sureness = ramp(ofBody, 0, PROSE_OF_STORY) * ramp(fractionOf(ofLikeOpening, ofBody), 1, 0);
  // A story with much text around it may be only the page's first section.
  const outsideStory = PENALTY.outsideStory * ramp(fractionOf(ofStory, ofPage), 0.65, 0.9);
  // A listing's introduction is seldom three paragraphs.
  const paragraphs = keptSum(
    measured(blocks, ({ length }, index) => chances[index] * ramp(length, 40, 100)),
    inBody,
  );
  const isOther = othersOf(measures);
  const other = PENALTY.outsideOther * ramp(paragraphs, 1.7, 2.7);
  return measured(blocks, (_, index) => {
    // A headline or a link leads to a text, and a copy in another template often has others.
    if (index === headline.block) return sureness * PENALTY.headline;
    if (inStory[index] || isLikeOpening[index]) return ruling.reasons[index] === 'links' ? sureness * PENALTY.link : 0;
    const before = index < headline.block ? PENALTY.beforeHeadline : 0;
    return (
      sureness *
      (outsideStory + before + (isOther(index) ? other : 0) + (inArticle[index] ? 0 : PENALTY.outsideArticle))
    );
  });
}

/** Tells what looks like no part of a story: boilerplate, a teaser, or a brief and dated item, as a comment is. */
function othersOf({
  outline: { blocks },
  ruling,
  shapes,
  items,
  inTeaser,
  proseIn,
}: PageMeasures): (index: number) => boolean {
  const isDated = integers(items.length);
  blocks.forEach((block, index) => {
    const item = items[block.container];
    if (item > 0 && proseIn[item] < PROSE_OF_STORY && isStamp(block, shapes[index])) isDated[item] = 1;
  });
  return (index) => {
    const [{ container }, reason] = [blocks[index], ruling.reasons[index]];
    return (
      (isBoilerplate(reason) && reason !== 'hidden') || inTeaser[container] === 1 || isDated[items[container]] === 1
    );
  };
}
