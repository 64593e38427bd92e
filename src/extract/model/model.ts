import { floats } from '../../text/scratch.js';
import { contextFeatures } from './context-features.js';
import { decodeForest, predict, type Forest } from './forest.js';
import { lexiconFeatures, type Lexicon } from './lexicon.js';
import { pageFeatures } from './page-features.js';
import { Table, combine, type Features } from './row.js';
import type { Survey } from './survey.js';
import { TermWeights } from './term-weights.js';

/** Two looks at a page: the first judges each block, and the second judges it again among its judged neighbours. */
export interface Model {
  /** The number of features, of which the first look has only some. */
  width: number;
  lexicon: Lexicon;
  first: Forest;
  second: Forest;
}

export interface StoredModel {
  /** The names of the trees' columns, by which a test tells that the weights are for these features. */
  features: string;
  /** Entries of five digits of base 32 for a term, followed by its weight in hundredths. */
  lexicon: string;
  first: string[];
  second: string[];
}

/** Less likely blocks, which are most of a page, get no second look. */
export const LEAST_CHANCE_FOR_SECOND_LOOK = 0.04;

/** Fresh memory is slow to touch, so all pages but the largest fill the same table. */
const sharedTable = new Table(1 << 18);

export function decodeModel({ features, lexicon, first, second }: StoredModel): Model {
  const entries = lexicon.match(/\S+/g) ?? [];
  return {
    width: features.split(' ').length,
    lexicon: new TermWeights(entries.map((entry) => [parseInt(entry.slice(0, 5), 32), Number(entry.slice(5)) / 100])),
    first: decodeForest(first),
    second: decodeForest(second),
  };
}

export const firstFeatures = (survey: Survey, lexicon: Lexicon): Features =>
  combine(pageFeatures(survey), lexiconFeatures(survey, lexicon));

/** For each block, the probability that it is main text. */
export function chancesOf(survey: Survey, { width, lexicon, first, second }: Model): Float64Array {
  const { open, outline } = survey;
  const size = open.length * width;
  const table = size <= sharedTable.values.length ? sharedTable : new Table(size);
  const addFirst = firstFeatures(survey, lexicon);
  const firstChances = floats(outline.blocks.length);
  let firstWidth = 0;
  for (let row = 0; row < open.length; row += 1) {
    table.cursor = row * width;
    addFirst(open[row], table);
    firstWidth = table.cursor - row * width;
    firstChances[open[row]] = predict(first, table.values, row * width);
  }
  const addContext = contextFeatures(survey, firstChances);
  const chances = floats(outline.blocks.length);
  for (let row = 0; row < open.length; row += 1) {
    if (firstChances[open[row]] < LEAST_CHANCE_FOR_SECOND_LOOK) continue;
    table.cursor = row * width + firstWidth;
    addContext(open[row], table);
    chances[open[row]] = predict(second, table.values, row * width);
  }
  return chances;
}
