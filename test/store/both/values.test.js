// Whatever is stored comes back as it was, and lists are in the order of code points.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { md5 } from '../../../src/core/fingerprint/md5.js';
import { byCodePoint } from '../../../src/util/strings.js';
import { ANALYSIS, newPage, open, times } from '../support.js';

const awkward = fc.string({
  unit: fc.constantFrom(...'\0\x01\x02\\"\'{},$aAbä \uff5e😀', 'NULL'),
  minLength: 1,
  maxLength: 4,
});

/** Past what an entry of PostgreSQL's indexes holds, and not to be compressed. */
const LONG = String.fromCodePoint(...times(2000, (i) => 0x4e00 + (parseInt(md5(`${i}`).slice(0, 4), 16) % 20_000)));
const name = fc.tuple(fc.constantFrom('', '', LONG.slice(0, 510), LONG), awkward).map((parts) => parts.join(''));

const NAMES = [...new Set(fc.sample(name, 150))];
const IN_ORDER = NAMES.toSorted(byCodePoint);

async function walked(following, nameOf) {
  const rows = [];
  for (let some = await following('', 7); some.length > 0; some = await following(nameOf(some.at(-1)), 7))
    rows.push(...some);
  return rows;
}

async function withCollection(write) {
  const { store, create } = await open();
  const collection = await create('one');
  return { store, collection, made: await store.write((writer) => write(writer, collection)) };
}

const urlOf = ({ url }) => url;
const scanIn = (collection, id, fields) => ({
  ...{ collection, id, status: 'queued', runner: 'service', plan: { z: '\0', a: '\ud800' }, credentials: null },
  ...{ holder: null, heldUntil: 0, progress: { notes: [] }, createdAt: 1.7e12, startedAt: null, finishedAt: null },
  ...fields,
});

test('pages', async () => {
  const urlFor = (id) => `https://a.example/${id}`;
  const { store, collection } = await withCollection(async (writer, collection) => {
    for (const id of NAMES) {
      const page = { ...newPage(id, [], urlFor(id)), views: 0.1 + 0.2, stated: { title: id, format: 'text' } };
      await writer.insertPage(collection, { ...page, analysis: { ...ANALYSIS, title: id } });
    }
  });
  await store.read(async (reader) => {
    const rows = await walked(reader.pages.bind(reader, collection), ({ id }) => id);
    expect(rows).toMatchObject(IN_ORDER.map((id) => ({ id, title: id, views: 0.1 + 0.2 })));
    expect(await reader.pageRows([...rows.map(({ key }) => key), 1e9, rows[0].key])).toEqual([...rows, rows[0]]);
    for (const row of rows) {
      expect([await reader.page(collection, row.id), await reader.pagesAt(collection, row.url)]).toEqual([
        row,
        [row.key],
      ]);
      expect(JSON.stringify(await reader.source(row.key))).toBe(
        JSON.stringify({ stated: { title: row.id, format: 'text' } }),
      );
    }
    expect(await reader.analysis(rows[0].key)).toMatchObject({ ...ANALYSIS, title: rows[0].id });
    expect(await reader.page(collection, LONG)).toBeUndefined();
  });
});

test('scans, their URLs and their sitemaps', async () => {
  const rowOf = (url) => ({
    ...{ url, place: NAMES.indexOf(url) + 1, via: 'list', depth: 0, outcome: 'pending' },
    ...{ detail: url, foundIn: null, lastmod: null },
  });
  const { store, collection, made } = await withCollection(async ({ scans }, collection) => {
    const scan = await scans.create(scanIn(collection, 'first'));
    const rows = [...NAMES, NAMES[0]].map(rowOf);
    expect([(await scans.addUrls(scan.key, rows)).length, await scans.addUrls(scan.key, rows)]).toEqual([
      NAMES.length,
      [],
    ]);
    expect(await scans.addSitemaps(scan.key, rows)).toBe(NAMES.length);
    expect([await scans.markRead(scan.key, NAMES[0]), await scans.markRead(scan.key, NAMES[0])]).toEqual([true, false]);
    await scans.setOutcome(scan.key, NAMES[1], 'failed', null);
    await scans.create(scanIn(collection, 'round', { runner: 'watch' }));
    return [await scans.create(scanIn(collection, 'ended', { finishedAt: 1.8e12, credentials: { a: 'b' } })), scan];
  });
  const { key } = made[1];
  await store.write(async ({ scans }) => {
    expect(await scans.list(collection, Number.MAX_SAFE_INTEGER, 9)).toEqual(made);
    expect(await scans.unfinished('service', 9)).toEqual([{ scan: made[1], collectionName: 'one' }]);
    expect((await walked(scans.urls.bind(scans, key), urlOf)).map(urlOf)).toEqual(IN_ORDER);
    expect((await scans.urls(key, '', 9, 'failed')).map(urlOf)).toEqual([NAMES[1]]);
    expect(await scans.pendingUrls(key, 0, 2)).toEqual([NAMES[0], NAMES[2]].map(rowOf));
    expect(await scans.nextSitemap(key)).toEqual({ url: NAMES[1], place: 2, depth: 0 });
    expect(await walked(scans.sitemaps.bind(scans, key), urlOf)).toMatchObject(
      IN_ORDER.map((url) => ({ url, isRead: url === NAMES[0] })),
    );
    expect([await scans.deleteSome(key, 5), await scans.deleteSome(key, 1000)]).toEqual([false, true]);
    expect(await scans.get(key)).toBeUndefined();
  });
});

test('addresses, fetches and choices', async () => {
  const fetchOf = (url, etag) => ({
    ...{ url, source: null, etag, lastModified: null, basis: 'b', directives: '' },
    ...{ links: ['https://a.example/'], fetchedAt: 1.7e12, awaySince: null },
  });
  const { store, collection } = await withCollection(async ({ sites, scans }, collection) => {
    await sites.list(collection, [...NAMES, ...NAMES], 'map');
    for (const url of NAMES) {
      await sites.setOutcome(collection, url, 'redirected', url);
      for (const etag of ['old', url]) await scans.putFetchRecord(collection, fetchOf(url, etag));
      await sites.putChoice(collection, { page: url, pin: 1.7e12, acceptance: null });
      for (const target of [null, url]) await sites.putSuccessor(collection, { url, target });
    }
    await sites.deleteSuccessor(collection, IN_ORDER[0]);
    await sites.moveChoice(collection, NAMES[0], NAMES[1]);
    await sites.moveChoice(collection, NAMES[2], '😀'.repeat(9));
    await sites.putChoice(collection, { page: NAMES[3], pin: null, acceptance: null });
  });
  await store.write(async (writer) => {
    const { sites, scans } = writer;
    expect(await walked(sites.addresses.bind(sites, collection), urlOf)).toEqual(
      IN_ORDER.map((url) => ({ url, listed: true, listedBy: 'map', outcome: 'redirected', redirectsTo: url })),
    );
    expect((await walked(scans.fetchedUrls.bind(scans, collection), urlOf)).map(urlOf)).toEqual(IN_ORDER);
    for (const url of NAMES) expect(await scans.fetchRecord(collection, url)).toEqual(fetchOf(url, url));
    expect((await sites.choices(collection)).map(({ page }) => page)).toEqual(
      [...NAMES.toSpliced(2, 2), '😀'.repeat(9)].sort(byCodePoint),
    );
    expect(await sites.successors(collection)).toEqual(IN_ORDER.slice(1).map((url) => ({ url, target: url })));
    const { revision } = await writer.collection('one');
    await sites.list(collection, NAMES, 'map');
    await sites.setOutcome(collection, NAMES[0], 'redirected', NAMES[0]);
    await sites.unlist(collection, NAMES[0], 'another map');
    expect(await writer.collection('one')).toMatchObject({ revision });
    await sites.unlist(collection, NAMES[0]);
    expect(await writer.collection('one')).toMatchObject({ revision: revision + 1 });
  });
});

test('traffic', async () => {
  const marks = [
    [2, -(2 ** 31)],
    [1, 2 ** 32 - 1],
    [2, -(2 ** 31)],
    [2, 7],
  ];
  const { store, collection, made } = await withCollection(async ({ traffic }, collection) => {
    const logged = NAMES.map((url) => ({ url, views: 2 ** 40, crawls: 1, variantCrawls: 0 }));
    await traffic.addLogged(collection, [...logged, ...logged]);
    await traffic.addLogged(collection, logged);
    await traffic.putSearched(
      collection,
      [1, 2].flatMap((clicks) => NAMES.map((url) => ({ url, clicks, impressions: 5 }))),
    );
    return [await traffic.markRequests(collection, marks.slice(0, 3)), await traffic.markRequests(collection, marks)];
  });
  expect(made).toEqual([[0, 1], [3]]);
  await store.read(async ({ traffic }) => {
    expect(await walked(traffic.all.bind(traffic, collection), urlOf)).toEqual(
      IN_ORDER.map((url) => ({ url, views: 3 * 2 ** 40, crawls: 3, variantCrawls: 0, clicks: 2, impressions: 5 })),
    );
    expect(await traffic.marks(collection, undefined, 2)).toEqual([marks[1], marks[0]]);
    expect(await traffic.marks(collection, marks[0], 2)).toEqual([marks[3]]);
  });
});

test("a watch's backlog", async () => {
  const entryOf = (url) => ({
    ...{
      url,
      via: 'list',
      depth: 0,
      outcome: 'stored',
      detail: null,
      failures: 0,
      since: 0,
      changes: 1e-300,
      exposure: 1 / 3,
    },
    ...{ lastmod: null, hint: null, falseHints: 0, importance: 1, tier: 'hot', headStart: 0, trackedSince: null },
    ...{ merit: url === NAMES[5] ? 2 : 1, dueAt: url === NAMES[6] ? 9e12 : 0.5 },
  });
  const { store, collection } = await withCollection(async ({ watches }, collection) => {
    for (const url of [...NAMES, NAMES[0]]) await watches.putEntry(collection, entryOf(url));
  });
  const [day, due] = [86_400_000, IN_ORDER.filter((url) => url !== NAMES[6])];
  await store.read(async ({ watches }) => {
    expect(await walked(watches.entries.bind(watches, collection), urlOf)).toEqual(IN_ORDER.map(entryOf));
    expect(await watches.overdue(collection, day, 0, 1000)).toEqual(due);
    expect((await watches.urgent(collection, day, 0.5, 1000)).map(urlOf)).toEqual([
      NAMES[5],
      ...due.filter((url) => url !== NAMES[5]),
    ]);
    expect(await watches.urgent(collection, day, 1.5, 1000)).toEqual([{ url: NAMES[5], priority: 2 }]);
    expect(await watches.countDue(collection, day)).toBe(due.length);
    expect(await watches.countVia(collection, 'list')).toEqual({ pending: 0, fetched: NAMES.length });
  });
  await store.write(async ({ watches }) => {
    await watches.deleteEntry(collection, IN_ORDER[0]);
    expect((await walked(watches.entries.bind(watches, collection), urlOf)).map(urlOf)).toEqual(IN_ORDER.slice(1));
  });
});

test("a watch's changes", async () => {
  const changes = NAMES.map((url, i) => ({
    ...{ url, foundAt: i, kind: i < 2 ? 'gone' : 'changed' },
    ...{ title: i === 0 ? null : url, detail: url, redirectsTo: null },
  }));
  const { store, collection } = await withCollection(async ({ watches }, collection) => {
    for (const change of changes) for (const key of [collection, collection + 1]) await watches.addChange(key, change);
  });
  const kept = (key, filter) =>
    store.read(({ watches }) => watches.changes(key, Number.MAX_SAFE_INTEGER, 1000, filter));
  const all = await kept(collection);
  expect(all).toMatchObject(changes.toReversed());
  expect(await kept(collection, { kind: 'gone' })).toEqual(all.slice(-2));
  expect(await kept(collection, { url: NAMES[3] })).toMatchObject([changes[3]]);
  await store.write(async ({ watches }) => {
    expect(await watches.changes(collection, all[0].key, 2)).toEqual(all.slice(1, 3));
    expect(await watches.countChanges(collection)).toEqual([
      { kind: 'changed', count: NAMES.length - 2 },
      { kind: 'gone', count: 2 },
    ]);
    expect(await watches.countChanges(collection, NAMES[0])).toEqual([{ kind: 'gone', count: 1 }]);
    await watches.trimChanges(collection, 3);
    await watches.trimChanges(collection, 3);
  });
  expect(await kept(collection)).toEqual(all.slice(0, 3));
  await store.write(({ watches }) => watches.delete(collection));
  expect(await kept(collection)).toEqual([]);
  expect(await kept(collection + 1)).toHaveLength(NAMES.length);
  await store.write((writer) => writer.deleteCollection(collection + 1));
  expect(await kept(collection + 1)).toEqual([]);
});
