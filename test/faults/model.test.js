// Random histories against a model that is only a map of pages, whose clusters come from comparing all pairs.
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyzeWithTemplate } from '../../src/catalog/check/analyze.js';
import { settingsOf } from '../../src/catalog/collections.js';
import { changePagesFromHere } from '../../src/catalog/ingest/commit.js';
import { prepareInBulk } from '../../src/catalog/ingest/prepare.js';
import { submissionOf } from '../../src/catalog/ingest/submission.js';
import { diagnose } from '../../src/cli/diagnosis.js';
import { comparable } from '../../src/core/match/comparable.js';
import { compare } from '../../src/core/match/compare.js';
import { DEFAULT, groupsByAllPairs, sortedGroups, startService, temporaryFolder } from '../support/service.js';
import { sized } from '../support/soak.js';
import { paragraph } from '../support/texts.js';

const RULES = [
  {},
  { threshold: 0.3 },
  { threshold: 0.9 },
  { method: 'summary' },
  { method: 'segments', minSegments: 1 },
];

const id = fc.constantFrom(...'abcdefghijkl');

/** Pages of one story are copies or near it, and the terms become template once five stories have them. */
const page = fc
  .record({ id, story: fc.nat(7), parts: fc.subarray([0, 1, 2], { minLength: 1 }), hasTerms: fc.nat(3) })
  .map(({ id, story, parts, hasTerms }) => {
    const own = parts.map((part) => paragraph(`${story} ${part}`, 35));
    return { id, lang: 'en', text: [...own, ...(hasTerms > 0 ? [paragraph('terms', 50)] : [])].join('\n') };
  });

const command = (name, values, run) =>
  values.map((value) => ({
    check: () => true,
    run: (pages, real) => run(value, pages, real),
    toString: () => `${name}(${JSON.stringify(value)})`,
  }));

async function expectClusters(rule, pages, { service: { catalog, settled, clusters } }) {
  await settled();
  const collection = await catalog.store.read((reader) => reader.collection('default'));
  const settings = settingsOf(collection, rule);
  const texts = [];
  for (const one of pages.values()) {
    const { analysis, templateRanges } = await analyzeWithTemplate(catalog, one, collection, settings);
    texts.push({ id: one.id, text: comparable(analysis, templateRanges) });
  }
  const groups = groupsByAllPairs(texts, (a, b) => compare(a.text, b.text, settings).comparison.duplicate);
  expect(await clusters(new URLSearchParams(rule).toString())).toEqual(
    sortedGroups(groups.map((group) => group.map((one) => one.id))),
  );
}

const store = command('store', page, async (one, pages, { service }) => {
  expect((await service.call('POST', `${DEFAULT}/pages`, one)).status === 'created').toBe(!pages.has(one.id));
  pages.set(one.id, one);
});

const batch = command('batch', fc.array(page, { minLength: 3, maxLength: 10 }), async (some, pages, { service }) => {
  await service.store(some);
  for (const one of some) pages.set(one.id, one);
});

const remove = command('delete', id, async (gone, pages, { service }) => {
  expect((await service.send('DELETE', `${DEFAULT}/pages/${gone}`)).status).toBe(pages.delete(gone) ? 204 : 404);
});

const undone = command('undone', page, async (one, _, { service: { catalog } }) => {
  const [incoming] = await prepareInBulk(catalog, 'default', [submissionOf(one)]);
  const failing = changePagesFromHere(
    catalog,
    'default',
    (writer, name) => writer.collection(name),
    async (pages) => {
      await pages.submit(incoming);
      throw new Error('Undone');
    },
  );
  await expect(failing).rejects.toThrow('Undone');
});

const ignore = command('ignore', fc.nat(7), async (story, _, { service }) => {
  await service.call('PUT', DEFAULT, { settings: { ignorePhrases: [paragraph(`${story} 0`, 20)] } });
});

const reimport = command('reimport', fc.constant(null), async (_, pages, { service: { call } }) => {
  const result = await call('POST', `${DEFAULT}/import?replace=true`, await call('GET', `${DEFAULT}/export`));
  expect(result.pages).toBe(pages.size);
});

// Two services on one file: each must notice what the other wrote behind its caches.
const handOver = command('handOver', fc.constant(null), async (_, __, real) => {
  [real.service, real.other] = [real.other, real.service];
});

const look = command('look', fc.constantFrom(...RULES), expectClusters);

test('after any history, the clusters are those of comparing all pairs', async () => {
  const options = { file: join(temporaryFolder(), 'pages.db'), entriesPerRun: 1 };
  const real = { service: await startService(options), other: await startService(options) };
  const commands = [store, store, store, batch, batch, remove, remove, look, look, undone, ignore, reimport, handOver];
  await fc.assert(
    fc.asyncProperty(fc.commands(commands, { maxCommands: 30, size: 'max' }), async (history) => {
      await real.service.call('DELETE', DEFAULT);
      const model = new Map();
      await fc.asyncModelRun(() => ({ model, real }), history);
      for (const rule of RULES) await expectClusters(rule, model, real);
      expect(await diagnose(options.file, () => {})).toMatchObject({ sound: true });
    }),
    { numRuns: Number(process.env.RUNS ?? sized(4, 15)) },
  );
}, 900_000);
