// Scores the main text of pageprint, Readability and trafilatura. See README.md.
import { join } from 'node:path';
import { foldOf, siteOf } from '../../training/pages.js';
import { readModels } from './folds.js';
import { scoreTexts } from './measures.js';
import { fail, readOptions } from './options.js';
import { loadPythonPeer, loadReadability } from './peers.js';
import { post, withServices } from './service.js';
import { readSets } from './sets.js';
import { printTable } from './table.js';

const options = readOptions();
const models = readModels(options.models);
if (models.length === 1) fail('One model has learned from some of these sites. Give those of a cross-validation.');
const sets = readSets(join(options.data, 'extraction'));

/** A row of the table, for a function from pages of HTML to their texts. */
async function measure(name, extractAll) {
  const scores = [];
  for (const { rows } of sets) scores.push(scoreTexts(rows, await extractAll(rows.map(({ html }) => html))));
  return [name, scores];
}

/** By its HTML, each page's text from the model that has not seen its site. */
async function heldOutTexts(serve) {
  const texts = new Map();
  for (const [fold, model] of models.entries()) {
    const held = sets.flatMap(({ rows }) => rows).filter((row) => foldOf(siteOf(row), models.length) === fold);
    await serve(model, async (call) => {
      for (const { html } of held)
        texts.set(html, JSON.parse(await call('/analyze', post('application/json', JSON.stringify({ html })))).text);
    });
  }
  return texts;
}

const texts = await withServices(heldOutTexts);
const rows = [await measure('pageprint', (pages) => pages.map((html) => texts.get(html)))];
if (options.peers) {
  const [readability, trafilatura] = [loadReadability(), loadPythonPeer(options.python, 'trafilatura')];
  if (readability) rows.push(await measure(readability.name, readability.run));
  if (trafilatura) rows.push(await measure(trafilatura.name, trafilatura.run));
}
printTable('Main text', 'extractor', sets, rows);
