import type { Outline } from '../outline.js';
import { HEADINGS } from '../tags.js';
import { highest, share } from './series.js';
import { shapeOf, type Shape } from '../shape.js';

/** Where the body repeats the page's title and description, which is where its content starts. */
export interface Headline {
  /** The block that best passes for the headline, and the one that is most like the description. */
  block: number;
  lead: number;
  /** By block: how alike it is to each, from 0 to 1. */
  titleLikeness: number[];
  descriptionLikeness: number[];
}

export function findHeadline({ blocks, containers, metadata, openGraph }: Outline, shapes: Shape[]): Headline {
  const title = termsOf(openGraph.title || metadata.title);
  const description = termsOf(metadata.description);
  const titleLikeness = shapes.map((shape) => likeness(title, shape));
  const descriptionLikeness = shapes.map((shape) => likeness(description, shape));
  const claims = blocks.map(({ container, linkShare }, i) => {
    const { name } = containers[container];
    const asHeading = name === 'h1' && shapes[i].terms.length > 0 ? 0.4 : 0;
    return asHeading + titleLikeness[i] * (HEADINGS.has(name) ? 1.5 : 1) * (1 - linkShare / 3);
  });
  return { block: highest(claims), lead: highest(descriptionLikeness), titleLikeness, descriptionLikeness };
}

const termsOf = (text = ''): Set<number> => new Set(shapeOf(text).terms);

function likeness(wanted: Set<number>, { terms }: Shape): number {
  let shared = 0;
  if (wanted.size > 0) for (const term of terms) if (wanted.has(term)) shared += 1;
  return share(Math.min(shared, wanted.size), Math.max(terms.length, wanted.size));
}
