import { expect, test } from 'vitest';
import { readMigrations } from '../../src/store/postgres/migrate.js';
import { openPostgresStore } from '../../src/store/postgres/postgres-store.js';
import { query } from '../support/postgres-server.js';
import { newDatabase } from '../support/postgres.js';
import { DEFAULT, startService } from '../support/service.js';
import { startSite } from '../support/site.js';
import { article } from '../support/texts.js';

const WITHOUT_KEY = `SELECT relname FROM pg_class WHERE relnamespace = 'pageprint'::regnamespace AND relkind = 'r'
                     AND NOT EXISTS (SELECT FROM pg_index WHERE indrelid = pg_class.oid AND indisprimary)`;

test.each([
  ['a new database', 0],
  ['one of the first format', 1],
])('under a publication for all tables, %s starts, scans and deletes', async (_, format) => {
  const file = await newDatabase();
  if (format > 0) await (await openPostgresStore(file, { migrations: readMigrations().slice(0, format) })).close();
  await query(file, 'CREATE PUBLICATION everything FOR ALL TABLES');
  const [{ scan, call }, site] = [await startService({ file }), await startSite({ '/': `<p>${article(1)}` })];
  expect(await scan({ url: site.origin })).toMatchObject({ status: 'done', counts: { stored: 1 } });
  await call('DELETE', DEFAULT);
  expect(await query(file, WITHOUT_KEY)).toEqual([]);
});
