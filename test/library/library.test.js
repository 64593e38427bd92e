import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
// Threads cannot load TypeScript, so this is the built library.
import { ServiceError, analyze, compare, open, paginate } from '../../dist/program/library.js';
import { Client } from '../../src/client/index.js';
import { inProject } from '../support/program.js';
import { newLocation, startService, temporaryFolder } from '../support/service.js';
import { pageOf, startListedSite } from '../support/site.js';
import { ORCHARD, article, paragraph, paragraphs, webPage } from '../support/texts.js';

async function opened(location, settings) {
  const pageprint = await open(location ?? (await newLocation()), settings);
  onTestFinished(() => pageprint.close());
  return pageprint;
}

test('analyze and compare answer as a service does, for a document too', async () => {
  const service = new Client({ url: (await startService()).url });
  const [a, b] = [{ html: webPage(paragraphs(ORCHARD)) }, { markdown: `# Pears\n\n${ORCHARD.slice(1).join('\n\n')}` }];
  expect(await analyze(a, { blocks: true })).toEqual(await service.analyze(a, { blocks: true }));
  expect(await compare(a, b, { threshold: 0.9 })).toEqual(await service.compare(a, b, { threshold: 0.9 }));
});

test('bad input is a ServiceError that names the cause', async () => {
  await expect(analyze({})).rejects.toBeInstanceOf(ServiceError);
  await expect(analyze({ text: 'a' }, { collection: 'blog' })).rejects.toThrow('needs a database');
  await expect(open('https://example.com')).rejects.toThrow('open(): must be the path of a SQLite file');
});

test('pages that are added all at once are all stored, and an answer waits for their reindexing', async () => {
  const pageprint = await opened();
  const page = (id) => ({ id, text: `${paragraph(id >> 1, 40)} Reference ${id}.` });
  await Promise.all(Array.from({ length: 600 }, (_, i) => pageprint.addPage('shop', page(i))));
  const sizes = [];
  for await (const { size } of paginate((cursor) => pageprint.listClusters('shop', { cursor }))) sizes.push(size);
  expect(sizes).toEqual(Array(300).fill(2));
  await pageprint.putCollection('shop', { keywordCount: 3 });
  expect((await pageprint.getPage('shop', 599)).keywords).toHaveLength(3);
});

test('it scans a site, but a private one only if that is allowed', async () => {
  const site = await startListedSite({ '/a': pageOf(1), '/b': pageOf(1) });
  async function scanned(settings) {
    const pageprint = await opened(undefined, settings);
    const { id } = await pageprint.startScan('site', { url: site.sitemap });
    await expect.poll(async () => (await pageprint.getScan('site', id)).finishedAt, { timeout: 60_000 }).not.toBeNull();
    return (await pageprint.listFindings('site')).counts.duplicate;
  }
  expect([await scanned(), site.requests]).toEqual([0, []]);
  expect(await scanned({ allowHost: ['127.0.0.1'] })).toBe(1);
});

test('what was stored is there after close, which refuses further calls', async () => {
  const file = join(temporaryFolder(), 'pages.db');
  const first = await opened(pathToFileURL(file));
  await first.addPage('blog', { id: 'a', text: article(1) });
  await first.close();
  await expect(first.getCollection('blog')).rejects.toMatchObject({ code: 'store_unavailable' });
  expect((await (await opened(file)).check('blog', { text: article(1) })).verdict).toBe('duplicate');
});

test('a program that has used its threads and a document ends by itself', async () => {
  const program = `import { analyze, open } from 'pageprint';
    const pageprint = await open(${JSON.stringify(join(temporaryFolder(), 'pages.db'))});
    const { page } = await pageprint.addPage('books', { text: 'A very long book. '.repeat(150_000) });
    await pageprint.close();
    console.log(page.words, (await analyze({ markdown: '# Two words' })).words);`;
  const args = ['--input-type=module', '--eval', program];
  expect(await promisify(execFile)(process.execPath, args, { cwd: inProject('') })).toEqual({
    stdout: '600000 2\n',
    stderr: '',
  });
});
