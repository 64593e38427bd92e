import { chmodSync, readFileSync, readdirSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gunzipSync } from 'node:zlib';
import Database from 'better-sqlite3';
import { describe, expect, test } from 'vitest';
import { inProject, run } from '../support/program.js';
import { DEFAULT, startService, temporaryFolder } from '../support/service.js';
import { paragraph } from '../support/texts.js';

const filesBeside = (file) => readdirSync(dirname(file)).map((name) => join(dirname(file), name));
const modesBeside = (file) => filesBeside(file).map((path) => (statSync(path).mode & 0o777).toString(8));

describe.runIf(process.platform !== 'win32')('only their owner can read', () => {
  test('a database and its side files, new or not', async () => {
    const { file } = await startService();
    expect(modesBeside(file)).toEqual(['600', '600', '600']);
    for (const path of filesBeside(file)) chmodSync(path, 0o644);
    await startService({ file });
    expect(modesBeside(file)).toEqual(['600', '600', '600']);
  });

  test('a new database behind a link', async () => {
    const [link, file] = [temporaryFolder(), temporaryFolder()].map((folder) => join(folder, 'pages.db'));
    symlinkSync(file, link);
    await startService({ file: link });
    expect(modesBeside(file)).toEqual(['600', '600', '600']);
  });

  test('a backup and an export, whatever they replace', async () => {
    const { file, stop } = await startService();
    await stop();
    const commands = ['backup', 'export'].map((name) => [name, join(dirname(file), name), '--db', file]);
    for (const [, target] of commands) writeFileSync(target, 'earlier');
    for (const path of filesBeside(file)) chmodSync(path, 0o644);
    for (const command of commands) expect((await run(command)).code).toBe(0);
    expect(modesBeside(file)).toEqual(['600', '600', '600']);
  });
});

describe('nothing of a page stays readable', () => {
  const pages = Array.from({ length: 40 }, (_, id) => ({
    id,
    title: `SECRET ${id} `.repeat(30),
    text: paragraph(id, 30),
  }));
  const holders = (file) => filesBeside(file).filter((path) => readFileSync(path).includes('SECRET'));

  test.each([
    ['it', pages.map(({ id }) => `${DEFAULT}/pages/${id}`)],
    ['its collection', [DEFAULT]],
  ])('once %s is deleted', async (_, paths) => {
    const { file, store, call } = await startService();
    await store(pages);
    expect(holders(file)).not.toEqual([]);
    for (const path of paths) await call('DELETE', path);
    expect(holders(file)).toEqual([]);
  });

  test('once it is deleted amid short reads that overlap', async () => {
    const { file, store, call, catalog } = await startService();
    await store(pages.slice(0, 1));
    let isReading = true;
    const reads = [7, 11, 13].map(async (ms) => {
      while (isReading) await catalog.store.read((reader) => reader.collection('default').then(() => sleep(ms)));
    });
    await call('DELETE', `${DEFAULT}/pages/0`);
    const left = holders(file);
    isReading = false;
    await Promise.all(reads);
    expect(left).toEqual([]);
  });

  test('once a long read has ended, which deletions do not each wait for', async () => {
    const { file, store, call, catalog } = await startService();
    await store(pages);
    await catalog.store.read(async (reader) => {
      await reader.collection('default');
      const start = performance.now();
      for (const { id } of pages) await call('DELETE', `${DEFAULT}/pages/${id}`);
      expect(performance.now() - start).toBeLessThan(pages.length * 400);
    });
    await expect.poll(() => holders(file), { timeout: 10_000 }).toEqual([]);
  });

  test.each(['runs', 'stops'])('of what SQLite has moved between blocks, if the service %s', async (then) => {
    const { file, store, call, stop } = await startService();
    const ids = Array.from({ length: 300 }, (_, id) => id);
    const titleOf = (id) => `${id % 3 === 0 ? 'Public' : 'SECRET'} `.repeat(1 + (id % 13));
    await store(ids.map((id) => ({ id, title: titleOf(id), text: paragraph(id, 5 + ((id * 7) % 60)) })));
    for (const id of ids) if (id % 3 !== 0) await call('DELETE', `${DEFAULT}/pages/${id}`);
    if (then === 'stops') await stop();
    await expect.poll(() => holders(file), { timeout: 10_000 }).toEqual([]);
  });

  test("in an earlier release's sent events, whether its database is opened or moved", async () => {
    const [file, moved] = [temporaryFolder(), temporaryFolder()].map((folder) => join(folder, 'pages.db'));
    writeFileSync(file, gunzipSync(readFileSync(inProject('test/fixtures/databases/format-12.db.gz'))));
    const { stdout: input } = await run(['export', '--all', '--db', file]);
    expect((await run(['import', '-', '--db', moved], { input })).code).toBe(0);
    await (await startService({ file, background: false })).stop();
    expect([file, moved].filter((path) => readFileSync(path).includes('{"type":"duplicate.found"'))).toEqual([]);
  });

  test('soon after it is replaced', async () => {
    const { file, store } = await startService();
    await store(pages);
    await store(pages.map(({ id }) => ({ id, text: 'Withdrawn' })));
    await expect.poll(() => holders(file), { timeout: 20_000 }).toEqual([]);
  });

  test('that an earlier release had deleted', async () => {
    const { file, stop } = await startService();
    await stop();
    const notes = `CREATE TABLE notes AS SELECT '${'SECRET'.repeat(9000)}'; DROP TABLE notes`;
    new Database(file).exec(`PRAGMA auto_vacuum = NONE; VACUUM; ${notes}`).close();
    expect(holders(file)).toEqual([file]);
    await (await startService({ file })).stop();
    expect(holders(file)).toEqual([]);
  });
});
