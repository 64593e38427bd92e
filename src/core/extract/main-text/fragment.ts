import type { Container } from '../blocks/container.js';
import type { Outline } from '../blocks/outline.js';
import type { RuleResult } from './rules.js';

/** Less cannot tell two posts apart at the usual threshold, and would only set a post apart from its scanned page. */
const TELLING_SHARE = 0.2;

const isCaption = ({ name, classes }: Container): boolean => name === 'figcaption' || /caption/i.test(classes);

/** In a gallery or a round-up from a CMS, the captions and the lines of links are what its author wrote. */
export function keepCaptionsAndLinks({ blocks, containers }: Outline, { reasons }: RuleResult, kept: boolean[]): void {
  const inCaption: boolean[] = [];
  for (const container of containers) inCaption.push(isCaption(container) || inCaption[container.parent] === true);
  const wanted = blocks.map(
    ({ container }, index) => reasons[index] === 'links' || (reasons[index] === 'boilerplate' && inCaption[container]),
  );
  const lengthOf = (chosen: boolean[]): number =>
    blocks.reduce((sum, { length }, index) => (chosen[index] ? sum + length : sum), 0);
  const all = kept.map((isKept, index) => isKept || wanted[index]);
  if (lengthOf(wanted) >= TELLING_SHARE * lengthOf(all)) all.forEach((isKept, index) => (kept[index] = isKept));
}
