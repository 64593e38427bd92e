import { eq, gt, sql } from 'drizzle-orm';
import { METHOD_VERSION } from '../../core/fingerprint/analysis.js';
import { matcherVersions } from '../../core/match/matchers/matchers.js';
import type { CollectionReader, CollectionWriter } from '../collections.js';
import type { Tables } from './dialect.js';
import type { Engine } from './engine.js';
import type { KnownRows } from './known-rows.js';
import {
  after,
  collection,
  deletingFrom,
  given,
  inCollection,
  insertInto,
  limit,
  parametersFor,
  pick,
  columnsWithout,
} from './sql.js';
import { sendEach, type Queries, type SqlQuery } from './transaction.js';

const setting =
  (...fields: (keyof Tables['collections']['$inferSelect'])[]): SqlQuery =>
  ({ db, collections }) =>
    db
      .update(collections)
      .set(parametersFor(pick(collections, ...fields)))
      .where(eq(collections.key, collection));

const queries = {
  named: ({ db, collections, epoch }) =>
    db
      .select({ ...columnsWithout(collections, 'lastChange'), ...(epoch && { epoch }) })
      .from(collections)
      .where(eq(collections.name, given('name'))),
  list: ({ db, collections, epoch }) =>
    db
      .select({ ...columnsWithout(collections, 'lastChange'), ...(epoch && { epoch }) })
      .from(collections)
      .where(gt(collections.name, after))
      .orderBy(collections.name)
      .limit(limit),
  create: ({ db, collections }) =>
    db
      .insert(collections)
      .values(parametersFor(pick(collections, 'name', 'methodVersion', 'matchers', 'settings')))
      .returning(columnsWithout(collections, 'lastChange')),
  rename: setting('name'),
  setSettings: setting('settings'),
  setVersions: setting('methodVersion', 'matchers'),
  ranking: ({ db, rankings }) =>
    db
      .select(columnsWithout(rankings, 'collection'))
      .from(rankings)
      .where(sql`${inCollection} AND rule = ${given('rule')}`),
  saveRanking: ({ rankings }) => insertInto(rankings),
} satisfies Queries;

export const [deleteRanking] = deletingFrom('rankings');

/** Deletes the rows that belong to the collection through their parent. */
const deletingChildren =
  (table: keyof Tables, column: string, parent: keyof Tables): SqlQuery =>
  (dialect) =>
    sql`DELETE FROM ${dialect[table]}
        WHERE ${dialect.isIn(sql.raw(column), sql`SELECT key FROM ${dialect[parent]} WHERE ${inCollection}`)}`;

const deleteCollection: SqlQuery[] = [
  deletingChildren('contents', 'page', 'pages'),
  deletingChildren('sentenceVectors', 'page', 'pages'),
  deletingChildren('scanUrls', 'scan', 'scans'),
  deletingChildren('scanSitemaps', 'scan', 'scans'),
  deletingChildren('scanResults', 'scan', 'scans'),
  deletingChildren('deliveries', 'hook', 'webhooks'),
  ...deletingFrom('pairs', 'signatures', 'shingles', 'sentences', 'repeats', 'rulings', 'ruledSentences', 'pages'),
  ...deletingFrom('addresses', 'pageReferences', 'robotsFiles', 'probes', 'overlapping', 'choices', 'embeddings'),
  ...deletingFrom('successors'),
  ...deletingFrom('scans', 'fetches', 'traffic', 'requestMarks', 'backlog', 'watches', 'webhooks', 'rankings'),
  ...deletingFrom('watchChanges'),
  ({ db, collections }) => db.delete(collections).where(eq(collections.key, collection)),
];

export const collectionReader = ({ tx, changes }: Engine): CollectionReader => ({
  async collection(name) {
    await changes.flush();
    return tx.first(queries.named, { name });
  },
  async collections(after, limit) {
    await changes.flush();
    return tx.all(queries.list, { after, limit });
  },
  lastChange: (collection) => changes.lastChange(collection),
  changedPages: (collection, since) => changes.changedPages(collection, since),
  savedRanking: (collection, rule) => tx.first(queries.ranking, { collection, rule }),
});

export const collectionWriter = (
  { tx, changes, index }: Engine,
  known: KnownRows,
): Omit<CollectionWriter, keyof CollectionReader> => ({
  async createCollection(name) {
    const values = { name, methodVersion: METHOD_VERSION, matchers: { versions: matcherVersions() }, settings: {} };
    return (await tx.all(queries.create, values))[0];
  },
  renameCollection: (collection, name) => tx.send(queries.rename, { collection, name }),
  setSettings: (collection, settings) => tx.send(queries.setSettings, { collection, settings }),
  setVersions: (collection, versions) => tx.send(queries.setVersions, { collection, ...versions }),
  saveRanking: (collection, saved) => sendEach(tx, [deleteRanking, queries.saveRanking], { collection, ...saved }),
  async deleteCollection(collection) {
    known.forgetAll();
    await changes.drop(collection);
    await index.deleteAllPostings(collection);
    await sendEach(tx, deleteCollection, { collection });
  },
});
