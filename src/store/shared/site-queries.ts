import { eq, sql } from 'drizzle-orm';
import type { Alternate } from '../../core/extract/indexing/indexing.js';
import { after, collection, given, inCollection, insertInto, item, limit, lookedUp } from './sql.js';
import { onConflict, page, parametersFor, pick, putNamed, url, columnsWithout } from './sql.js';
import type { Queries } from './transaction.js';

const [source, origin, from, to] = ['source', 'origin', 'from', 'to'].map(given);
const listed = sql`listed_by IS NOT NULL`.mapWith(Boolean);

export const reads = {
  address: ({ db, addresses, isNamed }) =>
    db
      .select({ ...columnsWithout(addresses, 'collection', 'alternates'), listed })
      .from(addresses)
      .where(sql`${inCollection} AND ${isNamed(addresses.url, url)}`),
  addresses: ({ db, addresses, follows, byName }) =>
    db
      .select({ ...columnsWithout(addresses, 'collection', 'alternates'), listed })
      .from(addresses)
      .where(sql`${inCollection} AND ${follows(addresses.url, after)}`)
      .orderBy(byName(addresses.url))
      .limit(limit),
  outlines: ({ db, pages, follows, byName }) =>
    db
      .select(pick(pages, 'key', 'id', 'url', 'title', 'canonical', 'views'))
      .from(pages)
      .where(sql`${inCollection} AND ${follows(pages.id, after)}`)
      .orderBy(byName(pages.id))
      .limit(limit),
  references: ({ db, pageReferences }) =>
    db.select(pick(pageReferences, 'packed')).from(pageReferences).where(eq(pageReferences.page, page)),
  alternates: ({ db, pages, contents, addresses, eachOf, lookUp, isNamed }) =>
    db
      .select({
        ...lookedUp({ page: pages.key, own: contents.hreflang }),
        listed: sql`(SELECT alternates FROM ${addresses}
          WHERE ${inCollection} AND ${isNamed(addresses.url, pages.url)})`.mapWith(addresses.alternates),
      })
      .from(sql`${eachOf('keys')} ${lookUp(pages, eq(pages.key, item))} ${lookUp(contents, eq(contents.page, item))}`),
  listedAlternates: ({ db, addresses, follows, byName }) =>
    db
      .select({ url: addresses.url, alternates: sql<Alternate[]>`alternates`.mapWith(addresses.alternates) })
      .from(addresses)
      .where(sql`${inCollection} AND ${follows(addresses.url, after)} AND alternates IS NOT NULL`)
      .orderBy(byName(addresses.url))
      .limit(limit),
  probe: ({ db, probes, isNamed }) =>
    db
      .select(pick(probes, 'page'))
      .from(probes)
      .where(sql`${inCollection} AND ${isNamed(probes.origin, origin)}`),
  probes: ({ db, probes, byName }) =>
    db.select(columnsWithout(probes, 'collection')).from(probes).where(inCollection).orderBy(byName(probes.origin)),
  importance: ({ pageReferences, traffic }) => sql`
    SELECT 1 WHERE EXISTS (SELECT 1 FROM ${pageReferences} WHERE ${inCollection})
      OR EXISTS (SELECT 1 FROM ${traffic} WHERE ${inCollection})`,
  robots: ({ db, robotsFiles, isNamed }) =>
    db
      .select(pick(robotsFiles, 'bytes', 'fetchedAt'))
      .from(robotsFiles)
      .where(sql`${inCollection} AND ${isNamed(robotsFiles.origin, origin)}`),
  robotsOrigins: ({ db, robotsFiles, byName }) =>
    db.select({ value: robotsFiles.origin }).from(robotsFiles).where(inCollection).orderBy(byName(robotsFiles.origin)),
  overlapping: ({ db, overlapping }) =>
    db.select({ value: overlapping.page }).from(overlapping).where(inCollection).orderBy(overlapping.page),
  truncated: ({ contents, eachOf, lookUp }) =>
    sql<{
      value: number;
    }>`SELECT ${item} FROM ${eachOf('keys')} ${lookUp(contents, eq(contents.page, item))} WHERE truncated`,
  choices: ({ db, choices, byName }) =>
    db.select(columnsWithout(choices, 'collection')).from(choices).where(inCollection).orderBy(byName(choices.page)),
  successors: ({ db, successors, byName }) =>
    db
      .select(columnsWithout(successors, 'collection'))
      .from(successors)
      .where(inCollection)
      .orderBy(byName(successors.url)),
  /** The pages that have this URL or id. */
  named: ({ pages, apart, isNamed }) => sql<{ value: number }>`
    SELECT key AS value FROM ${pages} WHERE ${apart('collection')} = ${collection} AND ${isNamed(pages.url, url)}
    UNION ALL SELECT key FROM ${pages} WHERE ${inCollection} AND ${isNamed(pages.id, url)}`,
} satisfies Queries;

/** Those that are counted change a row only if it differs, so that the count tells whether the collection has changed. */
export const writes = {
  list: ({ addresses, rowValues, nameKey, returning }) => sql<{ url: string }>`
    INSERT INTO ${addresses} (collection, listed_by, outcome, url)
    ${rowValues(sql`${collection}, ${source}, 'pending'`, pick(addresses, 'url'))}
    ${onConflict(sql`collection`, ...nameKey('url'))} listed_by = excluded.listed_by
    WHERE addresses.listed_by IS DISTINCT FROM excluded.listed_by ${returning(pick(addresses, 'url'))}`,
  unlist: ({ addresses, isNamed }) => sql`
    UPDATE ${addresses} SET listed_by = NULL, alternates = NULL
    WHERE ${inCollection} AND ${isNamed(addresses.url, url)} AND listed_by = coalesce(${source}, listed_by)`,
  setAlternates: ({ addresses, isNamed }) => {
    const { alternates } = parametersFor(pick(addresses, 'alternates'));
    return sql`UPDATE ${addresses} SET alternates = ${alternates}
      WHERE ${inCollection} AND ${isNamed(addresses.url, url)} AND CAST(alternates AS text) IS DISTINCT FROM ${alternates}`;
  },
  setOutcome: ({ addresses, nameKey }) => sql`
    ${insertInto(addresses, columnsWithout(addresses, 'listedBy', 'alternates'))}
    ${onConflict(sql`collection`, ...nameKey('url'))} outcome = excluded.outcome, redirects_to = excluded.redirects_to
    WHERE addresses.outcome <> excluded.outcome OR addresses.redirects_to IS DISTINCT FROM excluded.redirects_to`,
  putReferences: ({ pageReferences }) => sql`
    ${insertInto(pageReferences)} ${onConflict(sql`page`)} packed = excluded.packed
    WHERE page_references.packed <> excluded.packed`,
  deleteReferences: ({ db, pageReferences }) => db.delete(pageReferences).where(eq(pageReferences.page, page)),
  putProbe: putNamed('probes', 'origin'),
  putRobots: putNamed('robotsFiles', 'origin'),
  addOverlapping: ({ overlapping, rowValues }) => sql`
    INSERT INTO ${overlapping} (collection, page) ${rowValues(collection, pick(overlapping, 'page'))} ON CONFLICT DO NOTHING`,
  putChoice: putNamed('choices', 'page'),
  deleteChoice: ({ db, choices, isNamed }) =>
    db.delete(choices).where(sql`${inCollection} AND ${isNamed(choices.page, page)}`),
  putSuccessor: putNamed('successors', 'url'),
  deleteSuccessor: ({ db, successors, isNamed }) =>
    db.delete(successors).where(sql`${inCollection} AND ${isNamed(successors.url, url)}`),
  moveChoice: ({ choices, isNamed }) => sql`
    UPDATE ${choices} SET page = ${to} WHERE ${inCollection} AND ${isNamed(choices.page, from)}
      AND NOT EXISTS (SELECT 1 FROM ${choices} AS taken WHERE ${inCollection} AND ${isNamed(sql`taken.page`, to)})`,
} satisfies Queries;
