import { contextFeatures } from '../dist/extract/model/context-features.js';
import { tabulate } from '../dist/extract/model/features.js';
import { decodeForest } from '../dist/extract/model/forest.js';
import { lexiconFeatures } from '../dist/extract/model/lexicon.js';
import { look } from '../dist/extract/model/model.js';
import { pageFeatures } from '../dist/extract/model/page-features.js';
import { fitForest } from './fit-forest.js';
import { fitLexicon } from './fit-lexicon.js';
import { foldsOf } from './pages.js';

export const FIRST = {
  trees: 100,
  leaves: 24,
  rate: 0.12,
  ridge: 3,
  leastHessian: 1,
  columnShare: 0.3,
  sampleSize: 12_000,
  seed: 1,
};
export const SECOND = { ...FIRST, trees: 100, rate: 0.08, seed: 2 };
const INNER_FOLDS = 4;

/**
 * Fits the lexicon and both forests. Each part learns from what the part before it says of sites that it has not
 * seen, or it would trust that part more than it deserves.
 */
export function fitModel(allPages) {
  const pages = allPages.filter(({ labels }) => labels.some(({ weight }) => weight > 0));
  const tables = new Map(pages.map((page) => [page, [page.table]]));
  const addColumns = (page, features) => tables.get(page).push(tabulate(features, page.survey.open));
  const folds = foldsOf(pages, INNER_FOLDS);
  for (const { held, rest } of folds) {
    const lexicon = fitLexicon(rest);
    for (const page of held) addColumns(page, lexiconFeatures(page.survey, lexicon));
  }
  const examples = new Map(pages.map((page) => [page, examplesOf(page, tables.get(page))]));
  const fitFirst = (some) =>
    fitForest(
      some.flatMap((page) => examples.get(page)),
      FIRST,
    );
  for (const { held, rest } of folds) {
    const forest = decodeForest(fitFirst(rest));
    for (const page of held)
      addColumns(page, contextFeatures(page.survey, look(page.survey, forest, tables.get(page))));
  }
  const lexicon = [...fitLexicon(pages)].sort(([a], [b]) => a - b);
  return {
    features: featureNames(pages[0].survey).join(' '),
    lexicon: lexicon.map(([term, weight]) => term.toString(32).padStart(5, '0') + Math.round(weight * 100)).join(' '),
    first: fitFirst(pages),
    second: fitForest(
      pages.flatMap((page) => examplesOf(page, tables.get(page))),
      SECOND,
    ),
  };
}

function examplesOf({ labels }, tables) {
  const widths = tables.map((table) => table.length / labels.length);
  const width = widths.reduce((sum, part) => sum + part);
  const rows = new Float32Array(labels.length * width);
  return labels.flatMap(({ label, weight }, index) => {
    if (weight === 0) return [];
    const row = rows.subarray(index * width, (index + 1) * width);
    let column = 0;
    tables.forEach((table, part) => {
      row.set(table.subarray(index * widths[part], (index + 1) * widths[part]), column);
      column += widths[part];
    });
    return [{ row, label, weight }];
  });
}

function featureNames(survey) {
  const chances = new Float64Array(survey.outline.blocks.length);
  return [pageFeatures(survey), lexiconFeatures(survey, new Map()), contextFeatures(survey, chances)].flatMap(
    Object.keys,
  );
}
