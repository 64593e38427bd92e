// The same pages in SQLite and in PostgreSQL, at a hundredth and at a tenth of the size.
import { join } from 'node:path';
import { query, startPostgres } from '../../test/support/postgres-server.js';
import { mixed, writePages } from './collections.js';
import { checksOf, ms } from './scale.js';
import { inFolder, withService } from './service.js';
import { millisecondsOf } from './timing.js';

/** Those of compose.yaml. */
const SETTINGS = { shared_buffers: '2GB', max_wal_size: '8GB', checkpoint_timeout: '15min' };

const TABLES = `SELECT relname AS name, pg_table_size(relid)::float8 AS rows, pg_indexes_size(relid)::float8 AS indexes,
                  n_tup_ins::float8 AS inserted, idx_scan::float8 AS "lookUps" FROM pg_stat_user_tables ORDER BY 2 DESC`;
const LOGGED = `SELECT (pg_current_wal_lsn() - '0/0')::float8 AS bytes`;
const CLIENTS = `FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'pageprint'`;

/** A connection hands in its statistics when it ends. The service makes new ones. */
async function statisticsOf(url) {
  await query(url, `SELECT pg_terminate_backend(pid, 5000) ${CLIENTS} AND state = 'idle'`);
  const [tables, [{ bytes: logged }]] = [await query(url, TABLES), await query(url, LOGGED)];
  const total = (field) => tables.reduce((sum, table) => sum + table[field], 0);
  return { tables, logged, lookUps: total('lookUps'), bytes: total('rows') + total('indexes') };
}

/** `url` is undefined for SQLite. */
const measured = (sizes, folder, url) =>
  withService(async (service) => {
    const [file, steps] = [join(folder, 'pages'), []];
    const statistics = () => url && statisticsOf(url);
    for (const [i, size] of sizes.entries()) {
      const added = size - (sizes[i - 1] ?? 0);
      writePages(file, mixed, size - added, size);
      const before = await statistics();
      const rate = (1000 * added) / (await millisecondsOf(() => service.store(file)));
      const stored = await statistics();
      const checks = await checksOf(service, size);
      const clusters = await service.send('GET', '/clusters?format=ndjson');
      steps.push({
        added,
        rate,
        ...checks,
        clusters,
        disk: service.diskBytes(),
        before,
        stored,
        checked: await statistics(),
      });
    }
    return steps;
  }, url);

export async function postgres({ size, report, note }) {
  const sizes = [Math.round(size / 100), Math.round(size / 10)];
  const sqlite = await inFolder((folder) => measured(sizes, folder));
  const server = await startPostgres({ settings: SETTINGS });
  const steps = await inFolder(async (folder) => measured(sizes, folder, await server.createDatabase())).finally(
    server.remove,
  );

  for (const [i, step] of steps.entries()) {
    if (!step.clusters.equals(sqlite[i].clusters)) throw new Error(`The clusters differ at ${sizes[i]} pages.`);
    const beside = (work, figure, format) =>
      report({
        work: `${work} on PostgreSQL, beside SQLite, ${sizes[i].toLocaleString('en')} pages`,
        value: step[figure] / sqlite[i][figure],
        detail: `${format(step[figure])} and ${format(sqlite[i][figure])}`,
      });
    step.disk = step.stored.bytes;
    beside('Storing', 'rate', (rate) => `${rate.toFixed(0)} a second`);
    beside("A check's median", 'median', ms);
    beside("A check's 99th percentile", 'p99', ms);
    beside('Disk', 'disk', (bytes) => `${(bytes / sizes[i]).toFixed(0)} bytes a page`);
  }

  // What docs/internals/figures.md reckons with.
  const { added, before, stored, checked, count } = steps[1];
  for (const { name, rows, indexes, inserted } of stored.tables.filter((table) => table.rows > sizes[1])) {
    const [perPage, rowBytes, indexBytes] = [inserted, rows, indexes].map((total) => total / sizes[1]);
    note(
      `${name}: ${perPage.toFixed(1)} rows a page, ${rowBytes.toFixed(0)} bytes, and ${indexBytes.toFixed(0)} of indexes`,
    );
  }
  const [lookUps, logged] = ['lookUps', 'logged'].map((field) => ((stored[field] - before[field]) / added).toFixed(0));
  note(`Storing a page: ${lookUps} look-ups in an index, and ${logged} bytes of write-ahead log`);
  note(`A check: ${((checked.lookUps - stored.lookUps) / count).toFixed(0)} look-ups in an index`);
}
