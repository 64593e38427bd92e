import { readFileSync, readdirSync } from 'node:fs';
import { sep } from 'node:path';
import { expect, test } from 'vitest';
import { inProject } from '../support/program.js';
import { DEFAULT, sortedGroups, startService } from '../support/service.js';

const read = (path) => readFileSync(inProject(`corpus/${path}`), 'utf8');
const labels = JSON.parse(read('labels.json'));

async function startWithSite() {
  const service = await startService();
  const files = readdirSync(inProject('corpus/site'), { recursive: true }).filter((file) => file.endsWith('.html'));
  await service.store(files.map((file) => ({ id: file.replaceAll(sep, '/'), html: read(`site/${file}`) })));
  return { ...service, matchesOf: (id) => service.call('GET', `${DEFAULT}/pages/${encodeURIComponent(id)}/matches`) };
}

const idsOf = ({ matches }) => matches.map(({ id }) => id);

test('the sample site has the labelled clusters and no others', async () => {
  const { clusters } = await startWithSite();
  expect(await clusters()).toEqual(sortedGroups(labels.clusters.map(({ pages }) => pages)));
});

test('its stitched, look-alike, thin and foreign pages are judged as labelled', async () => {
  const { matchesOf } = await startWithSite();
  for (const { page, sources } of labels.stitched) {
    const check = await matchesOf(page);
    expect([check.verdict, idsOf(check)]).toEqual(['overlap', expect.arrayContaining(sources)]);
  }
  for (const { pages } of labels.lookAlikes) {
    expect((await matchesOf(pages[0])).matches.find(({ id }) => id === pages[1])?.similarity ?? 0).toBeLessThan(0.3);
  }
  for (const page of labels.thin) expect((await matchesOf(page)).verdict).toBe('thin');
  for (const [page, lang] of Object.entries(labels.languages))
    expect([page, (await matchesOf(page)).page.lang]).toEqual([page, lang]);
});

test.each(labels.drafts)('the draft $file is $verdict', async ({ file, verdict, sources }) => {
  const { call } = await startWithSite();
  const check = await call('POST', `${DEFAULT}/check`, read(`drafts/${file}`), {
    'content-type': file.endsWith('.txt') ? 'text/plain' : 'text/html',
  });
  expect([check.verdict, idsOf(check)]).toEqual([verdict, expect.arrayContaining(sources)]);
});
