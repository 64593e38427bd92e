import {
  closeSync,
  copyFileSync,
  existsSync,
  openSync,
  readFileSync,
  readdirSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { describe, expect, test } from 'vitest';
import { diagnose } from '../../src/cli/diagnosis.js';
import { migrate, readMigrations } from '../../src/store/sqlite/migrate.js';
import { run } from '../support/program.js';
import { DEFAULT, startService, temporaryFolder } from '../support/service.js';
import { article, paragraph } from '../support/texts.js';

const PAGES = [
  { id: 'a', html: `<p>${article(1, 2)}` },
  { id: 'b', text: article(1, 2) },
  { id: 'c', text: article(3) },
];

const examined = (file) => diagnose(file, () => {});

describe('backup', () => {
  test('is of one moment while the service writes', async () => {
    const { file, store } = await startService();
    const copy = join(temporaryFolder(), 'copy.db');
    const twins = (i) => ['x', 'y'].map((side) => ({ id: `${side}${i}`, text: paragraph(i, 30), lang: 'en' }));
    await store(twins(0));
    let result;
    void run(['backup', copy, '--db', file, '--json']).then((ended) => (result = ended));
    for (let i = 1; result === undefined; i += 1) await store(twins(i % 100));
    expect([result.code, JSON.parse(result.stdout).bytes]).toEqual([0, readFileSync(copy).length]);
    expect(readdirSync(join(copy, '..'))).toEqual(['copy.db']);
    expect((await examined(copy)).sound).toBe(true);
    const restored = await startService({ file: copy });
    expect((await restored.clusters()).length * 2).toBe((await restored.call('GET', DEFAULT)).pages);
  });

  test('replaces no database that is in use', async () => {
    const [one, other] = [await startService(), await startService()];
    const results = await Promise.all([one, other].map(({ file }) => run(['backup', file, '--db', one.file])));
    expect(results).toMatchObject([
      { code: 2, stderr: expect.stringContaining('it is the database itself') },
      { code: 2, stderr: expect.stringContaining('is in use') },
    ]);
  });
});

test('a collection goes from a service to a file and into a new database, under its own name', async () => {
  const { url, store } = await startService();
  await store(PAGES, '/v1/collections/blog');
  const cwd = temporaryFolder();
  expect((await run(['export', 'blog.ndjson.gz', '-c', 'blog', '--server', url], { cwd })).code).toBe(0);
  const file = readFileSync(join(cwd, 'blog.ndjson.gz'));

  expect(await run(['export', 'blog.ndjson.gz', '-c', 'typo', '--server', url], { cwd })).toMatchObject({ code: 2 });
  expect(await run(['import', '-'], { cwd, input: JSON.stringify(PAGES[1]) })).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/standard input: The file does not start/),
  });
  expect([readdirSync(cwd), readFileSync(join(cwd, 'blog.ndjson.gz'))]).toEqual([['blog.ndjson.gz'], file]);

  expect(await run(['import', '-'], { cwd, input: file })).toMatchObject({
    code: 0,
    stdout: 'Imported into "blog": 3 pages.\n',
  });
  const { clusters } = await startService({ file: join(cwd, 'pageprint.db') });
  expect(await clusters('', '/v1/collections/blog')).toEqual([['a', 'b']]);
});

describe('doctor', () => {
  test('takes no chance collision in the index for damage', async () => {
    const { file, store } = await startService();
    // The MD5s of these two texts have the same key in the index.
    const [hidden, common] = [2565314, 8728403].map((number) => `order number ${number} has shipped`);
    await store([hidden, common, common].map((text, id) => ({ id, text })));
    expect(await examined(file)).toMatchObject({ sound: true });
  });

  async function soundFile() {
    const { file, store, stop } = await startService();
    const crowd = Array.from({ length: 70 }, (_, i) => ({ id: `crowd${i}`, text: paragraph('crowd', 30) }));
    const many = Array.from({ length: 200 }, (_, i) => ({
      id: `many${i}`,
      text: paragraph(`many${i}`, 20),
      lang: 'en',
    }));
    await store([...PAGES, ...crowd, ...many]);
    await store([{ id: 'elsewhere', text: article(4) }], '/v1/collections/other');
    await stop();
    return file;
  }

  function damaged(sound, statement) {
    const file = join(temporaryFolder(), 'damaged.db');
    copyFileSync(sound, file);
    new Database(file).exec(statement).close();
    return file;
  }

  const key = (id) => `(SELECT key FROM pages WHERE id = '${id}')`;

  test('names each kind of damage that SQLite does not see', async () => {
    const sound = await soundFile();
    expect(await examined(sound)).toMatchObject({ sound: true, notes: [] });
    for (const [statement, kind, id] of [
      [`UPDATE contents SET text = x'ffff' WHERE page = ${key('c')}`, 'unreadable', 'c'],
      [`UPDATE contents SET html = x'ffff' WHERE page = ${key('a')}`, 'unreadable', 'a'],
      [`DELETE FROM contents WHERE page = ${key('b')}`, 'unreadable', 'b'],
      [
        `UPDATE contents SET text = (SELECT text FROM contents WHERE page = ${key('b')}) WHERE page = ${key('c')}`,
        'altered',
        'c',
      ],
      ['UPDATE posting_blocks SET bytes = zeroblob(length(bytes))', 'unindexed'],
      [`DELETE FROM posting_log WHERE page = ${key('many199')}`, 'unindexed', 'many199'],
      [`DELETE FROM shingles WHERE page = ${key('crowd9')}`, 'unindexed', 'crowd9'],
      [`DELETE FROM signatures WHERE page = ${key('b')}`, 'unindexed', 'b'],
      [`DELETE FROM pairs WHERE low = ${key('a')}`, 'unpaired', 'a'],
      [`UPDATE pairs SET high = ${key('c')} WHERE low = ${key('a')}`, 'misscored', 'a'],
      [`UPDATE pairs SET high = ${key('elsewhere')} WHERE low = ${key('a')}`, 'dangling', 'a'],
      ['UPDATE collections SET pages = pages + 1', 'miscounted'],
    ]) {
      const { sound: isSound, collections } = await examined(damaged(sound, statement));
      const fault = collections[0].faults.find((one) => one.kind === kind);
      expect([statement, isSound, fault?.examples]).toEqual([statement, false, expect.arrayContaining(id ? [id] : [])]);
    }
    expect((await examined(damaged(sound, "DELETE FROM pages WHERE id = 'c'"))).faults).toEqual([
      'Rows of contents refer to pages that are not there (1).',
    ]);
  });

  test('exits with 0 if it is sound, 1 if it is damaged, and 3 if it cannot tell', async () => {
    const sound = await soundFile();
    const [overwritten, cut] = [damaged(sound, ''), damaged(sound, '')];
    const descriptor = openSync(overwritten, 'r+');
    writeSync(descriptor, Buffer.alloc(40_000, 0xa5), 0, 40_000, readFileSync(sound).length - 80_000);
    closeSync(descriptor);
    writeFileSync(cut, readFileSync(sound).subarray(0, 100_000));
    const before = readFileSync(sound);
    const files = [sound, overwritten, damaged(sound, 'PRAGMA user_version = 999')];
    expect(await Promise.all(files.map((file) => run(['doctor', '--db', file])))).toMatchObject([
      { code: 0, stdout: expect.stringMatching(/"default": 273 pages\n.*\nNo damage was found/) },
      { code: 1, stdout: expect.stringMatching(/SQLite: .*The database is damaged/s) },
      { code: 3, stderr: expect.stringContaining('newer release') },
    ]);
    expect([readFileSync(sound).equals(before), existsSync(`${sound}-wal`)]).toEqual([true, false]);
    expect((await examined(cut)).sound).toBe(false);
  });

  test('does not upgrade an earlier format', async () => {
    const file = join(temporaryFolder(), 'old.db');
    const db = new Database(file);
    migrate(db, readMigrations().slice(0, 1));
    expect(await examined(file)).toMatchObject({ sound: true, format: 12, notes: [expect.stringMatching(/upgrade/)] });
    expect(db.pragma('user_version', { simple: true })).toBe(12);
    db.close();
  });
});
