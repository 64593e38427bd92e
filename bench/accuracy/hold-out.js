// Trains one main-text model without any site whose pages or templates are in the duplicate sets. See README.md.
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fitModel } from '../../training/fit-model.js';
import { lessonsOf } from '../../training/lessons.js';
import { readPages } from '../../training/pages.js';
import { templateSites } from './folds.js';
import { fail } from './options.js';
import { readSets } from './sets.js';

const [data, models] = process.argv.slice(2);
if (models === undefined) fail('usage: node bench/accuracy/hold-out.js DATA_DIR MODELS_DIR');
mkdirSync(models, { recursive: true });
if (readdirSync(models).length > 0) fail(`${models} is not empty.`);
const rowsIn = (folder) => readSets(join(data, folder)).flatMap(({ rows }) => rows);
const held = new Set(templateSites(rowsIn('duplicates'), rowsIn('extraction')).values());
const pages = readPages(join(data, 'extraction'));
const rest = pages.filter(({ site }) => !held.has(site));
writeFileSync(join(models, 'fold0.json'), JSON.stringify(fitModel(lessonsOf(rest))));
console.log(`Learned from ${rest.length} of ${pages.length} pages, without ${held.size} sites.`);
