import { HashTable } from '../../text/hash-table.js';
import { floats } from '../../text/scratch.js';
import type { Outline } from '../blocks/outline.js';
import { shapeOf, type Shape } from '../blocks/shape.js';
import { RangeSums, highest, fractionOf } from './series.js';

/** Where the body repeats the page's title and description, which is where its content starts. */
export interface Headline {
  /** The block that best passes for the headline, and the one that is most like the description. */
  block: number;
  lead: number;
  /** By block: how alike it is to each, from 0 to 1. */
  titleLikeness: Float64Array;
  descriptionLikeness: Float64Array;
}

/** Nearly every term that is looked up is missing, which an empty slot tells at once. */
const SPARSE = 8;

const BLOCKS_TO_TEXT = 16;
const PROSE_OF_TEXT = 600;

export function findHeadline(
  { blocks, containers, metadata, openGraph }: Outline,
  shapes: Shape[],
  prose: Float64Array,
): Headline {
  const titleLikeness = likenesses(openGraph.title || metadata.title, shapes);
  const descriptionLikeness = likenesses(metadata.description, shapes);
  const proseSums = new RangeSums(prose);
  const claims = floats(blocks.length);
  for (let i = 0; i < blocks.length; i += 1) {
    const { container, linkShare } = blocks[i];
    const { name, isHeading } = containers[container];
    const asHeading = name === 'h1' && shapes[i].terms.length > 0 ? 0.4 : 0;
    claims[i] = asHeading + titleLikeness[i] * (isHeading ? 1.5 : 1) * (1 - linkShare / 3);
    // A banner or a list of latest stories may repeat the headline, but the text follows only one of them.
    claims[i] *= 1 + Math.min(1, proseSums.between(i + 1, i + BLOCKS_TO_TEXT) / PROSE_OF_TEXT) / 2;
  }
  return { block: highest(claims), lead: highest(descriptionLikeness), titleLikeness, descriptionLikeness };
}

export function likenesses(text: string | undefined, shapes: Shape[]): Float64Array {
  const values = floats(shapes.length);
  const distinct = new Set(shapeOf(text ?? '').terms);
  if (distinct.size === 0) return values;
  const wanted = new HashTable(SPARSE * distinct.size);
  for (const term of distinct) wanted.set(term, 1);
  for (let i = 0; i < shapes.length; i += 1) {
    const { terms } = shapes[i];
    let shared = 0;
    for (let at = 0; at < terms.length; at += 1) shared += wanted.get(terms[at]);
    values[i] = fractionOf(Math.min(shared, distinct.size), Math.max(terms.length, distinct.size));
  }
  return values;
}
