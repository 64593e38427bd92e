import { expect, test } from 'vitest';
import { PASSWORD, SCANNED, pdfWith } from '../../support/documents.js';
import { DEFAULT, startService } from '../../support/service.js';
import { pageOf, startListedSite, startSite } from '../../support/site.js';
import { paragraph } from '../../support/texts.js';

const pdfOf = (seed, options) => pdfWith([paragraph(seed), paragraph(`${seed}b`)], options);
const served = (body, headers) => ({ type: 'application/pdf', body, headers });

test('a PDF that a listed page links to is a page, also after a 304, and its header resolves the cluster', async () => {
  const other = await startSite({});
  const site = await startListedSite(
    { '/tides': pageOf('tides', { links: ['/tides.pdf#page=2', '/unlisted', `${other.origin}/a.pdf`] }) },
    { '/tides.pdf': served(pdfOf('tides')), '/unlisted': pageOf('unlisted') },
  );
  const { scan, call } = await startService();
  const duplicates = async (id) => (await call('GET', `${DEFAULT}/findings?kind=duplicate&scan=${id}`)).items;
  expect((await scan({ url: site.sitemap })).outcomes).toEqual({ '/tides': 'stored', '/tides.pdf': 'stored' });
  const again = await scan({ url: site.sitemap });
  expect([...site.asked('/tides'), ...site.asked('/tides.pdf')].map(({ status }) => status)).toEqual([
    200, 304, 200, 304,
  ]);
  const link = `<${site.origin}/tides>; rel="canonical"`;
  expect(await duplicates(again.id)).toMatchObject([{ cause: 'download', advice: expect.stringContaining(link) }]);

  site.files['/tides.pdf'].headers = { link };
  expect(await duplicates((await scan({ url: site.sitemap })).id)).toEqual([]);
  expect(other.requests).toEqual([]);
});

test('a list of URLs, and an exclusion, leave linked PDFs out', async () => {
  const site = await startListedSite({ '/a': pageOf('a', { links: ['/a.pdf'] }) }, { '/a.pdf': served(pdfOf('a')) });
  const { scan } = await startService();
  await scan({ urls: [`${site.origin}/a`] });
  await scan({ url: site.sitemap, exclude: ['*.pdf$'] });
  expect(site.asked('/a.pdf')).toEqual([]);
});

test('a PDF is known by its content, and one that cannot be read is skipped with the cause', async () => {
  const site = await startListedSite({
    '/download': { type: 'application/octet-stream', body: pdfOf('a') },
    '/scan.pdf': served(SCANNED),
    '/locked.pdf': served(pdfOf('b', { trailer: PASSWORD })),
    '/huge.pdf': served(Buffer.concat([pdfOf('c'), Buffer.alloc(33 * 2 ** 20)])),
  });
  const { status, counts, details } = await (await startService()).scan({ url: site.sitemap });
  expect([status, counts.stored, counts.skipped]).toEqual(['done', 1, 3]);
  expect(details).toEqual({
    '/download': null,
    '/scan.pdf': expect.stringContaining('OCR'),
    '/locked.pdf': expect.stringContaining('password'),
    '/huge.pdf': 'is a PDF of over 32 MB',
  });
});

test('a watch finds a linked PDF', async () => {
  const site = await startListedSite({ '/a': pageOf('a', { links: ['/a.pdf'] }) }, { '/a.pdf': served(pdfOf('a')) });
  const { call, watcher, clusters } = await startService({ now: Date.now });
  await call('PUT', `${DEFAULT}/watch`, { url: site.sitemap });
  await watcher.runDue();
  expect(await clusters()).toEqual([[`${site.origin}/a`, `${site.origin}/a.pdf`]]);
});
