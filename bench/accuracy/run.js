// Scores the clusters of every method, of other settings than the defaults, and of MinHash. See README.md.
import { join } from 'node:path';
import { foldOf } from '../../training/pages.js';
import { readModels, templateSites } from './folds.js';
import { scoreClusters, tokensOf } from './measures.js';
import { readOptions } from './options.js';
import { loadPythonPeer, loadReadability } from './peers.js';
import { post, withServices } from './service.js';
import { fromLines, readSets, toLines } from './sets.js';
import { printTable } from './table.js';

const WEIGHTED_METHODS = ['keywordOrderWeighted', 'keywordSetWeighted'];
const METHODS = ['passages', 'segments', 'summary', 'keywordOrder', 'keywordSet', ...WEIGHTED_METHODS];
const THRESHOLDS = [0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];
const DISTANCES = [0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5];

const SWEEPS = [
  ['passages', 'threshold', Array.from({ length: 13 }, (_, i) => (30 + 5 * i) / 100)],
  ['segments', 'minSegments', Array.from({ length: 12 }, (_, i) => i + 1)],
  ...WEIGHTED_METHODS.map((method) => [method, 'maxWeightDistance', DISTANCES]),
];

async function store(call, collection, rows) {
  const body = toLines(rows.map(({ id, url, html }) => ({ id, url, html })));
  const { failed, errors } = JSON.parse(await call(`${collection}/pages/batch`, post('application/x-ndjson', body)));
  if (failed > 0) throw new Error(`${failed} pages were refused, the first with: ${errors[0].detail}`);
}

const collectionOf = (set) => `/collections/${set.name.split('.')[0]}`;

/** Each page is stored by a service whose model has not seen the site of its template. */
async function storeHeldOut(serve, models, sets, labelled) {
  const sites = templateSites(
    sets.flatMap(({ rows }) => rows),
    labelled,
  );
  for (const [fold, model] of models.entries()) {
    await serve(model, async (call) => {
      for (const set of sets) {
        const held = set.rows.filter((row) => foldOf(sites.get(row), models.length) === fold);
        if (held.length > 0) await store(call, collectionOf(set), held);
      }
    });
  }
}

async function reportPageprint(call, sets) {
  async function report(title, heading, values, queryOf) {
    const rows = [];
    for (const value of values) {
      const query = new URLSearchParams({ format: 'ndjson', ...queryOf(value) });
      const scores = [];
      for (const set of sets) {
        const members = fromLines(await call(`${collectionOf(set)}/clusters?${query}`));
        scores.push(scoreClusters(set.rows, new Map(members.map(({ id, cluster }) => [id, cluster]))));
      }
      rows.push([value, scores]);
    }
    printTable(title, heading, sets, rows);
  }

  const { threshold, minSegments, maxWeightDistance } = JSON.parse(await call(collectionOf(sets[0]))).settings;
  const defaults = `threshold ${threshold}, minSegments ${minSegments}, maxWeightDistance ${maxWeightDistance}`;
  await report(`The methods at their defaults: ${defaults}`, 'method', METHODS, (method) => ({ method }));
  for (const [method, setting, values] of SWEEPS) {
    await report(`${method} by ${setting}`, setting, values, (value) => ({ method, [setting]: value }));
  }
}

async function reportMinHash(python, sets) {
  const [readability, datasketch] = [loadReadability(), loadPythonPeer(python, 'datasketch')];
  if (readability === undefined || datasketch === undefined) return;
  const scoresOfSets = [];
  for (const { rows } of sets) {
    const texts = await readability.run(rows.map(({ html }) => html));
    const words = texts.map((text) => tokensOf(text.toLowerCase()));
    const score = (components) => scoreClusters(rows, new Map(rows.map(({ id }, i) => [id, components[i]])));
    scoresOfSets.push(datasketch.run(words, THRESHOLDS.map(String)).map(score));
  }
  const rows = THRESHOLDS.map((threshold, i) => [threshold, scoresOfSets.map((scores) => scores[i])]);
  printTable(`MinHash LSH: ${datasketch.name} on the text of ${readability.name}`, 'threshold', sets, rows);
}

const options = readOptions();
const sets = readSets(join(options.data, 'duplicates'));
const models = readModels(options.models);
const labelled = readSets(join(options.data, 'extraction')).flatMap(({ rows }) => rows);
await withServices(async (serve) => {
  await storeHeldOut(serve, models, sets, labelled);
  await serve(models[0], (call) => reportPageprint(call, sets));
});
if (options.peers) await reportMinHash(options.python, sets);
