// Trains the main-text model, or cross-validates its training by site. Build first, and again after training.
// Usage: node training/train.js DATA_FOLDER [--cross-validate MODELS_FOLDER]
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { format, resolveConfig } from 'prettier';
import { judgeBlocks } from '../dist/core/extract/main-text/main-text.js';
import { decodeModel } from '../dist/core/extract/model/model.js';
import { fitModel } from './fit-model.js';
import { lessonsOf } from './lessons.js';
import { summarise, tally } from './measure.js';
import { foldsOf, readPages } from './pages.js';

const FOLDS = 5;
const TARGET = fileURLToPath(new URL('../src/core/extract/model/trained.ts', import.meta.url));

const HEADER = `// Written by training/train.js. It holds no text of the pages that it learned from, which were labelled by:
// Zyte (article-extraction-benchmark); Murrough Foley (WCXB, CC BY 4.0; model-drafted, then reviewed);
// Adrien Barbaresi and contributors (trafilatura's evaluation set); Gaël Lejeune and others (DAnIEL).
// It also learned from pages of the Python, Apache httpd and PostgreSQL manuals and the Debian Administrator's Handbook.
import type { StoredModel } from './model.js';
`;

function assess(pages, stored) {
  const model = decodeModel(stored);
  return pages.map(({ set, row, measures: { outline } }) => {
    const { reasons } = judgeBlocks(outline, model);
    const kept = outline.blocks.filter((_, index) => reasons[index] === 'content');
    return { set, ...tally(row, kept.map(({ text }) => text).join('\n')) };
  });
}

function report(title, tallies) {
  console.log(title);
  for (const set of new Set(tallies.map((one) => one.set))) {
    const ofSet = tallies.filter((one) => one.set === set);
    const figures = Object.entries(summarise(ofSet)).map(([name, value]) => `${name} ${value.toFixed(3)}`);
    console.log(`  ${set}, ${ofSet.length} pages: ${figures.join(', ')}`);
  }
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { 'cross-validate': { type: 'string' } },
});
if (positionals.length !== 1) {
  console.error('Usage: node training/train.js DATA_FOLDER [--cross-validate MODELS_FOLDER]');
  process.exit(2);
}
const pages = readPages(positionals[0]);
const models = values['cross-validate'];
if (models !== undefined) {
  mkdirSync(models, { recursive: true });
  const tallies = foldsOf(pages, FOLDS).flatMap(({ held, rest }, fold) => {
    const stored = fitModel(lessonsOf(rest));
    writeFileSync(join(models, `fold${fold}.json`), JSON.stringify(stored));
    return assess(held, stored);
  });
  report(`On sites that were held out, in ${FOLDS} folds:`, tallies);
} else {
  const stored = fitModel(lessonsOf(pages));
  const source = `${HEADER}\nexport const TRAINED: StoredModel = ${JSON.stringify(stored)};`;
  writeFileSync(TARGET, await format(source, { ...(await resolveConfig(TARGET)), filepath: TARGET }));
}
