import { execFileSync } from 'node:child_process';
import { chmodSync, readFileSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import Database from 'better-sqlite3';
import { describe, expect, onTestFinished, test } from 'vitest';
import { diagnose } from '../../src/cli/diagnosis.js';
import { inProject, run, serve } from '../support/program.js';
import { DEFAULT, startService, temporaryFolder } from '../support/service.js';
import { article } from '../support/texts.js';

const pageOf = (id, seed = id) => ({ id, text: article(seed, `${seed} more`), lang: 'en' });
const NDJSON = { 'content-type': 'application/x-ndjson' };

// Root may write to any file, unless it gives that right up.
const under = process.getuid?.() === 0 ? ['setpriv', '--bounding-set=-dac_override', '--inh-caps=-dac_override'] : [];

async function fileWith(pages) {
  const { file, store, stop } = await startService();
  await store(pages);
  await stop();
  return file;
}

function expectUnavailable({ status, headers, body }, cause) {
  expect([status, body.code, body.detail]).toEqual([503, 'store_unavailable', expect.stringMatching(cause)]);
  expect(Number(headers.get('retry-after'))).toBeGreaterThan(0);
}

// A limit on the size of a process's files fails its writes part-way as a full disk does, and needs no mount.
describe.runIf(process.platform === 'linux')('a full disk', () => {
  const limitFiles = ({ pid }, bytes) => execFileSync('prlimit', [`--pid=${pid}`, `--fsize=${bytes}:`]);

  test('fails writes clearly and checks not at all, until there is room again', async () => {
    const db = await fileWith([pageOf('a')]);
    const { child, send, call, clusters, list } = await serve(['--db', db]);
    limitFiles(child, statSync(db).size + 100_000);
    const acknowledged = ['a'];
    let answer;
    while ((answer = await send('POST', `${DEFAULT}/pages`, pageOf(`p${acknowledged.length}`))).status === 201)
      acknowledged.push(answer.body.page.id);
    expectUnavailable(answer, /disk may be full/);
    // The log would have room again once it is emptied.
    limitFiles(child, 1);
    const lines = Array.from({ length: 300 }, (_, i) => JSON.stringify(pageOf(`lost${i}`))).join('\n');
    expectUnavailable(await send('POST', `${DEFAULT}/pages/batch`, lines, NDJSON), /disk may be full/);
    expect((await call('POST', `${DEFAULT}/check`, pageOf('draft', 'a'))).verdict).toBe('duplicate');
    expect((await call('POST', `${DEFAULT}/check`, pageOf('draft', 'lost1'))).verdict).toBe('unique');

    limitFiles(child, 'unlimited');
    await call('POST', `${DEFAULT}/pages`, pageOf('copy', 'a'));
    expect((await list(`${DEFAULT}/pages`, 1000)).map(({ id }) => id)).toEqual([...acknowledged, 'copy'].sort());
    expect(await clusters()).toEqual([['a', 'copy']]);
    expect((await diagnose(db, () => {})).sound).toBe(true);
  });

  test('leaves the last backup and the last export as they were', async () => {
    const db = await fileWith(Array.from({ length: 100 }, (_, i) => pageOf(`p${i}`)));
    const cwd = temporaryFolder();
    const commands = ['backup', 'export'];
    for (const name of commands) writeFileSync(join(cwd, name), 'earlier');
    const under = ['prlimit', '--fsize=60000'];
    expect(await Promise.all(commands.map((name) => run([name, name, '--db', db], { cwd, under })))).toMatchObject([
      { code: 3, stderr: expect.stringMatching(/The backup .* disk may be full/) },
      { code: 2, stderr: expect.stringMatching(/Cannot write export: file too large/) },
    ]);
    expect(readdirSync(cwd).map((name) => readFileSync(join(cwd, name), 'utf8'))).toEqual(['earlier', 'earlier']);
  });
});

test('a backup stays as it is under doctor, and can be read in a read-only folder', async () => {
  const folder = temporaryFolder();
  const db = join(folder, 'backup.db');
  await run(['backup', db, '--db', await fileWith([pageOf('a'), pageOf('b', 'a')])]);
  const bytes = readFileSync(db);
  expect((await diagnose(db, () => {})).sound).toBe(true);
  expect(readFileSync(db).equals(bytes)).toBe(true);

  chmodSync(db, 0o444);
  chmodSync(folder, 0o555);
  const commands = [['doctor'], ['export'], ['clusters'], ['serve', '--port', '0']];
  const results = await Promise.all(commands.map((command) => run([...command, '--db', db], { under })));
  chmodSync(folder, 0o755);
  expect(results.map(({ code }) => code)).toEqual([0, 0, 0, 3]);
});

test.each(['format-12', 'format-14'])('a file of %s is exported from a read-only folder', async (name) => {
  const folder = temporaryFolder();
  const db = join(folder, 'pages.db');
  writeFileSync(db, gunzipSync(readFileSync(inProject(`test/fixtures/databases/${name}.db.gz`))), { mode: 0o400 });
  chmodSync(folder, 0o555);
  const { code, stdout } = await run(['export', '--all', '--db', db], { under });
  chmodSync(folder, 0o755);
  expect([code, stdout.match(/^{"type":"page"/gm)?.length]).toEqual([0, 312]);
});

test.runIf(process.platform === 'linux')(
  'a first start on a full disk does not stand in the way of the next',
  async () => {
    const args = ['keys', 'create', 'me', '--admin', '*', '--db', join(temporaryFolder(), 'pages.db')];
    expect((await run(args, { under: ['prlimit', '--fsize=0'] })).code).toBe(3);
    expect((await run(args)).code).toBe(0);
  },
);

test('a read-only file is refused by name, can still be read, and works again once it is writable', async () => {
  const db = await fileWith([pageOf('a'), pageOf('b', 'a')]);
  chmodSync(db, 0o444);
  expect(await run(['serve', '--port', '0', '--db', db], { under })).toMatchObject({
    code: 3,
    stderr: expect.stringContaining(`${db} is read-only`),
  });
  expect(await run(['pin', 'b', '--db', db], { under })).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('is read-only'),
  });
  expect(JSON.parse((await run(['clusters', '--json', '--db', db], { under })).stdout).items).toHaveLength(1);

  chmodSync(db, 0o644);
  const { store, clusters } = await serve(['--db', db], { under });
  await store([pageOf('c', 'a')]);
  expect(await clusters()).toEqual([['a', 'b', 'c']]);
});

test("another program's lock fails the writes that wait for it, and no check", async () => {
  const { file, store, send, call, clusters } = await startService({ lockPatienceMs: 300 });
  await store([pageOf('a')]);
  const other = new Database(file).exec('BEGIN IMMEDIATE');
  onTestFinished(() => other.close());
  const writes = Array.from({ length: 5 }, (_, i) => send('POST', `${DEFAULT}/pages`, pageOf(`lost${i}`, 'a')));
  expect((await call('POST', `${DEFAULT}/check`, pageOf('draft', 'a'))).verdict).toBe('duplicate');
  for (const answer of await Promise.all(writes)) expectUnavailable(answer, /locked by another process/);
  other.exec('ROLLBACK');
  await store([pageOf('b', 'a')]);
  expect(await clusters()).toEqual([['a', 'b']]);
});

describe('a corrupt database', () => {
  /** By another process: closing the file in this one would drop the locks of its service. */
  function overwrite(file, position, bytes) {
    const script = `fs.writeSync(fs.openSync(process.argv[1], 'r+'), fs.readFileSync(0), 0, ${bytes.length}, ${position})`;
    execFileSync(process.execPath, ['-e', script, file], { input: bytes });
  }

  test('fails what needs the damaged part, until that is whole again', async () => {
    const file = await fileWith([pageOf('a')]);
    const db = new Database(file);
    const size = db.pragma('page_size', { simple: true });
    const position =
      size * (db.prepare("SELECT rootpage FROM sqlite_schema WHERE name = 'contents'").pluck().get() - 1);
    db.close();
    const sound = readFileSync(file).subarray(position, position + size);
    overwrite(file, position, Buffer.alloc(size, 0xa5));

    const { send, call, store, clusters } = await startService({ file });
    expectUnavailable(await send('GET', `${DEFAULT}/pages/a`), /is damaged.*pageprint doctor/);
    expectUnavailable(await send('POST', `${DEFAULT}/pages`, pageOf('lost', 'a')), /is damaged/);
    expect((await call('POST', `${DEFAULT}/check`, pageOf('draft'))).verdict).toBe('unique');

    overwrite(file, position, sound);
    expect((await call('GET', `${DEFAULT}/pages/a`)).id).toBe('a');
    await store([pageOf('b', 'a')]);
    expect(await clusters()).toEqual([['a', 'b']]);
  });

  test('is named as the cause where SQLite sees nothing wrong with a page', async () => {
    const file = await fileWith([pageOf('a')]);
    new Database(file).exec("UPDATE contents SET text = x'ffff'").close();
    const { send } = await startService({ file });
    expectUnavailable(await send('POST', `${DEFAULT}/check`, pageOf('draft', 'a')), /is damaged/);
  });

  test('that is cut short does not start, and is not changed', async () => {
    const file = await fileWith([pageOf('a')]);
    const start = readFileSync(file).subarray(0, 20_000);
    writeFileSync(file, start);
    await expect(startService({ file })).rejects.toThrow(`${file} is damaged`);
    expect(readFileSync(file).equals(start)).toBe(true);
  });
});
