// The measurements of a page that the model's features draw on.
import { hashString } from '../../text/hash.js';
import type { Outline } from '../outline.js';
import { isMostlyLinks, proseOf, subtreeSums } from '../prose.js';
import type { Ruling } from '../rules.js';
import { nameTerms, shapeOf, type Shape } from './shape.js';

export interface Survey {
  outline: Outline;
  ruling: Ruling;
  /** The blocks that the model judges. The rules are sure that the others are not main text. */
  open: number[];
  /** By block. */
  shapes: Shape[];
  /** By container, as are the rest: the terms of its classes and its id. */
  names: number[][];
  /** The sums over all the blocks inside. */
  lengths: Float64Array;
  prose: Float64Array;
  counts: Float64Array;
  /** Its nearest ancestor that holds more blocks than it does, so that mere wrappers do not count. */
  wider: Int32Array;
  /** Equal for elements of the same name and first class. */
  kinds: Int32Array;
  /** Equal for elements whose kinds are the same all the way up. */
  paths: Int32Array;
}

const NO_SHAPE = shapeOf('');
const NO_TERMS: number[] = [];

export function surveyOf(outline: Outline, ruling: Ruling): Survey {
  const { blocks, containers } = outline;
  const open: number[] = [];
  const shapes = blocks.map((block, index) => {
    const reason = ruling.reasons[index];
    if (reason === 'notice' || block.isLanguageSwitch || (reason === 'navigation' && isMostlyLinks(block)))
      return NO_SHAPE;
    open.push(index);
    return shapeOf(block.text);
  });
  const counts = subtreeSums(outline, () => 1);
  const wider = new Int32Array(containers.length);
  const kinds = new Int32Array(containers.length);
  const paths = new Int32Array(containers.length);
  const names = containers.map(({ name, id, classes, parent }, index) => {
    if (index === 0 || counts[index] === 0) return NO_TERMS;
    const terms = classes === '' ? NO_TERMS : nameTerms(classes);
    wider[index] = counts[parent] > counts[index] ? parent : wider[parent];
    kinds[index] = hashString(name) ^ (terms.at(0) ?? 0) ^ ((terms.at(1) ?? 0) << 3);
    paths[index] = (Math.imul(paths[parent], 31) + kinds[index]) >> 1;
    return id === '' ? terms : [...terms, ...nameTerms(id)];
  });
  const lengths = subtreeSums(outline, ({ length }) => length);
  return {
    outline,
    ruling,
    open,
    shapes,
    names,
    lengths,
    prose: subtreeSums(outline, proseOf),
    counts,
    wider,
    kinds,
    paths,
  };
}
