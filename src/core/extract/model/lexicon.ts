// What the words of a block, and of its elements' classes and ids, have been found to mean.
import { floats, integers } from '../../text/scratch.js';
import { subtreeSums } from '../blocks/prose.js';
import type { PageMeasures } from './measures.js';
import type { Features } from './row.js';
import { fractionOf, valueAt } from './series.js';

/** For the hash of a word, what it adds to the log-odds of main text. */
export interface Lexicon {
  get(term: number): number | undefined;
}

/** How much each of so many terms counts, so that a long list does not outweigh a short one. */
export const termWeight = (terms: number[]): number => 1 / Math.sqrt(Math.max(1, terms.length));

/** The names of an element that wraps the whole page tell no block from another. */
export function nameWeight({ proseIn }: PageMeasures, container: number): number {
  const proseShare = fractionOf(proseIn[container], proseIn[0]);
  return 1 - proseShare * proseShare;
}

export function lexiconFeatures(measures: PageMeasures, lexicon: Lexicon): Features {
  const { outline, shapes, blocksIn, wider, headings } = measures;
  const { blocks, containers } = outline;
  const sums = floats(containers.length);
  const worst = floats(containers.length);
  const best = floats(containers.length);
  const innermost = floats(containers.length);
  const isNeeded = containersOfOpenBlocks(measures);
  for (let index = 1; index < containers.length; index += 1) {
    if (isNeeded[index] === 0) continue;
    const { parent, classTerms, otherTerms } = containers[index];
    const score = (scoreOf(classTerms, lexicon) + scoreOf(otherTerms, lexicon)) * nameWeight(measures, index);
    sums[index] = sums[parent] + score;
    worst[index] = Math.min(worst[parent], score);
    best[index] = Math.max(best[parent], score);
    innermost[index] = score + innermost[parent] / 2;
  }
  const wordings = floats(shapes.length);
  for (let i = 0; i < shapes.length; i += 1) wordings[i] = scoreOf(shapes[i].terms, lexicon);
  const wordingIn = subtreeSums(outline, wordings);
  return (i, row) => {
    const { container, inlineTerms } = blocks[i];
    const inline = scoreOf(inlineTerms, lexicon);
    row.add('wording', wordings[i]);
    row.add('previousWording', valueAt(wordings, i - 1));
    row.add('nextWording', valueAt(wordings, i + 1));
    row.add('headingWording', headings[i] < 0 ? 0 : wordings[headings[i]]);
    row.add('parentWording', wordingIn[wider[container]] / blocksIn[wider[container]]);
    row.add('naming', sums[container]);
    row.add('worstName', worst[container]);
    row.add('bestName', best[container]);
    row.add('innermostNames', innermost[container] + inline);
    row.add('namingAndWording', sums[container] + inline + wordings[i]);
  };
}

/** 1 for each container with a block in it that the model judges. Most are in menus, and have none. */
function containersOfOpenBlocks({ outline: { blocks, containers }, open }: PageMeasures): Int32Array {
  const isEnclosing = integers(containers.length);
  for (const block of open)
    for (let at = blocks[block].container; at > 0 && isEnclosing[at] === 0; at = containers[at].parent)
      isEnclosing[at] = 1;
  return isEnclosing;
}

function scoreOf(terms: number[], lexicon: Lexicon): number {
  let sum = 0;
  for (let i = 0; i < terms.length; i += 1) sum += lexicon.get(terms[i]) ?? 0;
  return sum === 0 ? 0 : sum * termWeight(terms);
}
