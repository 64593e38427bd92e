// Prints the figures of docs/internals/figures.md.
import { parseArgs } from 'node:util';
import { fail } from '../accuracy/options.js';
import { analysis, html, text } from './beside-peers.js';
import { busy } from './busy.js';
import { crowds } from './crowds.js';
import { longPages } from './long-pages.js';
import { readPages } from './own-pages.js';
import { missingPeers } from './peers.js';
import { postgres } from './postgres.js';
import { scale } from './scale.js';
import { views } from './views.js';

const PARTS = {
  html: { run: html, needs: ['pages', 'readability', 'python'] },
  analysis: { run: analysis, needs: ['pages'] },
  text: { run: text, needs: ['python'] },
  scale: { run: scale, needs: [] },
  busy: { run: busy, needs: [] },
  crowds: { run: crowds, needs: [] },
  long: { run: longPages, needs: [] },
  views: { run: views, needs: [] },
  postgres: { run: postgres, needs: ['postgres'] },
};

const USAGE = `usage: npm run bench -- [FOLDER | FILE.jsonl] [--python INTERPRETER] [--size 1000000] [--only ${Object.keys(PARTS)}]`;
const LEAST_SIZE = 10_000;

function readOptions() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      python: { type: 'string', default: 'python3' },
      size: { type: 'string', default: '1000000' },
      only: { type: 'string', default: Object.keys(PARTS).join() },
    },
  });
  const [size, parts] = [Number(values.size), values.only.split(',')];
  if (positionals.length > 1) throw new Error('Name one folder or file.');
  if (!Number.isInteger(size) || size < LEAST_SIZE) throw new Error(`--size: a whole number from ${LEAST_SIZE}.`);
  for (const part of parts) if (!Object.hasOwn(PARTS, part)) throw new Error(`--only: there is no part "${part}".`);
  return { size, parts, python: values.python, pages: positionals[0] && readPages(positionals[0]) };
}

const report = ({ work, value, detail }) => console.log(`| ${work} | ${value.toFixed(2)} | ${detail} |`);

let options;
try {
  options = readOptions();
} catch (error) {
  fail(`${error.message}\n${USAGE}`);
}
if (process.platform !== 'linux') fail("The benchmark reads the service's CPU time and memory from Linux's /proc.");

const missing = { ...missingPeers(options.python), ...(!options.pages && { pages: 'name a folder or file of pages' }) };
console.log('| Work | Figure | From |\n|---|---|---|');
for (const part of options.parts) {
  const { run, needs } = PARTS[part];
  const remedies = needs.flatMap((need) => missing[need] ?? []);
  if (remedies.length > 0) console.error(`"${part}" is left out. To have it, ${remedies.join('; ')}.`);
  else await run({ ...options, report, note: console.error });
}
