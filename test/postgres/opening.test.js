import { describe, expect, onTestFinished, test } from 'vitest';
import { readMigrations } from '../../src/store/postgres/migrate.js';
import { openPostgresStore } from '../../src/store/postgres/postgres-store.js';
import { open, times } from '../store/support.js';
import { query } from '../support/postgres-server.js';
import { newDatabase } from '../support/postgres.js';
import { run } from '../support/program.js';
import { article } from '../support/texts.js';

const MIGRATIONS = readMigrations();
const LATER = [...MIGRATIONS, ['ALTER TABLE collections ADD COLUMN later integer']];

const tablesIn = async (url) =>
  (await query(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'pageprint'")).map(
    ({ tablename }) => tablename,
  );

describe('migrations', () => {
  test('run once, however many replicas start together', async () => {
    const url = await newDatabase();
    for (const migrations of [MIGRATIONS, LATER]) {
      await Promise.all(times(8, () => open(url, { migrations })));
      expect(await query(url, 'SELECT format FROM pageprint.pageprint_format')).toEqual([
        { format: migrations.length },
      ]);
    }
  });

  test("are not cut short by the user's or the database's statement_timeout", async () => {
    const url = await newDatabase();
    await query(url, `ALTER DATABASE ${new URL(url).pathname.slice(1)} SET statement_timeout = '10min'`);
    const noting = ["CREATE TABLE noted AS SELECT current_setting('statement_timeout') AS timeout"];
    await open(url, { migrations: [...MIGRATIONS, noting] });
    expect(await query(url, 'SELECT timeout FROM pageprint.noted')).toEqual([{ timeout: '0' }]);
  });

  test('run all or not at all', async () => {
    const { store, file, create } = await open();
    await create('kept');
    await expect(open(file, { migrations: [...LATER, ['SELECT 1 / 0']] })).rejects.toThrow('division by zero');
    await expect(query(file, 'SELECT later FROM pageprint.collections')).rejects.toThrow('does not exist');
    await create('added');
    expect(await store.read((reader) => reader.collections('', 9))).toMatchObject([
      { name: 'added' },
      { name: 'kept' },
    ]);
  });

  test("of a newer release stop an older replica's writes, and its next start", async () => {
    const { file, create } = await open();
    await open(file, { migrations: LATER });
    const refusal = { code: 'store_unavailable', message: expect.stringContaining('a newer release') };
    await expect(create('new')).rejects.toMatchObject(refusal);
    await expect(open(file)).rejects.toMatchObject(refusal);
  });
});

describe('a database', () => {
  test("may hold another program's tables, but not in pageprint's schema", async () => {
    const url = await newDatabase();
    await query(
      url,
      "CREATE TABLE pages AS SELECT 'theirs' AS id; CREATE SCHEMA pageprint; CREATE TABLE pageprint.notes ()",
    );
    await expect(open(url)).rejects.toThrow('has another program\'s tables in the schema "pageprint"');
    expect(await tablesIn(url)).toEqual(['notes']);
    await query(url, 'DROP TABLE pageprint.notes');
    await open(url);
    expect(await query(url, 'SELECT * FROM public.pages')).toEqual([{ id: 'theirs' }]);
  });

  test('must be there, and in UTF-8', async () => {
    const url = await newDatabase();
    const name = `${new URL(url).pathname.slice(1)}_latin`;
    await expect(open(`${url}_latin`)).rejects.toThrow('is not there: create it first');
    await query(url, `CREATE DATABASE ${name} TEMPLATE template0 ENCODING 'LATIN1'`);
    onTestFinished(() => query(url, `DROP DATABASE ${name} WITH (FORCE)`));
    await expect(open(`${url}_latin`)).rejects.toThrow('has the encoding LATIN1');
  });

  test('needs a user who owns the schema, and no more', async () => {
    const url = await newDatabase();
    const user = new URL(url).pathname.slice(1);
    await query(url, `CREATE USER ${user} PASSWORD 'plain'`);
    const own = Object.assign(new URL(url), { username: user, password: 'plain' }).href;
    await expect(open(own)).rejects.toThrow('does not give this user the rights that it needs');
    await query(url, `CREATE SCHEMA pageprint AUTHORIZATION ${user}`);
    expect(await (await open(own)).create('one')).toBe(1);
  });

  test('that has become a standby still answers reads', async () => {
    const url = await newDatabase();
    await (await openPostgresStore(url)).close();
    const { store, create } = await open(`${url}?options=-cdefault_transaction_read_only%3Don`);
    await expect(create('one')).rejects.toMatchObject({
      code: 'store_unavailable',
      message: expect.stringContaining('is read-only'),
    });
    expect(await store.read((reader) => reader.collections('', 9))).toEqual([]);
  });
});

test('the commands work on a URL, and print no password', async () => {
  const url = await newDatabase();
  const command = (args, input) => run([...args, '--db', url], { input });
  const text = article(1, 2);
  const early = [await command(['check', '-'], text), await command(['doctor'])];
  for (const { stderr } of early) expect(stderr).toContain('holds nothing of pageprint');
  expect(await tablesIn(url)).toEqual([]);

  const added = await command(['add', '-'], JSON.stringify({ id: 'first', text }));
  const [checked, examined, copied] = [
    await command(['check', '-', '--json'], text),
    await command(['doctor']),
    await command(['backup', 'copy.db']),
  ];
  expect(JSON.parse(checked.stdout)).toMatchObject({ verdict: 'duplicate', matches: [{ id: 'first' }] });
  expect(examined).toMatchObject({ code: 0, stdout: expect.stringMatching(/"default": 1 page\nNo damage/) });
  expect(copied.stderr).toContain('use pg_dump');

  await query(url, 'DELETE FROM pageprint.postings');
  const damaged = await command(['doctor']);
  expect(damaged.stdout).toContain('are not found by their own fingerprints');
  expect(JSON.stringify([early, added, checked, examined, copied, damaged])).not.toContain(new URL(url).password);
});
