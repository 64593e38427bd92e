// Corrections to the model's choice for a page with one running text. A duplicate finder needs that text to be the
// same in every template, and the model's doubts come and go with the template.
import type { Block } from './line.js';
import { meetingPoints } from './model/series.js';
import type { Survey } from './model/survey.js';
import { subtreeEnd } from './prose.js';
import { isFurniture } from './reasons.js';
import { names } from './tags.js';

const LEAST_PARAGRAPH = 80;

/** Tables and lists are part of a text however short their lines are. */
const SHORT_PARTS = names('td th dt dd li');

/** Where the model keeps less of what the rules keep, the rules took in more than one text. */
const LEAST_AGREEMENT = 0.6;

const PARAGRAPHS_OF_STORY = 3;
const LIKENESS_OF_SURE_HEADLINE = 0.5;

/** Between the first and the last kept block, keeps the paragraphs that the rules keep; and their code anywhere. */
export function fillGaps({ outline: { blocks, containers }, ruling }: Survey, kept: boolean[]): void {
  const gaps: number[] = [];
  let [ruled, agreed] = [0, 0];
  const [first, last] = [kept.indexOf(true), kept.lastIndexOf(true)];
  for (let index = 0; index < blocks.length; index += 1) {
    if (ruling.reasons[index] !== 'content') continue;
    const { length, container } = blocks[index];
    kept[index] ||= containers[container].name === 'pre';
    if (index < first || index > last) continue;
    ruled += length;
    if (kept[index]) agreed += length;
    else if (length >= LEAST_PARAGRAPH || SHORT_PARTS.has(containers[container].name)) gaps.push(index);
  }
  if (agreed >= LEAST_AGREEMENT * ruled) for (const index of gaps) kept[index] = true;
}

/** Outside the element that holds a headline and its paragraphs, drops teasers, furniture and what comes before. */
export function trimAroundStory(survey: Survey, kept: boolean[], doubtful: Set<Block>): void {
  const holder = storyHolder(survey, kept);
  if (holder === undefined) return;
  const { outline, ruling, headline, items } = survey;
  const { blocks, containers } = outline;
  const end = subtreeEnd(outline, holder);
  const isHeadlineSure =
    containers[blocks[headline.block].container].name === 'h1' &&
    headline.titleLikeness[headline.block] >= LIKENESS_OF_SURE_HEADLINE;
  const teasers = new Set<number>();
  for (const { container, linkShare } of blocks) {
    if (linkShare === 1 && items[container] > 0 && containers[container].isHeading) teasers.add(items[container]);
  }
  blocks.forEach(({ container }, index) => {
    if (!kept[index] || (container >= holder && container < end)) return;
    const isBefore = isHeadlineSure && index < headline.block;
    if (isBefore || isFurniture(ruling.reasons[index]) || teasers.has(items[container])) kept[index] = false;
    else doubtful.add(blocks[index]);
  });
}

/** The innermost container of the headline and the first paragraphs after it. In a listing or a forum, they are items. */
function storyHolder({ outline, headline, items }: Survey, kept: boolean[]): number | undefined {
  const { blocks } = outline;
  for (let index = headline.block + 1, paragraphs = 0; index < blocks.length; index += 1) {
    const { length, container } = blocks[index];
    if (!kept[index] || length < LEAST_PARAGRAPH) continue;
    if (items[container] > 0) return undefined;
    paragraphs += 1;
    if (paragraphs === PARAGRAPHS_OF_STORY) return meetingPoints(outline, blocks[headline.block].container)[container];
  }
  return undefined;
}
