import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { once } from 'node:events';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { diagnose } from '../../src/cli/diagnosis.js';
import { valueOf } from '../support/database.js';
import { hasPostgres } from '../support/postgres.js';
import { run, start } from '../support/program.js';
import { DEFAULT, startService, temporaryFolder } from '../support/service.js';
import { paragraph } from '../support/texts.js';

const PATIENCE = { timeout: 60_000 };
const HEADER = { type: 'header', version: 2, release: '0' };
const COLLECTION = { type: 'collection', name: 'blog', settings: {} };
const STARTS = {
  collection: [{ ...HEADER, format: 'pageprint-export' }, COLLECTION],
  installation: [
    { ...HEADER, format: 'pageprint-installation' },
    { type: 'installation', collections: ['blog'] },
    COLLECTION,
  ],
};

/** An export without its end. A file is read in whole blocks, so a blank line pushes the last pages through. */
function unfinished(kind, count, words) {
  const extracted = {
    title: null,
    summary: '',
    lang: 'en',
    linkShare: 0,
    truncated: false,
    canonical: null,
    noindex: false,
    hreflang: [],
  };
  const page = {
    type: 'page',
    url: null,
    publishedAt: null,
    views: null,
    stated: { format: 'text', lang: 'en' },
    extracted,
    hasHtml: false,
  };
  const pages = Array.from({ length: count }, (_, i) => ({ ...page, id: `p${i}`, content: paragraph(i, words) }));
  return `${[...STARTS[kind], ...pages].map((record) => JSON.stringify(record)).join('\n')}\n${' '.repeat(256 * 1024)}\n`;
}

async function fileWithOnePage() {
  const { file, store, stop } = await startService();
  await store([{ id: 'kept', text: paragraph('kept', 30) }]);
  await stop();
  return file;
}

const pagesIn = (file) => valueOf(file, 'SELECT count(*) FROM pages');

async function stalledImport(kind) {
  const file = await fileWithOnePage();
  const { child, ended } = start(['import', '-', '--db', file], {});
  child.stdin.on('error', () => {}).write(unfinished(kind, 250, 5));
  await expect.poll(() => pagesIn(file), PATIENCE).toBe(251);
  return { file, stop: (signal) => (child.kill(signal), ended) };
}

async function expectNothingLeft(file) {
  expect([await pagesIn(file), await valueOf(file, 'SELECT count(*) FROM collections')]).toEqual([1, 1]);
  if (!hasPostgres) expect(readdirSync(dirname(file)).filter((name) => !/\.db(-wal|-shm)?$/.test(name))).toEqual([]);
}

test.each([
  ['collection', 'SIGTERM'],
  ['installation', 'SIGINT'],
])('the import of a %s deletes what it has stored on %s', async (kind, signal) => {
  const { file, stop } = await stalledImport(kind);
  await stop(signal);
  await expectNothingLeft(file);
});

test('the next start deletes what a killed import has stored', async () => {
  const { file, stop } = await stalledImport('installation');
  await stop('SIGKILL');
  await startService({ file, background: false });
  await expectNothingLeft(file);
});

test('a service spares an import for as long as its process lives', async () => {
  const { file, stop } = await stalledImport('collection');
  const { catalog } = await startService({ file, background: false });
  await catalog.background.finish();
  expect(await pagesIn(file)).toBe(251);
  await stop('SIGKILL');
  await expect.poll(() => catalog.background.finish().then(() => pagesIn(file)), PATIENCE).toBe(1);
});

test.runIf(!hasPostgres && process.platform === 'linux')(
  'an import that fills the disk gives the space back',
  async () => {
    const file = await fileWithOnePage();
    const { size } = statSync(file);
    const [input, under] = [unfinished('collection', 3000, 100), ['prlimit', `--fsize=${size + 2_500_000}`]];
    expect(await run(['import', '-', '--db', file], { input, under })).toMatchObject({
      code: 3,
      stderr: expect.stringContaining('disk may be full'),
    });
    await expectNothingLeft(file);
    expect(statSync(file).size).toBeLessThan(size + 300_000);
    const { call } = await startService({ file });
    expect((await call('POST', `${DEFAULT}/pages`, { id: 'copy', text: paragraph('kept', 30) })).verdict).toBe(
      'duplicate',
    );
    expect((await diagnose(file, () => {})).sound).toBe(true);
  },
);

test.runIf(!hasPostgres)('an import stops while the disk still has room to undo it', async () => {
  const { store } = (await startService()).catalog;
  await store.assertRoom(1000);
  await expect(store.assertRoom(2 ** 50)).rejects.toThrow('is on a disk that is full');
});

test.runIf(!hasPostgres)("a signal leaves no draft of a file, and the next export removes a killed one's", async () => {
  const stalling = createServer((_, response) =>
    response.writeHead(200, { 'content-type': 'application/x-ndjson' }).write('{'),
  );
  await once(stalling.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void stalling.close());
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, 'mine.tmp'), '');
  for (const [signal, left] of [
    ['SIGTERM', 1],
    ['SIGKILL', 2],
  ]) {
    const { child, ended } = start(['export', 'first', '--server', `http://127.0.0.1:${stalling.address().port}`], {
      cwd,
    });
    await expect.poll(() => readdirSync(cwd), PATIENCE).toHaveLength(2);
    child.kill(signal);
    await ended;
    expect(readdirSync(cwd)).toHaveLength(left);
  }
  await run(['export', 'second', '--server', (await startService()).url], { cwd });
  expect(readdirSync(cwd)).toEqual(['mine.tmp', 'second']);
});
