import { expect, test } from 'vitest';
import { existingCollection } from '../../src/catalog/collections.js';
import { fetchedDocument } from '../../src/catalog/documents/read-document.js';
import { changePagesFromHere } from '../../src/catalog/ingest/commit.js';
import { prepareInBulk } from '../../src/catalog/ingest/prepare.js';
import { pdfWith } from '../support/documents.js';
import { DEFAULT } from '../support/service.js';
import { paragraph } from '../support/texts.js';
import { SITE, html, storing } from './support.js';

const bytesOf = (text, title) =>
  pdfWith(
    text.map((part) => (typeof part === 'number' ? paragraph(part) : part)),
    { title },
  );
const pdf = (text, title = 'Tides') => ({ documentBase64: bytesOf(text, title).toString('base64') });
const PAGE = { '/guides/all-about-tides/': html([1, 2, 3], { title: 'Tides' }) };
const HEADER = `Link: <${SITE}/guides/all-about-tides/>; rel="canonical"`;
const SHOWN = HEADER.replace(SITE, '');

/** Stores /a.pdf as a scan does. */
async function fetched({ catalog }, headers) {
  const source = await fetchedDocument(bytesOf([1, 2, 3], 'Tides'), headers);
  const url = `${SITE}/a.pdf`;
  const [page] = await prepareInBulk(catalog, 'default', [{ id: url, url, publishedAt: null, views: null, source }]);
  await changePagesFromHere(catalog, 'default', existingCollection, (pages) => pages.store(page));
}

const clusterIn = async ({ call }, collection = DEFAULT) => (await call('GET', `${collection}/clusters`)).items[0];

test.each([
  ['the same text', '/a.pdf', pdf([1, 2, 3]), 'download'],
  ['a cover and a title of its own', '/a.pdf', pdf([paragraph(9, 25), 1, 2, 3], 'Spring brochure'), 'download'],
  ['another site', 'https://other.example/a.pdf', pdf([1, 2, 3]), 'syndication'],
])('a PDF with %s gives way to its page, by a header', async (_, path, file, cause) => {
  const adviser = await storing({ [path]: { ...file, views: 900 }, ...PAGE });
  const findings = await adviser.findings();
  expect(findings).toMatchObject([{ kind: 'duplicate', cause, cure: 'canonical', urls: [...Object.keys(PAGE), path] }]);
  expect(findings[0].advice).toContain(`\`${SHOWN}\` with ${path}`);
  expect((await clusterIn(adviser)).primaryBy).toBe('format');
});

test('no PDF is redirected, even at another spelling or beside a pinned page', async () => {
  const adviser = await storing({
    '/a.pdf': pdf([4, 5]),
    '/A.pdf': pdf([4, 5]),
    '/b.pdf': pdf([1, 2, 3]),
    '/c.pdf': pdf([1, 2, 3]),
    ...PAGE,
  });
  await adviser.changeCluster({ primary: SITE + Object.keys(PAGE)[0] });
  const findings = await adviser.findings('duplicate');
  expect(findings.map(({ cure, advice }) => [cure, /Link: </.test(advice)])).toEqual(
    Array(2).fill(['canonical', true]),
  );
  expect(await adviser.call('GET', `${DEFAULT}/redirects?format=nginx&cures=all`)).not.toContain('pdf');
});

test.each([
  [{ link: [HEADER.slice('Link: '.length)] }, 'canonical'],
  [{ robotsTag: ['noindex'] }, 'noindex'],
])('the headers %j resolve a PDF, also after reindexing and after an import', async (headers, resolver) => {
  const adviser = await storing(PAGE);
  await fetched(adviser, {});
  expect(await adviser.findings('duplicate')).toHaveLength(1);
  await fetched(adviser, headers);
  await adviser.call('PUT', DEFAULT, { settings: { keywordCount: 7 } });
  await adviser.settled();
  expect(await adviser.findings()).toEqual([]);
  const file = await adviser.call('GET', `${DEFAULT}/export`);
  await adviser.call('POST', '/v1/collections/moved/import', file, { 'content-type': 'application/x-ndjson' });
  expect((await clusterIn(adviser, '/v1/collections/moved')).resolvedBy).toEqual([resolver]);
});

test('a PDF is still one, with its title, after reindexing and an import', async () => {
  const adviser = await storing({ '/a.pdf': pdf([1, 2, 3]), ...PAGE });
  const file = await adviser.call('GET', `${DEFAULT}/export`);
  await adviser.call('POST', `${DEFAULT}/import?replace=true`, file, { 'content-type': 'application/x-ndjson' });
  await adviser.call('PUT', DEFAULT, { settings: { excludeSelectors: ['p.note'] } });
  await adviser.settled();
  expect(await adviser.findings()).toMatchObject([{ cause: 'download' }]);
  expect((await adviser.call('GET', `${DEFAULT}/pages/${encodeURIComponent(`${SITE}/a.pdf`)}`)).title).toBe('Tides');
});

test('headers that name two canonicals are a conflict', async () => {
  const adviser = await storing(PAGE);
  await fetched(adviser, { link: ['</a>; rel=canonical, </b>; rel=canonical'] });
  expect(await adviser.findings('canonical-conflict')).toMatchObject([{ conflict: 'several', urls: ['/a.pdf'] }]);
});

test('the faults of web pages are not found in PDFs', async () => {
  const adviser = await storing({
    '/1.pdf': pdf(['The pool is closed for maintenance, and will be back soon.'], 'Down for maintenance'),
    '/2.pdf': pdf(['What to do when the page was not found.'], 'Page not found'),
    '/3.pdf': pdf(['Name, date and time.'], 'Sign in'),
    '/manual.pdf': pdf([1, 2, 3, 4, 5, 6], 'Manual'),
    ...{
      '/one': html([1, 2], { title: 'One' }),
      '/two': html([3, 4], { title: 'Two' }),
      '/three': html([5, 6], { title: 'Three' }),
    },
    '/long.md': { markdown: `# Long\n${paragraph(7)}\n\n    ${'='.repeat(2_200_000)}` },
  });
  expect(await adviser.findings()).toEqual([]);
});
