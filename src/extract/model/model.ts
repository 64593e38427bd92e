import { contextFeatures } from './context-features.js';
import { tabulate } from './features.js';
import { decodeForest, predict, type Forest } from './forest.js';
import { lexiconFeatures, type Lexicon } from './lexicon.js';
import { pageFeatures } from './page-features.js';
import type { Survey } from './survey.js';

/** Two looks at a page: the first judges each block, and the second judges it again among its judged neighbours. */
export interface Model {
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

export function decodeModel({ lexicon, first, second }: StoredModel): Model {
  const entries = lexicon.match(/\S+/g) ?? [];
  return {
    lexicon: new Map(entries.map((entry) => [parseInt(entry.slice(0, 5), 32), Number(entry.slice(5)) / 100])),
    first: decodeForest(first),
    second: decodeForest(second),
  };
}

/** For each block, the probability that it is main text. */
export function chancesOf(survey: Survey, { lexicon, first, second }: Model): Float64Array {
  const tables = [pageFeatures(survey), lexiconFeatures(survey, lexicon)].map((features) =>
    tabulate(features, survey.open),
  );
  const context = contextFeatures(survey, look(survey, first, tables));
  return look(survey, second, [...tables, tabulate(context, survey.open)]);
}

/** Applies a forest to the rows of some tables, side by side. */
export function look({ outline, open }: Survey, forest: Forest, tables: Float32Array[]): Float64Array {
  const chances = new Float64Array(outline.blocks.length);
  const row = new Float32Array(256);
  open.forEach((block, index) => {
    let column = 0;
    for (const table of tables) {
      const width = table.length / open.length;
      for (let i = index * width; i < (index + 1) * width; i += 1) row[column++] = table[i];
    }
    chances[block] = predict(forest, row);
  });
  return chances;
}
