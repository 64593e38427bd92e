// Scores the main text of pageprint, Readability and trafilatura. See README.md.
import { join } from 'node:path';
import { scoreTexts } from './measures.js';
import { readOptions } from './options.js';
import { loadPythonPeer, loadReadability } from './peers.js';
import { post, withService } from './service.js';
import { readSets } from './sets.js';
import { printTable } from './table.js';

const options = readOptions();
const sets = readSets(join(options.data, 'extraction'));

/** A row of the table, for a function from pages of HTML to their texts. */
async function measure(name, extractAll) {
  const scores = [];
  for (const { rows } of sets) scores.push(scoreTexts(rows, await extractAll(rows.map(({ html }) => html))));
  return [name, scores];
}

async function analyzeAll(call, pages) {
  const texts = [];
  for (const html of pages) {
    texts.push(JSON.parse(await call('/analyze', post('application/json', JSON.stringify({ html })))).text);
  }
  return texts;
}

const rows = [await withService((call) => measure('pageprint', (pages) => analyzeAll(call, pages)))];
if (options.peers) {
  const [readability, trafilatura] = [loadReadability(), loadPythonPeer(options.python, 'trafilatura')];
  if (readability) rows.push(await measure(readability.name, readability.run));
  if (trafilatura) rows.push(await measure(trafilatura.name, trafilatura.run));
}
printTable('Main text', 'extractor', sets, rows);
