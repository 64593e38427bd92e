import { desc, eq, lte, sql, type SQL } from 'drizzle-orm';
import type { WatchChangeKind } from '../../contract/watch.js';
import type { BacklogEntry, WatchWriter } from '../watches.js';
import type { SqlDialect } from './dialect.js';
import type { Engine } from './engine.js';
import { after, asFields, collection, deletingFrom, given, inCollection, insertInto, limit } from './sql.js';
import { onConflict, putNamed, replacing, url, whole, columnsWithout } from './sql.js';
import { only, pluck, sendEach, type Queries } from './transaction.js';

const now = given('now');

const dueRows = ({ backlog, indexed, apart }: SqlDialect): SQL =>
  sql`FROM ${indexed(backlog, 'backlog_by_due')} WHERE ${apart('collection')} = ${collection} AND due_at <= ${now}`;
const priority = ({ greatest }: SqlDialect): SQL => sql`merit * ${greatest}(head_start, (${now} - since) / 86400000.0)`;

const changesOfUrl = sql`${inCollection} AND url = coalesce(${url}, url)`;

const queries = {
  of: ({ db, watches }) => db.select().from(watches).where(inCollection),
  due: ({ db, watches, collections }) =>
    db
      .select({ watch: watches, collectionName: collections.name })
      .from(watches)
      .innerJoin(collections, eq(collections.key, watches.collection))
      .where(lte(watches.dueAt, now))
      .orderBy(watches.dueAt, watches.collection)
      .limit(limit),
  save: ({ watches }) =>
    sql`${insertInto(watches)} ${onConflict(sql`collection`)} ${replacing(columnsWithout(watches, 'collection'))}`,

  entry: ({ backlog, isNamed }) => sql<BacklogEntry>`
    SELECT ${asFields(columnsWithout(backlog, 'collection'))} FROM ${backlog} WHERE ${inCollection} AND ${isNamed(backlog.url, url)}`,
  entries: ({ backlog, follows, byName }) => sql<BacklogEntry>`
    SELECT ${asFields(columnsWithout(backlog, 'collection'))} FROM ${backlog}
    WHERE ${inCollection} AND ${follows(backlog.url, after)} ORDER BY ${byName(backlog.url)} LIMIT ${limit}`,
  urgent: (dialect) => sql<{ url: string; priority: number }>`
    SELECT url, ${priority(dialect)} AS priority ${dueRows(dialect)} AND ${priority(dialect)} >= ${given('threshold')}
    ORDER BY ${priority(dialect)} DESC, url LIMIT ${limit}`,
  overdue: (dialect) => sql<{ value: string }>`
    SELECT url AS value ${dueRows(dialect)} AND since <= ${given('since')} ORDER BY since, url LIMIT ${limit}`,
  countDue: (dialect) => sql<{ value: number }>`SELECT count(*) AS value ${dueRows(dialect)}`,
  countVia: ({ backlog }) => sql<{ pending: number; fetched: number }>`
    SELECT count(*) FILTER (WHERE outcome = 'pending') AS pending, count(*) FILTER (WHERE outcome <> 'pending') AS fetched
    FROM ${backlog} WHERE ${inCollection} AND via = ${given('via')}`,
  putEntry: putNamed('backlog', 'url'),
  deleteEntry: ({ db, backlog, isNamed }) =>
    db.delete(backlog).where(sql`${inCollection} AND ${isNamed(backlog.url, url)}`),

  changes: ({ db, watchChanges, apart }) =>
    db
      .select(columnsWithout(watchChanges, 'collection'))
      .from(watchChanges)
      .where(sql`${changesOfUrl} AND ${apart('key')} < ${given('before')} AND kind = coalesce(${given('kind')}, kind)`)
      .orderBy(desc(apart('key')))
      .limit(limit),
  countChanges: ({ watchChanges }) => sql<{ kind: WatchChangeKind; count: number }>`
    SELECT kind, count(*) AS count FROM ${watchChanges} WHERE ${changesOfUrl} GROUP BY kind ORDER BY kind`,
  addChange: ({ watchChanges }) => insertInto(watchChanges, columnsWithout(watchChanges, 'key')),
  trimChanges: ({ watchChanges, apart }) => sql`
    DELETE FROM ${watchChanges} WHERE ${inCollection} AND ${apart('key')} <= (
      SELECT key FROM ${watchChanges} WHERE ${inCollection} ORDER BY ${apart('key')} DESC LIMIT 1 OFFSET ${whole('kept')})`,
} satisfies Queries;

const deleteWatch = deletingFrom('backlog', 'watchChanges', 'watches');

export const watchRecords = ({ tx }: Engine): WatchWriter => ({
  of: (collection) => tx.first(queries.of, { collection }),
  due: (now, limit) => tx.all(queries.due, { now, limit }),
  save: (watch) => tx.send(queries.save, watch),
  delete: (collection) => sendEach(tx, deleteWatch, { collection }),

  entry: (collection, url) => tx.first(queries.entry, { collection, url }),
  entries: (collection, after, limit) => tx.all(queries.entries, { collection, after, limit }),
  urgent: (collection, now, threshold, limit) => tx.all(queries.urgent, { collection, now, threshold, limit }),
  overdue: (collection, now, since, limit) => pluck(tx.all(queries.overdue, { collection, now, since, limit })),
  countDue: (collection, now) => only(tx.all(queries.countDue, { collection, now })),
  countVia: async (collection, via) => (await tx.all(queries.countVia, { collection, via }))[0],
  putEntry: (collection, entry) => tx.send(queries.putEntry, { collection, ...entry }),
  deleteEntry: (collection, url) => tx.send(queries.deleteEntry, { collection, url }),

  changes: (collection, before, limit, { kind = null, url = null } = {}) =>
    tx.all(queries.changes, { collection, before, limit, kind, url }),
  countChanges: (collection, url) => tx.all(queries.countChanges, { collection, url: url ?? null }),
  addChange: (collection, change) => tx.send(queries.addChange, { collection, ...change }),
  trimChanges: (collection, kept) => tx.send(queries.trimChanges, { collection, kept }),
});
