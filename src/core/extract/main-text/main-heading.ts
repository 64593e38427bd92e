import type { Outline } from '../blocks/outline.js';
import { isMostlyLinks, measured } from '../blocks/prose.js';
import { isBoilerplate } from '../blocks/reasons.js';
import { shapeOf } from '../blocks/shape.js';
import type { TextBlock } from '../blocks/text-block.js';
import { likenesses } from '../model/headline.js';
import { highest } from '../model/series.js';
import type { RuleResult } from './rules.js';

/** An h1 has this claim by its rank. Any other heading must earn it by sharing words with the title. */
const LEAST_CLAIM = 0.5;

/** The heading that names the page's own subject, and not its site. */
export function mainHeading(outline: Outline, { reasons }: RuleResult): TextBlock | undefined {
  const { blocks, containers, metadata, openGraph } = outline;
  const headings = [...blocks.keys()].filter((index) => containers[blocks[index].container].isHeading);
  const likeness = likenesses(
    openGraph.title || metadata.title,
    headings.map((index) => shapeOf(blocks[index].text)),
  );
  const claims = measured(headings, (index, i) => {
    const block = blocks[index];
    // Some sites put the headline in their banner. Their own name there is a link, or the lesser part of the title.
    if (reasons[index] === 'navigation' && isMostlyLinks(block)) return 0;
    // An article's own header is often named like the site's.
    const isInPage = reasons[index] === 'boilerplate' || !isBoilerplate(reasons[index]);
    const hasRank = containers[block.container].name === 'h1' && isInPage;
    return likeness[i] + (hasRank ? LEAST_CLAIM * (1 - block.linkShare / 2) : 0);
  });
  const best = highest(claims);
  return claims[best] >= LEAST_CLAIM ? blocks[headings[best]] : undefined;
}
