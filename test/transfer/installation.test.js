import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { Client } from '../../src/client/index.js';
import { importInstallation } from '../../src/transfer/installation/import.js';
import { prose } from '../fixtures/furnish.js';
import { EVENTS, PATIENCE, answersOf, busyInstallation, move, recordsIn } from '../support/installation.js';
import { run } from '../support/program.js';
import { startService, temporaryFolder } from '../support/service.js';

const clientOf = ({ url }, apiKey) => new Client({ url, apiKey, timeoutMs: Infinity });
const exported = async (db) => (await run(['export', '--all', '--db', db])).stdout;
const storedNames = async ({ catalog }) =>
  (await catalog.store.read((reader) => reader.collections('', 100))).map(({ name }) => name);

test('a moved installation gives the same answers, and goes on with its work', async () => {
  const source = await busyInstallation();
  const file = join(temporaryFolder(), 'moved.db');
  const moved = await move(source.file, file);
  expect(moved.summary).toContain(`Imported into "events": 0 pages, 1 webhook, ${EVENTS} webhook events.\n`);
  expect(moved.summary).toMatch(/"watched": \d pages?, the watch\.\nImported 2 keys\.\n$/);
  const now = Date.now();
  expect(await answersOf(file, now)).toEqual(await answersOf(source.file, now));
  expect(recordsIn(await exported(file))).toEqual(recordsIn(moved.file));
  expect(moved.file).not.toContain(source.kept.key);
  expect((await run(['doctor', '--db', file])).code).toBe(0);

  source.gate.open();
  const service = await startService({ file });
  const client = clientOf(service, source.kept.key);
  await expect(clientOf(service, source.revoked.key).getCaller()).rejects.toMatchObject({ code: 'unauthorized' });
  await expect
    .poll(() => client.getScan('scanned', source.scan.id), PATIENCE)
    .toMatchObject({ status: 'done', counts: { stored: 3 } });
  expect(source.scanned.asked('/sitemap.xml')).toHaveLength(1);
  expect(source.scanned.asked('/b').at(-1).headers['x-staging']).toBe('let-me-in');
  await expect
    .poll(async () => (await client.listUrls('watched')).items.map(({ outcome }) => outcome), PATIENCE)
    .toEqual(['stored', 'stored', 'stored']);
  await expect
    .poll(() => source.receiver.received.map(({ headers }) => headers['webhook-id']), PATIENCE)
    .toEqual(source.events);
});

test('a service on the same database neither sees nor starts anything before the last line', async () => {
  const source = await busyInstallation({ eventCount: 3 });
  const lines = (await exported(source.file)).split(/(?<=\n)/);
  const service = await startService();
  async function* slowly() {
    // A file is read in whole blocks, so a blank line pushes the last records through.
    yield Buffer.from(`${lines.slice(0, -1).join('')}${' '.repeat(256 * 1024)}\n`);
    await expect.poll(() => storedNames(service), PATIENCE).toContain('watched (being imported)');
    const { store } = service.catalog;
    const later = Date.now() + 365 * 24 * 3600_000;
    expect(await store.read(({ scans }) => scans.unfinished('service', 10))).toEqual([]);
    expect(await store.read(({ watches }) => watches.due(later, 10))).toEqual([]);
    expect(await store.read(({ webhooks }) => webhooks.withDue(later))).toEqual([]);
    expect((await clientOf(service).listCollections()).items).toMatchObject([{ name: 'default', pages: 0 }]);
    expect(await exported(service.file)).not.toContain('being imported');
    yield Buffer.from(lines.at(-1));
  }
  expect((await importInstallation(service.catalog, slowly(), { replace: false })).keys).toBe(2);
  await expect.poll(() => source.receiver.received.length, PATIENCE).toBeGreaterThan(0);
});

test('a cut or damaged file changes nothing', async () => {
  const file = await exported((await busyInstallation({ eventCount: 3 })).file);
  const lines = file.split('\n');
  const placeOf = (type) => lines.findIndex((line) => line.startsWith(`{"type":"${type}"`));
  const twice = (type) => lines.toSpliced(placeOf(type), 0, lines[placeOf(type)]).join('\n');
  const without = (type) => lines.toSpliced(placeOf(type), 1).join('\n');
  const service = await startService({ background: false });
  await service.store([{ id: 'kept', text: prose('kept') }]);
  const before = await exported(service.file);
  for (const [bad, cause] of [
    [lines.slice(0, -2).join('\n'), /cut short/],
    [file.replace('let-me-in', 'let-me-on'), /checksum does not match/],
    [file.replace(/"version":\d+/, '"version":99'), /newer release/],
    [twice('collection'), /the collection "default" twice/],
    [twice('scan'), /the scan \S+ twice/],
    [twice('webhook'), /the webhook \S+ twice/],
    [without('scan'), /refers to the scan/],
    [without('installation'), /does not list its collections/],
    [without('collection'), /belongs to no collection/],
    [lines.with(placeOf('page'), lines[placeOf('key')]).join('\n'), /no place in a collection/],
  ]) {
    await expect(importInstallation(service.catalog, [Buffer.from(bad)], { replace: true })).rejects.toThrow(cause);
    expect(await storedNames(service)).toEqual(['default']);
  }
  expect(await exported(service.file)).toBe(before);
});

async function smallInstallation(id) {
  const service = await startService({ keys: ['owner'] });
  const client = clientOf(service, 'owner');
  for (const name of ['blog', `only-${id}`]) await client.addPage(name, { id, text: prose(id) });
  return { ...service, client, key: await client.createKey({ name: id, access: { '*': 'check' } }) };
}

test('only --replace overwrites, what the file lacks stays, and no revoked key comes back', async () => {
  const [source, target, cwd] = [await smallInstallation('new'), await smallInstallation('old'), temporaryFolder()];
  expect((await run(['export', '--all', 'all.gz', '--db', source.file], { cwd })).code).toBe(0);
  expect(statSync(join(cwd, 'all.gz')).mode & 0o777).toBe(0o600);
  expect(String(gunzipSync(readFileSync(join(cwd, 'all.gz'))))).toMatch(/^\{"type":"header","format":"pageprint-inst/);
  const imported = (...flags) => run(['import', 'all.gz', '--db', target.file, ...flags], { cwd });
  const blog = async () => (await target.client.listPages('blog')).items.map(({ id }) => id);

  expect(await imported()).toMatchObject({ code: 2, stderr: expect.stringMatching(/"blog" already has.*--replace/) });
  expect([await blog(), (await target.client.listKeys()).items.length]).toEqual([['old'], 1]);

  const { stdout } = await imported('--replace', '--json');
  expect(JSON.parse(stdout)).toMatchObject({ keys: 1, warnings: [expect.stringContaining(target.key.id)] });
  expect([await blog(), await storedNames(target)]).toEqual([['new'], ['blog', 'default', 'only-new', 'only-old']]);
  expect((await clientOf(target, source.key.key).getCaller()).name).toBe('new');

  await target.client.revokeKey(source.key.id);
  expect((await imported('--replace')).code).toBe(0);
  await expect(clientOf(target, source.key.key).getCaller()).rejects.toMatchObject({ code: 'unauthorized' });
});

test('a key that clashes undoes the collections too', async () => {
  const [source, target] = [await smallInstallation('new'), await startService()];
  const { key: _secret, ...key } = source.key;
  await target.catalog.store.write(({ keys }) => keys.create(key, '0'.repeat(64)));
  expect(await run(['import', '-', '--db', target.file], { input: await exported(source.file) })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(`${key.id} clashes`),
  });
  expect(await storedNames(target)).toEqual(['default']);
});

test('it moves neither through a service nor as one collection', async () => {
  const [source, cwd] = [await smallInstallation('a'), temporaryFolder()];
  const input = await exported(source.file);
  for (const [args, cause] of [
    [['export', '--all', '--server', source.url], /--server: .*--db/],
    [['import', '-', '--server', source.url], /--server: .*--db/],
    [['export', '--all', '-c', 'blog', '--db', source.file], /--collection: /],
    [['import', '-', '-c', 'blog'], /--collection: /],
  ])
    expect(await run(args, { cwd, input })).toMatchObject({
      code: 2,
      stdout: '',
      stderr: expect.stringMatching(cause),
    });
  expect(existsSync(join(cwd, 'pageprint.db'))).toBe(false);
  const env = { PAGEPRINT_COLLECTION: 'blog', PAGEPRINT_SERVER: source.url };
  expect((await run(['export', '--all', '--db', source.file], { env })).stdout).toBe(input);

  await expect(source.client.importCollection('copy', input)).rejects.toThrow(/holds a whole installation/);
  const one = (await new Response(await source.client.exportCollection('blog')).text()).split('\n');
  const key = input.split('\n').find((line) => line.startsWith('{"type":"key"'));
  await expect(source.client.importCollection('copy', one.with(2, key).join('\n'))).rejects.toThrow(
    /Line 3 .* not valid/,
  );
});
