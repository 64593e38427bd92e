import { readFileSync, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { FINDING_KINDS } from '../../src/contract/findings.js';
import { inProject } from '../support/program.js';
import { DEFAULT } from '../support/service.js';
import { startSite } from '../support/site.js';
import { SITE, startAdviser } from './support.js';

const read = (path) => readFileSync(inProject(`corpus/${path}`), 'utf8');
const filesIn = (folder) =>
  readdirSync(inProject(`corpus/${folder}`), { recursive: true }).filter((name) => /\.\w+$/.test(name));

const labels = JSON.parse(read('findings/labels.json'));

async function serveCorpus() {
  const files = {};
  const site = await startSite(files);
  for (const name of filesIn('findings/site')) {
    const text = read(`findings/site/${name}`).replaceAll(labels.origin, site.origin);
    const missing = (labels.paddedToBytes[`/${name}`] ?? 0) - Buffer.byteLength(`${text}<!---->`);
    const body = missing > 0 ? `${text}<!--${' '.repeat(missing)}-->` : text;
    files[`/${name.replace('index.html', '')}`] = { type: name.endsWith('.html') ? 'text/html' : 'text/plain', body };
  }
  return site;
}

test('the bicycle shop raises each kind of finding, and its near misses raise none', async () => {
  const site = await serveCorpus();
  const adviser = await startAdviser(site.origin);
  const { outcomes } = await adviser.scan({ url: `${site.origin}/` });
  await adviser.settled();
  await adviser.call('POST', `${DEFAULT}/traffic`, read('findings/access.log'), { 'content-type': 'text/plain' });
  const { items, notes } = await adviser.report();

  const comparable = (findings) =>
    findings
      .map(({ why: _why, urls, ...rest }) => ({ ...rest, urls: urls.toSorted() }))
      .sort((a, b) => `${a.kind} ${a.urls}`.localeCompare(`${b.kind} ${b.urls}`));
  expect(comparable(items)).toMatchObject(comparable(labels.findings));
  expect(notes).toEqual([]);
  for (const { kind, urls } of labels.findings.filter((label) => !label.kind.startsWith('duplicate-')))
    expect(items.filter((item) => item.kind === kind).map((item) => item.urls[0])).toContain(urls[0]);

  // Competing pages need a model, and have their own tests.
  const kinds = FINDING_KINDS.filter((kind) => kind !== 'competing');
  for (const labelled of [labels.findings, labels.nearMisses])
    expect(new Set(labelled.map(({ kind }) => kind))).toEqual(new Set(kinds));
  for (const { kind, url } of labels.nearMisses) {
    expect([url, outcomes[url]]).toEqual([url, 'stored']);
    expect(items.filter((item) => item.kind === kind && item.urls.includes(url))).toEqual([]);
  }
});

test('the gardening magazine has one stitched page, and its sources are named', async () => {
  const adviser = await startAdviser();
  const pages = filesIn('site').filter((name) => name.endsWith('.html'));
  await adviser.put(Object.fromEntries(pages.map((name) => [`${SITE}/${name}`, read(`site/${name}`)])));
  const found = (await adviser.urls('stitched')).map((urls) => urls.map((url) => url.slice(1)));
  expect(found.map(([page, ...sources]) => ({ page, sources: sources.sort() }))).toEqual(
    JSON.parse(read('labels.json')).stitched.map(({ page, sources }) => ({ page, sources: sources.sort() })),
  );
});
