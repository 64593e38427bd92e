import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { md5 } from '../../../src/core/fingerprint/md5.js';
import { siteKey, siteOf } from '../../../src/core/template/site.js';
import { MOST_PAGES_IF_RARE } from '../../../src/store/fingerprints.js';
import { Stale } from '../../../src/store/pages.js';
import { valueOf } from '../../support/database.js';
import { hasPostgres } from '../../support/postgres.js';
import { sized } from '../../support/soak.js';
import { analysisOf } from '../../support/texts.js';
import { ANALYSIS, URLS, ascending, hashOf, holdersOf, newPage, open, times } from '../support.js';

describe('the holders of a fingerprint', () => {
  const NUMBERS = 400;
  // Low numbers are on many pages, and high ones on few.
  const number = fc.nat(999).map((draw) => Math.floor(NUMBERS ** (draw / 1000)) - 1);
  const step = fc.record({
    process: fc.nat(1),
    collection: fc.nat(1),
    added: fc.array(fc.tuple(fc.array(number, { maxLength: 12 }), fc.constantFrom(...URLS)), { maxLength: 12 }),
    deleted: fc.array(fc.nat(), { maxLength: 7 }),
    fails: fc.nat(7).map((draw) => draw === 0),
  });

  async function expectAsModel(reader, collection, model) {
    for (let sought = 0; sought < NUMBERS; sought += 1) {
      const [hash, signature] = [hashOf(sought), md5(String(hashOf(sought)))];
      const holding = model.filter(({ numbers }) => numbers.includes(sought)).map(({ row }) => row);
      const keys = holding.map(({ key }) => key);
      const onSite = holding.filter(({ url }) => url === URLS[0]).map(({ key }) => key);
      const site = siteKey(siteOf(URLS[0]));
      const segments = await reader.pagesWithSignatures(collection, 'segment', [signature], 1000);
      expect({
        shingle: await holdersOf(reader, collection, sought),
        frequent: (await reader.pagesWithShingles(collection, [hash])).frequent,
        segment: ascending(segments.hits.map(([, page]) => page)),
        sentence: await reader.pagesWithSentence(collection, site, hash, 1000),
        count: await reader.countPagesWith(collection, site, hash),
      }).toEqual({
        shingle: keys.length > MOST_PAGES_IF_RARE ? [] : keys,
        frequent: keys.length > MOST_PAGES_IF_RARE ? [hash] : [],
        segment: keys,
        sentence: onSite.toReversed(),
        count: onSite.length,
      });
    }
    const shared = times(NUMBERS, (sought) => model.filter(({ numbers }) => numbers.includes(sought)))
      .filter(({ length }) => length > 1)
      .map((pages) => pages.map(({ row }) => row.key).join());
    const groups = await reader.sharedSignatures(collection, 'segment');
    expect(groups.map((group) => ascending(group.map(({ page }) => page)).join()).sort()).toEqual(shared.sort());
  }

  test('are those of a plain list, through writes, deletions and rollbacks by two processes', async () => {
    const steps = fc.sample(step, { numRuns: hasPostgres ? sized(300, 400) : 400, unbiased: true });
    const first = await open();
    const stores = [first.store, (await open(first.file)).store];
    const collections = [await first.create('one'), await first.create('two')];
    const models = [[], []];
    for (const [i, { process, collection, added, deleted, fails }] of steps.entries()) {
      const model = [...models[collection]];
      const write = stores[process].write(async (writer) => {
        for (const [j, [numbers, url]] of added.entries()) {
          const { row } = await writer.insertPage(collections[collection], newPage(`${i} ${j}`, numbers, url));
          model.push({ row, numbers });
        }
        for (const draw of deleted.slice(0, model.length))
          await writer.deletePage(collections[collection], model.splice(draw % model.length, 1)[0].row);
        if (fails) throw new Error('undone');
      });
      if (fails) await expect(write).rejects.toThrow('undone');
      else models[collection] = await write.then(() => model);
      if (i % 50 === 49)
        await stores[(i / 50) & 1].read((reader) => expectAsModel(reader, collections[collection], models[collection]));
    }
    const { store: restarted } = await open(first.file);
    for (const [i, collection] of collections.entries())
      await restarted.read((reader) => expectAsModel(reader, collection, models[i]));
    expect(await valueOf(first.file, 'SELECT count(*) FROM shingles')).toBeGreaterThan(MOST_PAGES_IF_RARE);
    if (!hasPostgres) expect(await valueOf(first.file, 'SELECT count(*) * 4 < max(key) FROM posting_runs')).toBe(1);
  });

  test.each([true, false])(
    'stay as they were for a reader while pages are stored (looked before: %s)',
    async (looked) => {
      const { store, create } = await open();
      const collection = await create('one');
      const add = (from, count) =>
        store.write(async (writer) => {
          for (let i = from; i < from + count; i += 1) await writer.insertPage(collection, newPage(`${i}`, [0, 1 + i]));
        });
      await add(0, MOST_PAGES_IF_RARE);
      const before = times(MOST_PAGES_IF_RARE, (i) => i + 1);
      await store.read(async (reader) => {
        await (looked ? holdersOf(reader, collection, 0) : reader.collection('one'));
        for (let from = MOST_PAGES_IF_RARE; from < 500; from += 50) await add(from, 50);
        expect(await store.read((later) => later.pagesWithShingles(collection, [hashOf(0)]))).toMatchObject({
          hits: [],
        });
        expect(await holdersOf(reader, collection, 0)).toEqual(before);
        for (const page of before) expect(await holdersOf(reader, collection, page)).toEqual([page]);
        expect(await holdersOf(reader, collection, 300)).toEqual([]);
      });
    },
  );

  test('of a very long page are found, and do not wait in memory', async () => {
    const { store, create, file } = await open(undefined, { entriesPerRun: 1000 });
    const collection = await create('one');
    const shingles = times(60_000, (i) => i * 1_000_003);
    await store.write((writer) => writer.insertPage(collection, { ...newPage('long', []), shingles }));
    const sought = shingles.filter((_, i) => i % 997 === 0);
    const { hits } = await (await open(file)).store.read((reader) => reader.pagesWithShingles(collection, sought));
    expect(hits).toEqual(sought.map((shingle) => [shingle, 1]));
    if (!hasPostgres)
      expect(await valueOf(file, 'SELECT sum(size) FROM posting_runs')).toBeGreaterThanOrEqual(shingles.length);
  });

  test('lose a summary that a new analysis replaced', async () => {
    const { store, create } = await open();
    const collection = await create('one');
    const other = analysisOf(ANALYSIS.text, { description: 'Another summary' });
    const found = await store.write(async (writer) => {
      await writer.replaceAnalysis(collection, (await writer.insertPage(collection, newPage('a', []))).row.key, other);
      await writer.insertPage(collection, newPage('b', []));
      const summaries = [ANALYSIS, other].map(({ fingerprints }) => fingerprints.summary);
      return [
        await writer.pagesWithSignatures(collection, 'summary', summaries, 9),
        await writer.sharedSignatures(collection, 'summary'),
      ];
    });
    expect(found[0].hits).toEqual([
      [ANALYSIS.fingerprints.summary, 2],
      [other.fingerprints.summary, 1],
    ]);
    expect(found[1]).toEqual([]);
  });

  test('are outdated by a ruling, however few they are', async () => {
    const { store, create } = await open();
    const collection = await create('one');
    const stale = await store.write(async (writer) => {
      for (const [i, numbers] of [[1], [2], ...times(6, () => [3])].entries())
        await writer.insertPage(collection, newPage(`${i}`, numbers));
      await writer.outdatePagesWith(collection, [1, 3].map(hashOf));
      return writer.stalePages(collection, Stale.Template, 100);
    });
    expect(stale.map(({ id }) => id)).toEqual(['0', '2', '3', '4', '5', '6', '7']);
  });
});
