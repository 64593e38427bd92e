// Prints the figures of docs/internals/figures.md.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { gunzipSync } from 'node:zlib';
import { sentencesToEmbed } from '../../dist/catalog/meaning/tools.js';
import { NO_TEMPLATE } from '../../dist/core/template/ranges.js';
import { modelSource } from '../../dist/embed/source.js';
import { fail } from '../accuracy/options.js';
import { withService } from '../performance/service.js';
import { millisecondsOf } from '../performance/timing.js';
import { scale } from './scale.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    python: { type: 'string', default: 'python3' },
    only: { type: 'string', default: 'accuracy,indexing,scale' },
  },
});
if (positionals.length !== 1)
  fail('usage: node bench/meaning/run.js DATA [--python PYTHON] [--only accuracy,indexing,scale]');

const LEAST_COVERAGE = 0.3;
const PAGE_WORDS = 500;
const INDEXED_PAGES = 100;

const read = (name) =>
  gunzipSync(readFileSync(join(positionals[0], 'meaning', `${name}.dev.jsonl.gz`)))
    .toString()
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

const PEERS = fileURLToPath(new URL('peers.py', import.meta.url));
const peers = (part, given) =>
  JSON.parse(
    execFileSync(values.python, [PEERS, part, modelSource().name], { input: JSON.stringify(given), maxBuffer: 1e9 }),
  );

const report = (work, ...figures) => console.log(`| ${work} | ${figures.join(' | ')} |`);
const textsOf = (text) => sentencesToEmbed({ text, ignored: [] }, NO_TEMPLATE).texts;

async function embed(service, pages) {
  await service.send(
    'POST',
    '/pages/batch',
    pages.map((page) => JSON.stringify(page)).join('\n'),
    'application/x-ndjson',
  );
  return millisecondsOf(async () => {
    await service.call('PUT', '', { settings: { meaning: true } });
    while ((await service.call('GET', '')).rederiving !== null) await sleep(50);
  });
}

/** A collection for each kind, as one story is a source in several languages. */
function groupsOf(name) {
  const rows = read(name);
  return [...new Set(rows.flatMap(({ kind }) => kind ?? []))].map((kind) => {
    const suspects = rows.filter((row) => row.role === 'suspect' && row.kind === kind);
    const isSource = ({ id, role }) =>
      role === 'source' && (name === 'translations' || suspects.some(({ source }) => source === id));
    return { suspects, sources: rows.filter(isSource).map(({ id, text }) => ({ id, text })) };
  });
}

/** `scores` has each suspect's sources with their scores. */
function f1At(suspects, scores, least) {
  const found = scores.map((some) => Object.keys(some).filter((id) => some[id] >= least));
  const right = suspects.filter(({ source }, i) => found[i].includes(source)).length;
  return (2 * right) / (found.flat().length + suspects.filter(({ source }) => source).length);
}

async function accuracy() {
  for (const name of ['rewrites', 'translations']) {
    const [groups, ours] = [groupsOf(name), []];
    await withService(async (all) => {
      for (const [i, { sources, suspects }] of groups.entries()) {
        const service = all.in(`set-${i}`);
        await embed(service, sources);
        for (const { text } of suspects) {
          const { matches, rewrites } = await service.call('POST', '/check', { text });
          ours.push(Object.fromEntries([...matches, ...rewrites].map(({ id, coverage }) => [id, coverage])));
        }
      }
    });
    const suspects = groups.flatMap((group) => group.suspects);
    const thresholds = Array.from({ length: 140 }, (_, i) => 0.3 + i / 200);
    report(`${name}, pageprint`, f1At(suspects, ours, LEAST_COVERAGE).toFixed(3));
    for (const [peer, scores] of Object.entries(peers('scores', groups)))
      report(
        `${name}, ${peer}`,
        Math.max(...thresholds.map((least) => f1At(suspects, scores.flat(), least))).toFixed(3),
      );
  }
}

/** Real texts, joined and cut to one length. No two have a sentence in common. */
function realPages() {
  const sentences = new Set(read('rewrites').flatMap(({ text }) => textsOf(text)));
  const pages = [''];
  for (const sentence of sentences) {
    if (pages.at(-1).split(' ').length >= PAGE_WORDS - 10) pages.push('');
    pages[pages.length - 1] += `${sentence} `;
  }
  return pages.slice(0, -1);
}

async function indexing() {
  const [first, ...pages] = realPages()
    .slice(0, INDEXED_PAGES + 1)
    .map((text) => ({ text }));
  const ours = await withService(async (service) => {
    await embed(service.in('warm-up'), [first]);
    return (await embed(service, pages)) / 1000;
  });
  const theirs = peers(
    'seconds',
    pages.flatMap(({ text }) => textsOf(text)),
  );
  const rates = [ours, theirs].map((seconds) => (pages.length / seconds).toFixed(1)).join(' and ');
  report('Embedding, beside sentence-transformers', (theirs / ours).toFixed(2), `${rates} pages a second`);
}

const PARTS = { accuracy, indexing, scale: () => scale(realPages(), textsOf, report) };
for (const part of values.only.split(',')) await PARTS[part]();
