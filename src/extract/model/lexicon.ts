// What the words of a block, and of its elements' classes and ids, have been found to mean.
import { subtreeSums } from '../prose.js';
import { HEADINGS } from '../tags.js';
import { nearest, share, shifted, type Feature, type Features } from './features.js';
import { nameTerms } from './shape.js';
import type { Survey } from './survey.js';

/** For the hash of a word, what it adds to the log-odds of main text. */
export type Lexicon = ReadonlyMap<number, number>;

/** How much each of so many terms counts, so that a long list does not outweigh a short one. */
export const termWeight = (terms: number[]): number => 1 / Math.sqrt(Math.max(1, terms.length));

/** The names of an element that wraps the whole page tell no block from another. */
export const nameWeight = ({ prose }: Survey, container: number): number => 1 - share(prose[container], prose[0]) ** 2;

export function lexiconFeatures(survey: Survey, lexicon: Lexicon): Features {
  const { outline, shapes, names, counts, wider } = survey;
  const { blocks, containers } = outline;
  const scoreOf = (terms: number[]): number => {
    let sum = 0;
    for (const term of terms) sum += lexicon.get(term) ?? 0;
    return sum * termWeight(terms);
  };
  const [sums, worst, best, innermost] = [0, 1, 2, 3].map(() => new Float64Array(containers.length));
  for (let index = 1; index < containers.length; index += 1) {
    const { parent } = containers[index];
    const score = scoreOf(names[index]) * nameWeight(survey, index);
    sums[index] = sums[parent] + score;
    worst[index] = Math.min(worst[parent], score);
    best[index] = Math.max(best[parent], score);
    innermost[index] = score + innermost[parent] / 2;
  }
  const wordings = shapes.map(({ terms }) => scoreOf(terms));
  const wording: Feature = (i) => wordings[i];
  const inline: Feature = (i) => (blocks[i].inlineClasses === '' ? 0 : scoreOf(nameTerms(blocks[i].inlineClasses)));
  const wordingSums = subtreeSums(outline, (_, i) => wordings[i]);
  const headings = nearest(outline, (i) => HEADINGS.has(containers[blocks[i].container].name), -1);
  return {
    wording,
    previousWording: shifted(outline, wording, -1),
    nextWording: shifted(outline, wording, 1),
    headingWording: (i) => (headings[i] < 0 ? 0 : wordings[headings[i]]),
    parentWording: (i) => wordingSums[wider[blocks[i].container]] / counts[wider[blocks[i].container]],
    naming: (i) => sums[blocks[i].container],
    worstName: (i) => worst[blocks[i].container],
    bestName: (i) => best[blocks[i].container],
    innermostNames: (i) => innermost[blocks[i].container] + inline(i),
    namingAndWording: (i) => sums[blocks[i].container] + wordings[i] + inline(i),
  };
}
