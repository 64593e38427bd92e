import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { SCANNED, docxWith, markdownWith, pdfWith } from '../support/documents.js';
import { DEFAULT, startService } from '../support/service.js';
import { pageOf, startListedSite } from '../support/site.js';
import { ORCHARD } from '../support/texts.js';
import { attributesOf, visitorOf } from '../support/visitor.js';
import { workbookOf, zipOf } from '../traffic/downloads.js';
import { SITE, logOf, serviceWith } from '../traffic/support.js';

const PNG = Buffer.concat([Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex'), Buffer.alloc(300_000, 1)]);

describe('a draft', () => {
  const TEXT = `Crème brûlée à côté. ${ORCHARD.join(' ')}`;

  async function check(fields) {
    const { url, store } = await startService();
    await store([{ id: 'source', title: 'The source', text: TEXT }]);
    return visitorOf(url).post('/c/default/check', 'check', fields);
  }

  test.each([
    ['UTF-8', 'a.txt', Buffer.from(TEXT), 'plain text'],
    ['UTF-16LE', 'a.txt', Buffer.from(`\ufeff${TEXT}`, 'utf16le'), 'plain text'],
    ['UTF-16BE', 'draft', Buffer.from(`\ufeff<p>${TEXT}</p>`, 'utf16le').swap16(), 'HTML'],
    ['windows-1252', 'a.txt', Buffer.from(TEXT, 'latin1'), 'plain text'],
    ['windows-1252', 'A.HTM', Buffer.from(`<meta charset="windows-1252"><p>${TEXT}</p>`, 'latin1'), 'HTML'],
    ['UTF-8', 'a.md', markdownWith([TEXT]), 'Markdown'],
    ['PDF', 'download', pdfWith([TEXT]), 'a document'],
    ['Word', 'a.docx', docxWith([TEXT]), 'a document'],
  ])('in %s, named %s, is read in place of the pasted text', async (_, name, bytes, format) => {
    const { status, text } = await check({ text: 'Pasted.', file: new File([bytes], name) });
    expect(status).toBe(200);
    expect(text).toMatch(new RegExp(`\\D0% original.*read as ${format}.*Crème brûlée à côté.*The source`));
  });

  test('that is a scan is refused, and one that has text can be edited as that', async () => {
    const [scan, word] = [SCANNED, docxWith([TEXT])].map((bytes) => ({ file: new File([bytes], 'a') }));
    expect(await check(scan)).toMatchObject({ status: 422, text: expect.stringContaining('The PDF has no text') });
    expect((await check(word)).html).toMatch(/<textarea[^>]*>\s*Crème brûlée/);
  });

  test('is compared with another, each from its own file', async () => {
    const { url } = await startService();
    const files = { fileA: new File([pdfWith([TEXT])], 'a.pdf'), fileB: new File([docxWith(ORCHARD)], 'b.docx') };
    const { html } = await visitorOf(url).post('/c/default/compare', 'texts', files);
    expect(html).toMatch(/<textarea[^>]*>\s*Crème brûlée.*<textarea[^>]*>\s*The orchard/s);
  });

  test('that is pasted is read when no file was chosen', async () => {
    expect((await check({ text: TEXT, file: new File([], '') })).text).toMatch(/\D0% original/);
  });

  test.each([
    ['empty', ''],
    ['empty', '\ufeff \r\n'],
    ['binary', PNG],
  ])('in a file that is %s is refused, and the pasted text is kept', async (cause, bytes) => {
    const { status, text } = await check({ text: 'Pasted before.', file: new File([bytes], 'a.txt') });
    expect([status, text.includes(`is ${cause}`), text.includes('Pasted before.')]).toEqual([422, true, true]);
  });
});

describe('traffic', () => {
  const LOG = logOf([{ path: '/a' }, { path: '/a', second: 1 }]);

  async function setUp(urls = ['/a']) {
    const service = await serviceWith(urls);
    return { ...service, send: (fields) => visitorOf(service.url).post('/c/default/traffic', 'import', fields) };
  }

  test('is imported from several files at once, and counts once', async () => {
    const { send, stored } = await setUp();
    const file = [
      new File([`Page,Clicks,Impressions\n${SITE}/a,3,40`], 'Pages.csv'),
      new File([gzipSync(LOG)], 'log.gz'),
    ];
    for (let time = 0; time < 2; time += 1) {
      expect((await send({ file })).text).toMatch(/Pages\.csv is imported.*log\.gz is imported/);
      expect(await stored('clicks', 'views')).toEqual({ '/a': [3, 2] });
    }
  });

  test("is imported from Search Console's ZIP and workbook", async () => {
    const { send, stored } = await setUp(['/a', '/b']);
    const tablesFor = (path) => ({
      Seiten: [
        ['Seite', 'Klicks', 'Impressionen'],
        [SITE + path, 3, 40],
      ],
    });
    await send({
      file: [new File([zipOf(tablesFor('/a'))], 'a.zip'), new File([workbookOf(tablesFor('/b'))], 'b.xlsx')],
    });
    expect(await stored('clicks')).toEqual({ '/a': [3], '/b': [3] });
  });

  test('goes to the site that the form names', async () => {
    const { send, stored } = await setUp(['/a', 'https://shop.example/a']);
    await send({ site: ' shop.example ', file: new File([LOG], 'access.log') });
    expect(await stored('views')).toEqual({ 'https://shop.example/a': [2] });
  });

  test('is imported from a file that follows a refused one', async () => {
    const { send, stored } = await setUp();
    const { status, text } = await send({ file: [new File([PNG], 'photo.png'), new File([LOG], 'access.log')] });
    expect(text).toMatch(/photo\.png was not imported.*access\.log is imported/);
    expect([status, await stored('views')]).toEqual([200, { '/a': [2] }]);
  });

  test.each([
    [/choose a file/i, new File([], '')],
    [/photo\.png was not imported/, new File([PNG], 'photo.png')],
  ])('is refused with %s', async (cause, file) => {
    expect(await (await setUp()).send({ file })).toMatchObject({ status: 422, text: expect.stringMatching(cause) });
  });
});

describe('the exports view', () => {
  async function setUp() {
    const site = await startListedSite({
      ...{ '/a': pageOf('a'), '/a/': pageOf('a'), '/c': pageOf('c'), '/c?print=1': pageOf('c') },
      ...{ '/b': pageOf('b'), '/b2': pageOf('b', { head: '<link rel="canonical" href="/b">' }) },
      '/half': pageOf('a').replace(/<\/p><p>.*<\/p>/, '</p>'),
    });
    const service = await startService();
    const { id } = await service.scan({ url: site.sitemap });
    await service.settled();
    return { ...service, scanId: id, visitor: visitorOf(service.url) };
  }

  test.each(['', 'threshold=0.9'])('offers files that are the API’s exports under the rule "%s"', async (rule) => {
    const { url, visitor, scanId } = await setUp();
    const routes = [
      ...[
        `findings?${rule}`,
        `clusters?${rule}`,
        `clusters?${rule}&resolved=false`,
        'urls?',
        `scans/${scanId}/urls?`,
      ].flatMap((route) => [`${route}&format=csv`, `${route}&format=ndjson`]),
      ...['', '&cures=all'].flatMap((cures) =>
        ['nginx', 'apache', 'netlify', 'cloudflare', 'wordpress'].map((format) => `redirects?format=${format}${cures}`),
      ),
    ];
    const view = `${url}/c/default/exports?${rule}`;
    const hrefs = attributesOf((await visitor.get(view)).html, 'href').filter((href) => href.includes('/exports/'));
    const [report, ...files] = await Promise.all(hrefs.map((href) => visitor.get(new URL(href, view))));
    const exports = await Promise.all(routes.map((route) => visitor.get(`${DEFAULT}/${route}`)));
    expect(files.map(({ html }) => html)).toEqual(exports.map(({ html }) => html));
    expect(report.text).toMatch(
      new RegExp(`Duplicate content on default.*duplicates if ${rule ? 90 : 60}%.*Comparisons`),
    );
    for (const { status, headers } of [report, ...files])
      expect([status, headers.get('content-disposition')]).toEqual([
        200,
        expect.stringMatching(/^attachment; filename="[\w.-]+"$/),
      ]);
  });

  test.each([
    ['clusters.pdf', 404],
    ['constructor.csv', 404],
    ['clusters', 404],
    ['scan.csv?scan=none', 404],
    ['findings.csv?kind=slow', 422],
  ])('refuses %s', async (file, expected) => {
    const { status, headers } = await visitorOf((await startService()).url).get(`/c/default/exports/${file}`);
    expect([status, headers.has('content-disposition')]).toEqual([expected, false]);
  });
});
