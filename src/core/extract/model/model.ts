import { floats, integers } from '../../text/scratch.js';
import { contextFeatures } from './context-features.js';
import { decodeForest, predictRows, type Forest } from './forest.js';
import { lexiconFeatures, type Lexicon } from './lexicon.js';
import type { PageMeasures } from './measures.js';
import { pageFeatures } from './page-features.js';
import { FeatureTable, combine, type Features } from './row.js';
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
const sharedTable = new FeatureTable(1 << 18);

export function decodeModel({ features, lexicon, first, second }: StoredModel): Model {
  const entries = lexicon.match(/\S+/g) ?? [];
  return {
    width: features.split(' ').length,
    lexicon: new TermWeights(entries.map((entry) => [parseInt(entry.slice(0, 5), 32), Number(entry.slice(5)) / 100])),
    first: decodeForest(first),
    second: decodeForest(second),
  };
}

export const firstFeatures = (measures: PageMeasures, lexicon: Lexicon): Features =>
  combine(pageFeatures(measures), lexiconFeatures(measures, lexicon));

/** For each block, the probability that it is main text. */
export function chancesOf(measures: PageMeasures, { width, lexicon, first, second }: Model): Float64Array {
  const { open, outline } = measures;
  const size = open.length * width;
  const table = size <= sharedTable.values.length ? sharedTable : new FeatureTable(size);
  /** Fills in the features of some rows from a column on, and gives their chances by block. */
  const look = (forest: Forest, features: Features, rows: number[], column: number): Float64Array => {
    const starts = integers(rows.length);
    for (let i = 0; i < rows.length; i += 1) {
      starts[i] = rows[i] * width;
      table.cursor = starts[i] + column;
      features(open[rows[i]], table);
    }
    const predicted = predictRows(forest, table.values, starts);
    const chances = floats(outline.blocks.length);
    for (let i = 0; i < rows.length; i += 1) chances[open[rows[i]]] = predicted[i];
    return chances;
  };
  const all = [...open.keys()];
  const firstChances = look(first, firstFeatures(measures, lexicon), all, 0);
  const firstWidth = table.cursor % width;
  const likely = all.filter((row) => firstChances[open[row]] >= LEAST_CHANCE_FOR_SECOND_LOOK);
  return look(second, contextFeatures(measures, firstChances), likely, firstWidth);
}
