import { eq, getTableColumns, sql } from 'drizzle-orm';
import type { PgColumn, PgTable } from 'drizzle-orm/pg-core';
import { Stale } from '../store.js';
import { repeats, ruledSentences, rulings, sentences, shingles, signatures } from './schema/fingerprints.js';
import { changes, collections, contents, pages, pairs } from './schema/pages.js';
import {
  collection,
  db,
  given,
  namesOf,
  page,
  parametersFor,
  rowsFor,
  statement,
  type Statement,
} from './statement.js';

const isCollection = eq(collections.key, collection);
const [isPage, isContent] = [eq(pages.key, page), eq(contents.page, page)];
const isInCollection = sql`page = ANY (ARRAY(SELECT key FROM ${pages} WHERE collection = ${collection}))`;

/** Sets columns of one row from the parameters of their names. */
function setting<Table extends PgTable>(table: Table, ...fields: (keyof Table['_']['columns'] & string)[]): Statement {
  const columns: Record<string, PgColumn> = getTableColumns(table);
  const set = parametersFor(Object.fromEntries(fields.map((field) => [field, columns[field]])));
  const isRow = new Map<PgTable, typeof isPage>([
    [collections, isCollection],
    [pages, isPage],
    [contents, isContent],
  ]);
  return statement(db.update<PgTable>(table).set(set).where(isRow.get(table)));
}

const { key: _key, stale: _stale, sampled: _sampled, mask: _mask, ...newPage } = getTableColumns(pages);
const { collection: _collection, ...pairColumns } = getTableColumns(pairs);

export { pairColumns };

export const writes = {
  createCollection: statement<{ key: number }>(
    db
      .insert(collections)
      .values({
        name: given('name', 'text'),
        methodVersion: given('methodVersion', 'integer'),
        matchers: given('matchers', 'json'),
        settings: {},
      })
      .returning({ key: collections.key }),
  ),
  renameCollection: setting(collections, 'name'),
  setSettings: setting(collections, 'settings'),
  setVersions: setting(collections, 'methodVersion', 'matchers'),
  deleteCollection: [
    statement(db.delete(contents).where(isInCollection)),
    ...[pairs, signatures, shingles, sentences, repeats, rulings, ruledSentences, changes, pages].map((table) =>
      statement(db.delete(table).where(eq(table.collection, collection))),
    ),
    statement(db.delete(collections).where(isCollection)),
  ],
  dropHtml: statement(
    db
      .update(contents)
      .set({ html: null })
      .where(sql`${isInCollection} AND html IS NOT NULL`),
  ),

  nextPageKey: statement<{ key: number }>(sql`SELECT nextval('pages_key_seq') AS key`),
  insertPage: statement(
    db
      .insert(pages)
      .overridingSystemValue()
      .values({ ...parametersFor(newPage), key: page }),
  ),
  insertContent: statement(db.insert(contents).values(parametersFor(getTableColumns(contents)))),
  refreshPage: setting(pages, 'publishedAt', 'views'),
  refreshContent: setting(contents, 'stated', 'cameAsHtml', 'html'),
  reanalysePage: setting(pages, 'title', 'lang', 'linkShare', 'canonical', 'noindex', 'markup'),
  reanalyseContent: setting(
    contents,
    'keywords',
    'summaryBytes',
    'text',
    'truncated',
    'hreflang',
    'segments',
    'segmentCount',
  ),
  setSampled: setting(pages, 'sampled'),
  setStale: setting(pages, 'stale'),
  setMask: setting(pages, 'mask', 'ownShingles'),
  outdateAll: statement(db.update(pages).set({ stale: Stale.Analysis }).where(eq(pages.collection, collection))),
  deletePairs: [
    statement(db.delete(pairs).where(sql`collection = ${collection} AND low = ${page}`)),
    statement(db.delete(pairs).where(eq(pairs.high, page))),
  ],
  deleteContent: statement<{ shingles: Buffer; sentences: Buffer }>(
    db.delete(contents).where(isContent).returning({ shingles: contents.shingles, sentences: contents.sentences }),
  ),
  deletePage: statement(db.delete(pages).where(isPage)),

  insertPairs: statement(
    sql`INSERT INTO ${pairs} (collection, ${namesOf(pairColumns)}) SELECT ${collection}, * FROM ${rowsFor(pairColumns)}`,
  ),
};
