// Each statement keeps the plan that it got first. One that reads a whole table costs nothing in any other test.
import { expect, test } from 'vitest';
import { prose } from '../fixtures/furnish.js';
import { times } from '../store/support.js';
import { query } from '../support/postgres-server.js';
import { DEFAULT, startService } from '../support/service.js';
import { startSite } from '../support/site.js';
import { sized } from '../support/soak.js';

const PAGES = sized(192, 400);

/** Those that a table's indexes have given, or that were read without one. */
const ROWS_READ = `SELECT relname, (seq_tup_read + (SELECT coalesce(sum(idx_tup_read), 0) FROM pg_stat_user_indexes
                     WHERE relid = tables.relid))::float8 AS rows FROM pg_stat_user_tables AS tables`;

async function rowsRead(url) {
  // A connection hands in its statistics when it ends.
  await query(
    url,
    'SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()',
  );
  return Object.fromEntries((await query(url, ROWS_READ)).map(({ relname, rows }) => [relname, rows]));
}

test.each([
  ['no statistics', 'SELECT'],
  ['the statistics of an empty database', 'VACUUM ANALYZE'],
])(
  'with %s, a scan reads as many rows for a page whatever the size of its site',
  async (_, statistics) => {
    async function rowsPerPage(count) {
      const { file, scan, call, clusters, settled, stop } = await startService();
      for (const { tablename } of await query(file, "SELECT tablename FROM pg_tables WHERE schemaname = 'pageprint'"))
        await query(file, `ALTER TABLE pageprint.${tablename} SET (autovacuum_enabled = false)`);
      await query(file, statistics);
      const paths = times(count, (i) => `/${i}`);
      let edition = 0;
      const pageAt = (i) => () =>
        `<main><p>${prose(`${i >> 1} ${edition}`)}</p><p>${prose(`notice ${i >> 4}`).slice(0, 200)}.</p></main>`;
      const site = await startSite(Object.fromEntries(paths.map((path, i) => [path, pageAt(i)])));
      await call('POST', `${DEFAULT}/webhooks`, { url: `${site.origin}/0`, events: ['scan.finished'] });
      for (; edition < 2; edition += 1) {
        expect((await scan({ urls: paths.map((path) => site.origin + path) })).counts.stored).toBe(count);
        await settled();
        expect(await clusters()).toHaveLength(count / 2);
      }
      for (let i = 0; i < count; i += 4) await call('POST', `${DEFAULT}/check`, { text: prose(`${i >> 1} 1`) });
      await stop();
      return Object.entries(await rowsRead(file)).map(([table, rows]) => [table, rows / count]);
    }
    const small = Object.fromEntries(await rowsPerPage(PAGES / 4));
    const grown = (await rowsPerPage(PAGES)).filter(([table, rows]) => rows > 2 * small[table] + 2);
    expect(small.postings).toBeGreaterThan(10);
    expect(grown.map(([table, rows]) => `${table}: from ${small[table]} to ${rows}`)).toEqual([]);
  },
  600_000,
);
