import { cpSync, readFileSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import Database from 'better-sqlite3';
import { describe, expect, onTestFinished, test } from 'vitest';
import { formatAfter, migrate, readMigrations } from '../../src/store/sqlite/migrate.js';
import { openSqliteStore } from '../../src/store/sqlite/sqlite-store.js';
import { inProject, run } from '../support/program.js';
import { temporaryFolder } from '../support/service.js';
import { article } from '../support/texts.js';

const newFile = () => join(temporaryFolder(), 'pages.db');
const filesBeside = (file) =>
  readdirSync(join(file, '..')).map((name) => [name, readFileSync(join(file, '..', name)).toString('hex')]);

async function open(file, options) {
  const store = await openSqliteStore(file, options);
  onTestFinished(() => store.close());
  return store;
}

describe('is refused untouched', () => {
  async function expectRefusal(file, cause) {
    const before = filesBeside(file);
    await expect(openSqliteStore(file)).rejects.toThrow(cause);
    expect(filesBeside(file)).toEqual(before);
  }

  test('a database from a newer release', async () => {
    const file = newFile();
    await (await openSqliteStore(file)).close();
    new Database(file).exec(`PRAGMA user_version = ${formatAfter(readMigrations()) + 1}`).close();
    await expectRefusal(file, /newer release/);
  });

  test.each([1, 11])('one of format %i, from before the first release', async (format) => {
    const file = newFile();
    await (await openSqliteStore(file)).close();
    new Database(file).exec(`PRAGMA user_version = ${format}`).close();
    await expectRefusal(file, new RegExp(`before the first release .*format ${format};`));
  });

  test('one that a newer release left in mid-flight', async () => {
    const [running, file] = [newFile(), newFile()];
    await open(running);
    const db = new Database(running).exec('PRAGMA user_version = 999');
    for (const suffix of ['', '-wal']) cpSync(running + suffix, file + suffix);
    db.close();
    const bytes = () => ['', '-wal'].map((suffix) => readFileSync(file + suffix).toString('hex'));
    const before = bytes();
    await expect(openSqliteStore(file)).rejects.toThrow(/newer release/);
    expect(bytes()).toEqual(before);
  });

  test("another program's database", async () => {
    const file = newFile();
    new Database(file).exec('CREATE TABLE recipes (name)').close();
    await expectRefusal(file, /another program's database/);
  });

  test('a file that is no database', async () => {
    const file = newFile();
    writeFileSync(file, article(1));
    await expectRefusal(file, /is not a SQLite database/);
  });
});

describe('migrations', () => {
  test.each([[[]], [['--config', 'drizzle.postgres.config.ts']]])(
    'leave drizzle-kit generate %j nothing to do',
    async (flags) => {
      const cwd = temporaryFolder();
      cpSync(inProject('migrations'), join(cwd, 'migrations'), { recursive: true });
      for (const name of ['src', 'drizzle.config.ts', 'drizzle.postgres.config.ts'])
        symlinkSync(inProject(name), join(cwd, name));
      const { stdout } = await run(['generate', ...flags], { cwd, script: 'node_modules/drizzle-kit/bin.cjs' });
      expect(stdout).toContain('No schema changes');
    },
  );

  test('store the indexes without row ids', () => {
    const db = new Database(newFile());
    migrate(db, readMigrations());
    expect(db.prepare('SELECT name FROM pragma_table_list WHERE wr ORDER BY name').pluck().all()).toEqual([
      'addresses',
      'backlog',
      'choices',
      'overlaps',
      'pairs',
      'probes',
      'repeats',
      'request_marks',
      'ruled_sentences',
      'rulings',
      'scan_sitemaps',
      'scan_urls',
      'sentences',
      'shingles',
      'signatures',
      'successors',
      'traffic',
    ]);
  });

  test.each([12, 13, 14, 15])('give a new file the schema of the fixture of format %i, then and now', (format) => {
    const [fresh, file] = [new Database(newFile()), newFile()];
    writeFileSync(file, gunzipSync(readFileSync(inProject(`test/fixtures/databases/format-${format}.db.gz`))));
    const fixture = new Database(file);
    // ALTER TABLE lays out the columns that it adds in its own way.
    const schemaOf = (db) => [
      db.pragma('user_version'),
      db
        .prepare('SELECT name, sql FROM sqlite_schema ORDER BY name')
        .all()
        .map(({ name, sql }) => [name, sql?.replace(/\s+/g, '')]),
    ];
    migrate(fresh, readMigrations().slice(0, format - 11));
    expect(schemaOf(fresh)).toEqual(schemaOf(fixture));
    for (const db of [fresh, fixture]) migrate(db, readMigrations());
    expect(schemaOf(fresh)).toEqual(schemaOf(fixture));
  });

  test('run once each, and all or none', () => {
    const db = new Database(newFile());
    const first = ['CREATE TABLE notes (text)', "INSERT INTO notes VALUES ('kept')"];
    const second = ['ALTER TABLE notes ADD seen DEFAULT 0'];
    migrate(db, [first]);
    expect(() => migrate(db, [first, second, ['NONSENSE']])).toThrow(/syntax/);
    expect(db.prepare('SELECT * FROM notes').all()).toEqual([{ text: 'kept' }]);
    migrate(db, [first, second]);
    expect(db.prepare('SELECT * FROM notes').all()).toEqual([{ text: 'kept', seen: 0 }]);
  });
});

describe('transactions', () => {
  test('a write waits for another process to release the lock', async () => {
    const file = newFile();
    const store = await open(file);
    const other = new Database(file).exec('BEGIN IMMEDIATE');
    setTimeout(() => other.exec('COMMIT').close(), 100);
    expect(await store.write((writer) => writer.createCollection('new'))).toMatchObject({ name: 'new' });
    expect(other.open).toBe(false);
  });

  test('every commit is synced to disk', async () => {
    const statements = [];
    await open(newFile(), { trace: (statement) => statements.push(statement) });
    expect(statements.filter((statement) => /synchronous/i.test(statement))).toEqual(['PRAGMA synchronous = FULL']);
    expect(statements).toContain('PRAGMA fullfsync = ON');
  });
});

describe('long credentials leave no trace in the file', () => {
  const credentials = { cookie: 'SECRET'.repeat(2500) };
  const common = { plan: {}, credentials, createdAt: 1 };
  const SCAN = { ...common, id: 'a', status: 'running', runner: 'service', progress: {}, holder: null, heldUntil: 0 };
  const WATCH = { ...common, dailyBudget: 1, state: {}, round: null, dueAt: 1 };
  const addScan = ({ scans }, collection) => scans.create({ ...SCAN, collection, startedAt: 1, finishedAt: null });
  const addWatch = ({ watches }, collection) => watches.save({ ...WATCH, collection });

  test.each([
    ['a scan ends', addScan, ({ scans }, _, scan) => scans.save({ ...scan, credentials: null })],
    ['a scan is deleted', addScan, ({ scans }, _, scan) => scans.deleteSome(scan.key, 10)],
    ["a scan's collection is deleted", addScan, (writer, collection) => writer.deleteCollection(collection)],
    [
      'a watch changes',
      addWatch,
      ({ watches }, collection) => watches.save({ ...WATCH, collection, credentials: null }),
    ],
    ['a watch ends', addWatch, ({ watches }, collection) => watches.delete(collection)],
  ])('once %s', async (_, add, end) => {
    const file = newFile();
    const store = await open(file);
    const { key } = await store.write((writer) => writer.createCollection('staging'));
    const added = await store.write((writer) => add(writer, key));
    await store.write((writer) => end(writer, key, added));
    await store.close();
    expect(readFileSync(file).includes('SECRET')).toBe(false);
  });
});
