import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { diagnose } from '../../../src/cli/diagnosis.js';
import { Client } from '../../../src/client/index.js';
import * as postgresFormat from '../../../src/store/postgres/migrate.js';
import * as sqliteFormat from '../../../src/store/sqlite/migrate.js';
import { ACCESS_LOG, SHOP, prose } from '../../fixtures/furnish.js';
import { programFolder } from '../../support/postgres-server.js';
import { hasPostgres } from '../../support/postgres.js';
import { inProject } from '../../support/program.js';
import { newLocation, startService } from '../../support/service.js';

const FOLDER = inProject('test/fixtures/databases');
const [ENDING, PRESENT] = hasPostgres
  ? ['.sql.gz', `postgres-${postgresFormat.readMigrations().length}`]
  : ['.db.gz', `format-${sqliteFormat.formatAfter(sqliteFormat.readMigrations())}`];
const formats = readdirSync(FOLDER).flatMap((name) => (name.endsWith(ENDING) ? name.slice(0, -ENDING.length) : []));

async function restored(format) {
  const [location, input] = [await newLocation(), gunzipSync(readFileSync(join(FOLDER, format + ENDING)))];
  if (hasPostgres) execFileSync(join(programFolder(), 'psql'), ['-X', '--set=ON_ERROR_STOP=1', location], { input });
  else writeFileSync(location, input);
  return location;
}

test('the present format has its fixture, from test/fixtures/make-database.js', () => {
  expect(formats).toContain(PRESENT);
});

test.each(formats)('a database of %s opens whole, and takes further pages', async (format) => {
  const { origin, key } = JSON.parse(readFileSync(join(FOLDER, `${format}.json`), 'utf8'));
  const file = await restored(format);
  // Its watch and its webhook name a site that is long gone.
  const { url, catalog } = await startService({ file, keys: ['owner'], background: false });
  await catalog.background.finish();
  const client = new Client({ url, apiKey: 'owner' });

  expect((await client.listCollections()).items).toMatchObject([
    { name: 'default', pages: 0 },
    { name: 'many', pages: 300 },
    { name: 'site', pages: 12, rederiving: null, settings: { threshold: 0.7, ignorePhrases: ['free delivery'] } },
  ]);
  const clusters = (await client.listClusters('site')).items;
  const clusterOf = (id) => clusters.find(({ pages }) => pages.some((page) => page.id === id));
  expect(clusters.map(({ pages }) => pages.map(({ id }) => id).sort()).sort()).toEqual([
    ['aardvark', 'zebra'],
    [`${origin}/tides`, `${origin}/tides-print`],
    [`${SHOP}/kettle`, `${SHOP}/kettle-red`],
  ]);
  expect(clusterOf('zebra').resolvedBy).toEqual(['accepted']);
  expect(clusterOf(`${SHOP}/kettle`)).toMatchObject({ primaryBy: 'pinned', pages: [{ id: `${SHOP}/kettle-red` }, {}] });
  expect((await client.listClusters('many')).items).toMatchObject([{ size: 70 }]);
  expect(await client.getPage('site', 'aardvark')).toMatchObject({
    title: 'Ünïcödé 日本語',
    text: prose('story', 'ending'),
  });
  expect((await client.getBlocks('site', `${SHOP}/kettle`)).hasHtml).toBe(true);
  expect((await client.listRepeatedBlocks('site')).items).toMatchObject([{ template: true, decidedBy: 'user' }]);

  const urlRow = async (path) => (await client.listUrls('site', { url: SHOP + path })).items[0];
  expect([await urlRow('/kettle'), await urlRow('/teapot')]).toMatchObject([{ views: 3 }, { impressions: 40 }]);
  expect((await client.importTraffic('site', ACCESS_LOG, { site: 'shop.example' })).repeated).toBe(3);
  const [scan] = (await client.listScans('site')).items;
  expect(scan).toMatchObject({ status: 'done', counts: { stored: 3, redirected: 1 } });
  expect((await client.listScanUrls('site', scan.id)).items).toHaveLength(4);
  expect(await client.getWatch('site')).toMatchObject({ url: `${origin}/sitemap.xml`, dailyBudget: 50 });
  const [hook] = (await client.listWebhooks('site')).items;
  expect((await client.listDeliveries('site', hook.id)).items.map(({ type }) => type)).toContain('scan.finished');

  const cms = new Client({ url, apiKey: key });
  const added = await cms.addPage('site', { id: 'new', text: prose('moon', 'phases') });
  expect(added.matches).toMatchObject([{ id: `${origin}/moon`, duplicate: true }]);
  expect((await client.check('many', { text: prose(99).slice(0, 160) })).matches).toMatchObject([{ id: '99' }]);
  expect(await diagnose(file, () => {})).toMatchObject({ sound: true, faults: [], notes: [] });
});
