import { readFileSync, readdirSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import Database from 'better-sqlite3';
import { describe, expect, test } from 'vitest';
import { closeCatalog } from '../../src/catalog/open.js';
import { openDatabase } from '../../src/cli/connect.js';
import { openSqliteStore } from '../../src/store/sqlite/sqlite-store.js';
import { exportInstallation } from '../../src/transfer/installation/export.js';
import { readInstallation } from '../../src/transfer/read.js';
import { inProject, run } from '../support/program.js';
import { DEFAULT, startService, temporaryFolder } from '../support/service.js';
import { paragraph } from '../support/texts.js';

const BLOCK = 8192;
const PAGES = Array.from({ length: 120 }, (_, i) => ({
  id: `${i} ${'of a long id '.repeat(10)}.`,
  text: paragraph(i, i === 119 ? 9000 : 30),
  lang: 'en',
}));

let sound;

/** The bytes of a database, and what each of its blocks is a part of. */
async function soundFile() {
  if (sound !== undefined) return sound;
  const { file, store, stop } = await startService();
  await store(PAGES);
  await stop();
  const db = new Database(file);
  // So the file ends in the middle of a value, where SQLite sees no structure.
  db.exec(
    "INSERT INTO robots_files (collection, origin, fetched_at, bytes) VALUES (1, 'https://a.example', 1, randomblob(99000))",
  );
  const blocks = db.prepare('SELECT name, pagetype AS type, pageno AS number FROM dbstat ORDER BY name, path').all();
  db.close();
  return (sound = { bytes: readFileSync(file), blocks });
}

function fileOf(bytes) {
  const file = join(temporaryFolder(), 'pages.db');
  writeFileSync(file, bytes);
  return file;
}

const releasedBytes = () => gunzipSync(readFileSync(inProject('test/fixtures/databases/format-12.db.gz')));

const cutBy = async (count) => fileOf((await soundFile()).bytes.subarray(0, -count));

/** Zeroes the end of the second block of that kind, or of the only one. */
async function zeroed(name, type = 'leaf', count = BLOCK) {
  const { bytes, blocks } = await soundFile();
  const [only, { number } = only] = blocks.filter((block) => block.name === name && block.type === type);
  return fileOf(Buffer.from(bytes).fill(0, number * BLOCK - count, number * BLOCK));
}

const recordsIn = (text) => text.trimEnd().split('\n').map(JSON.parse);

test.each([
  ['is cut within a block', () => cutBy(3000)],
  ['has rows zeroed', () => zeroed('pages', 'leaf', 3000)],
  ['has a part of a text zeroed', () => zeroed('contents', 'overflow', 3000)],
  [
    'has a damaged text in an earlier format',
    () => {
      const file = fileOf(releasedBytes());
      new Database(file)
        .exec('UPDATE contents SET text = zeroblob(99) WHERE page = (SELECT max(key) FROM pages)')
        .close();
      return file;
    },
  ],
])('a database that %s does not replace its backup', async (_, damaged) => {
  const cwd = temporaryFolder();
  writeFileSync(join(cwd, 'backup.db'), 'earlier');
  expect(await run(['backup', 'backup.db', '--db', await damaged()], { cwd })).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('pages.db is damaged'),
  });
  expect(readdirSync(cwd).map((name) => readFileSync(join(cwd, name), 'utf8'))).toEqual(['earlier']);
});

test.each([
  [0, 'is empty'],
  [1, 'is empty'],
  [-3000, 'is damaged'],
])('a database that is cut at byte %i is not opened, and not changed', async (end, cause) => {
  const bytes = (await soundFile()).bytes.subarray(0, end);
  const file = fileOf(bytes);
  utimesSync(file, 0, 0);
  await expect(openSqliteStore(file)).rejects.toThrow(`${file} ${cause}`);
  expect(readFileSync(file).equals(bytes)).toBe(true);
});

describe('an export saves each readable page, and names the others', () => {
  function expectAccountedFor(records, mostLost) {
    const saved = records.filter(({ type }) => type === 'page');
    const lost = records.flatMap(({ page, type }) => (type === 'lost' && page) || []);
    expect([...saved.map(({ id }) => id), ...lost].sort()).toEqual(PAGES.map(({ id }) => id).sort());
    expect(saved.filter(({ id, content }) => content !== PAGES[parseInt(id)].text)).toEqual([]);
    expect(lost.length).toBeLessThanOrEqual(mostLost);
    return lost;
  }

  test.each([
    ['contents', () => zeroed('contents'), 20],
    ['a long text', () => zeroed('contents', 'overflow', 3000), 1],
    ['pages', () => zeroed('pages'), 40],
    ['some rows of pages', () => zeroed('pages', 'leaf', 3000), 15],
    ['the index of ids', () => zeroed('pages_by_id'), 0],
    ['collections', () => zeroed('collections'), 0],
    ['the index of collections', () => zeroed('collections_name_unique'), 0],
    ['traffic', () => zeroed('traffic'), 0],
    ['links', () => zeroed('page_references'), 0],
    ['webhooks', () => zeroed('webhooks_by_id'), 0],
    ["the file's end", () => cutBy(16 * BLOCK + 3000), 20],
  ])('with damage to %s', async (_, damaged, mostLost) => {
    const catalog = await openDatabase(await damaged(), { access: 'export' });
    const chunks = [];
    await catalog.store.read(async (reader) => {
      for await (const chunk of exportInstallation(reader)) chunks.push(chunk);
    });
    await closeCatalog(catalog);
    expectAccountedFor(recordsIn(String(Buffer.concat(chunks))), mostLost);
    for await (const { record } of readInstallation(chunks)) expect(record.type).not.toBe('lost');
  });

  test('of an earlier format that the damage keeps from being migrated', async () => {
    const bytes = releasedBytes();
    const db = new Database(fileOf(bytes));
    const number = db.prepare("SELECT pageno FROM dbstat WHERE name = 'pages' AND pagetype = 'leaf'").pluck().get();
    db.close();
    const { code, stdout } = await run([
      'export',
      '--all',
      '--db',
      fileOf(bytes.fill(0, (number - 1) * BLOCK, number * BLOCK)),
    ]);
    const records = recordsIn(stdout);
    const [saved, lost] = [
      records.filter(({ type }) => type === 'page'),
      records.filter(({ type, page }) => type === 'lost' && page),
    ];
    expect([code, saved.length + lost.length, saved.length > lost.length]).toEqual([1, 312, true]);
  });

  test('over HTTP, and its import warns of them', async () => {
    const [damaged, fresh] = [await startService({ file: await zeroed('contents') }), await startService()];
    const file = await damaged.call('GET', `${DEFAULT}/export`);
    const lost = expectAccountedFor(recordsIn(file), 20);
    expect(
      await fresh.call('POST', `${DEFAULT}/import`, file, { 'content-type': 'application/x-ndjson' }),
    ).toMatchObject({
      pages: PAGES.length - lost.length,
      warnings: [expect.stringContaining(`lacks the page "${lost[0]}"`)],
    });
  });

  test('as a command, which replaces no earlier export with it', async () => {
    const [db, cwd] = [await zeroed('pages'), temporaryFolder()];
    const before = readFileSync(db);
    writeFileSync(join(cwd, 'good'), 'earlier');
    const [saved, refused] = await Promise.all(
      ['new', 'good'].map((name) => run(['export', name, '--db', db], { cwd })),
    );
    const lost = expectAccountedFor(recordsIn(readFileSync(join(cwd, 'new'), 'utf8')), 40);
    expect([saved.code, lost.filter((id) => !saved.stderr.includes(`"${id}"`))]).toEqual([1, []]);
    expect(refused).toMatchObject({ code: 3, stderr: expect.stringContaining('good was not replaced') });
    expect([readFileSync(join(cwd, 'good'), 'utf8'), readFileSync(db).equals(before)]).toEqual(['earlier', true]);
  });
});
