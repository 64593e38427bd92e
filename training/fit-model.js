import { contextFeatures } from '../dist/core/extract/model/context-features.js';
import { decodeForest, predict } from '../dist/core/extract/model/forest.js';
import { LEAST_CHANCE_FOR_SECOND_LOOK, firstFeatures } from '../dist/core/extract/model/model.js';
import { FeatureTable } from '../dist/core/extract/model/row.js';
import { fitForest } from './fit-forest.js';
import { fitLexicon } from './fit-lexicon.js';
import { foldsOf } from './pages.js';

// Each tree costs time on every page, and more of them gained next to nothing.
const FIRST = {
  trees: 40,
  leaves: 24,
  rate: 0.25,
  ridge: 8,
  leastHessian: 1,
  columnShare: 0.4,
  sampleSize: 40_000,
};
const SECOND = { ...FIRST, trees: 100, leaves: 40, rate: 0.09, columnShare: 0.3 };

const INNER_FOLDS = 5;

/**
 * Fits the lexicon and both forests. Each part learns from what the part before it says of sites that it has not
 * seen, or it would trust that part more than it deserves.
 */
export function fitModel(pages) {
  const features = featureNames(pages[0].measures);
  const folds = foldsOf(pages, INNER_FOLDS);
  const rows = new Map();
  for (const { held, rest } of folds) {
    const lexicon = fitLexicon(rest);
    for (const page of held) rows.set(page, firstRows(page.measures, lexicon, features.all.length));
  }
  const examplesOf = (some, isWanted = () => true) =>
    some.flatMap((page) =>
      page.labels.flatMap(({ label, weight }, index) => {
        const row = rows.get(page)[index];
        return weight > 0 && isWanted(row) ? [{ row, label, weight: weight * page.weight }] : [];
      }),
    );
  const fitFirst = (some) => fitForest(examplesOf(some), features.first.length, FIRST);
  for (const { held, rest } of folds) {
    const forest = decodeForest(fitFirst(rest));
    for (const page of held) addContext(page.measures, rows.get(page), forest, features.first.length);
  }
  const chanceColumn = features.all.indexOf('chance');
  const likely = examplesOf(pages, (row) => row[chanceColumn] >= LEAST_CHANCE_FOR_SECOND_LOOK);
  const lexicon = [...fitLexicon(pages)].sort(([a], [b]) => a - b);
  return {
    features: features.all.join(' '),
    lexicon: lexicon.map(([term, weight]) => term.toString(32).padStart(5, '0') + Math.round(weight * 100)).join(' '),
    first: fitFirst(pages),
    second: fitForest(likely, features.all.length, SECOND),
  };
}

/** A row for each open block, with room for the features of the second look. */
function firstRows(measures, lexicon, width) {
  const table = new FeatureTable(measures.open.length * width);
  const add = firstFeatures(measures, lexicon);
  return measures.open.map((block, index) => {
    table.cursor = index * width;
    add(block, table);
    return table.values.subarray(index * width, (index + 1) * width);
  });
}

function addContext(measures, rows, forest, firstWidth) {
  const chances = new Float64Array(measures.outline.blocks.length);
  measures.open.forEach((block, index) => (chances[block] = predict(forest, rows[index], 0)));
  const add = contextFeatures(measures, chances);
  const table = new FeatureTable(rows[0].length - firstWidth);
  measures.open.forEach((block, index) => {
    table.cursor = 0;
    add(block, table);
    rows[index].set(table.values, firstWidth);
  });
}

function featureNames(measures) {
  const all = [];
  const recorder = { add: (name) => all.push(name) };
  firstFeatures(measures, new Map())(0, recorder);
  const first = [...all];
  contextFeatures(measures, new Float64Array(measures.outline.blocks.length))(0, recorder);
  return { first, all };
}
