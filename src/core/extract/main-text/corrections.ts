// The model judges blocks one by one. These make a whole of its choice.
import { isMostlyLinks } from '../blocks/prose.js';
import { names } from '../html/tags.js';
import type { PageMeasures } from '../model/measures.js';
import { groupsOfTexts } from '../model/series.js';
import { ramp, shift } from './gradual.js';

const LEAST_PARAGRAPH = 80;

/** Tables and lists are part of a text however short their lines are. */
const SHORT_PARTS = names('td th dt dd li');

/** A shorter line may well recur in one text. */
const LEAST_REPEAT = 40;

/** On a page with little other prose, the model is drawn to its footer's. A copyright line beside it leaves no doubt. */
export function dropFooter({ outline: { blocks }, ruling: { reasons } }: PageMeasures, kept: boolean[]): void {
  const withNotice = new Set(
    blocks.filter((_, index) => reasons[index] === 'notice').map(({ container }) => container),
  );
  blocks.forEach(({ container }, index) => {
    if (reasons[index] === 'navigation' && withNotice.has(container)) kept[index] = false;
  });
}

/** Of the `eligible` blocks that the rules keep, keeps the paragraphs between kept blocks, and code anywhere. */
export function fillGaps(
  { outline, ruling }: PageMeasures,
  kept: boolean[],
  eligible: (index: number) => boolean,
): void {
  const { blocks, containers } = outline;
  const gaps = new Set<number>();
  let [ruled, agreed] = [0, 0];
  const [first, last] = [kept.indexOf(true), kept.lastIndexOf(true)];
  for (let index = 0; index < blocks.length; index += 1) {
    if (ruling.reasons[index] !== 'content' || !eligible(index)) continue;
    const { length, container } = blocks[index];
    kept[index] ||= containers[container].name === 'pre';
    if (index < first || index > last) continue;
    ruled += length;
    if (kept[index]) agreed += length;
    else if (length >= LEAST_PARAGRAPH || SHORT_PARTS.has(containers[container].name)) gaps.add(index);
  }
  // Where the model keeps little of what the rules keep, the rules took in more than one text.
  if (gaps.size > 0) shift(blocks, kept, (index) => kept[index] || gaps.has(index), ramp(agreed / ruled, 0.45, 0.75));
}

/** Keeps once a link's title, and a paragraph that another kind of element repeats, as a version for print does. */
export function dropRepeats({ outline, pathGroups }: PageMeasures, kept: boolean[]): void {
  const texts = groupsOfTexts(outline);
  const firsts = new Map<number, number>();
  outline.blocks.forEach((block, index) => {
    if (!kept[index] || block.length < LEAST_REPEAT) return;
    const first = firsts.get(texts[index]);
    if (first === undefined) firsts.set(texts[index], index);
    else if (isMostlyLinks(block) || pathGroups[first] !== pathGroups[index]) kept[index] = false;
  });
}
