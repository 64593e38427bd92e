import { eq, sql } from 'drizzle-orm';
import type { AlternatesRow } from '../rows.js';
import type { ListedAlternates } from '../sites.js';
import { apart, byName, follows, isNamed, nameKey } from './columns.js';
import { contents, pages } from './schema/pages.js';
import { addresses, choices, overlapping, pageReferences, probes, robotsFiles, traffic } from './schema/sites.js';
import {
  after,
  collection,
  columnsOf,
  db,
  given,
  keys,
  limit,
  listOf,
  page,
  selection,
  statement,
  upsert,
  url,
} from './statement.js';

const [source, from, to] = [given('source', 'text'), given('from', 'text'), given('to', 'text')];
const inCollection = sql`collection = ${collection}`;
const isReferences = eq(pageReferences.page, page);
const sameAddress = listOf([sql`collection`, ...nameKey('url')]);

const { collection: _ofAddress, alternates: _alternates, ...addressRow } = columnsOf(addresses);
const { collection: _ofChoice, ...choiceRow } = columnsOf(choices);

const address = { ...addressRow, listed: sql<boolean>`listed_by IS NOT NULL` };

export const siteReads = {
  address: selection(
    db
      .select(address)
      .from(addresses)
      .where(sql`${inCollection} AND ${isNamed(addresses.url, url)}`),
  ),
  addresses: selection(
    db
      .select(address)
      .from(addresses)
      .where(sql`${inCollection} AND ${follows(addresses.url, after)}`)
      .orderBy(byName(addresses.url))
      .limit(limit),
  ),
  outlines: selection(
    db
      .select({
        key: pages.key,
        id: pages.id,
        url: pages.url,
        title: pages.title,
        canonical: pages.canonical,
        views: pages.views,
      })
      .from(pages)
      .where(sql`${inCollection} AND ${follows(pages.id, after)}`)
      .orderBy(byName(pages.id))
      .limit(limit),
  ),
  references: selection(db.select({ packed: pageReferences.packed }).from(pageReferences).where(isReferences)),
  alternates: statement<AlternatesRow>(sql`
    SELECT key AS page, (SELECT hreflang FROM ${contents} WHERE page = key) AS own,
      (SELECT alternates FROM ${addresses} WHERE addresses.${inCollection} AND ${isNamed(addresses.url, pages.url)}) AS listed
    FROM ${pages} WHERE key = ANY (${keys})`),
  listedAlternates: statement<ListedAlternates>(sql`
    SELECT url, alternates FROM ${addresses} WHERE ${inCollection} AND ${follows(addresses.url, after)}
      AND alternates IS NOT NULL ORDER BY ${byName(addresses.url)} LIMIT ${given('limit', 'bigint')}`),
  probe: selection(
    db
      .select({ page: probes.page })
      .from(probes)
      .where(sql`${inCollection} AND ${isNamed(probes.origin, given('origin', 'text'))}`),
  ),
  probes: selection(
    db
      .select({ origin: probes.origin, fetchedAt: probes.fetchedAt, page: probes.page })
      .from(probes)
      .where(inCollection)
      .orderBy(byName(probes.origin)),
  ),
  importance: statement(sql`
    SELECT WHERE EXISTS (SELECT FROM ${pageReferences} WHERE ${inCollection})
      OR EXISTS (SELECT FROM ${traffic} WHERE ${inCollection})`),
  robots: selection(
    db
      .select({ bytes: robotsFiles.bytes, fetchedAt: robotsFiles.fetchedAt })
      .from(robotsFiles)
      .where(sql`${inCollection} AND ${isNamed(robotsFiles.origin, given('origin', 'text'))}`),
  ),
  robotsOrigins: selection(
    db.select({ origin: robotsFiles.origin }).from(robotsFiles).where(inCollection).orderBy(byName(robotsFiles.origin)),
  ),
  overlapping: selection(
    db.select({ page: overlapping.page }).from(overlapping).where(inCollection).orderBy(overlapping.page),
  ),
  truncated: selection(
    db
      .select({ page: contents.page })
      .from(contents)
      .where(sql`page = ANY (${keys}) AND truncated`),
  ),
  choices: selection(db.select(choiceRow).from(choices).where(inCollection).orderBy(byName(choices.page))),
};

/** Each changes a row only if it differs, so that its count tells whether the collection has changed. */
export const siteWrites = {
  list: statement(sql`
    INSERT INTO ${addresses} (collection, url, listed_by, outcome)
    SELECT ${collection}, unnest(${given('urls', 'text[]')}), ${source}, 'pending'
    ON CONFLICT (${sameAddress}) DO UPDATE SET listed_by = excluded.listed_by
    WHERE addresses.listed_by IS DISTINCT FROM excluded.listed_by`),
  unlist: statement(
    db
      .update(addresses)
      .set({ listedBy: null, alternates: null })
      .where(sql`${inCollection} AND ${isNamed(addresses.url, url)} AND listed_by = coalesce(${source}, listed_by)`),
  ),
  setAlternates: statement(sql`
    UPDATE ${addresses} SET alternates = ${given('alternates', 'text')}::json
    WHERE ${inCollection} AND ${isNamed(addresses.url, url)} AND alternates::text IS DISTINCT FROM ${given('alternates', 'text')}`),
  putProbe: statement(upsert(probes, [sql`collection`, ...nameKey('origin')])),
  setOutcome: statement(sql`
    INSERT INTO ${addresses} (collection, url, outcome, redirects_to)
    VALUES (${collection}, ${url}, ${given('outcome', 'text')}, ${given('redirectsTo', 'text')})
    ON CONFLICT (${sameAddress}) DO UPDATE SET outcome = excluded.outcome, redirects_to = excluded.redirects_to
    WHERE (addresses.outcome, addresses.redirects_to) IS DISTINCT FROM (excluded.outcome, excluded.redirects_to)`),
  putReferences: statement(sql`${upsert(pageReferences, [sql`page`])} WHERE page_references.packed <> excluded.packed`),
  deleteReferences: statement(db.delete(pageReferences).where(isReferences)),
  putRobots: statement(upsert(robotsFiles, [sql`collection`, ...nameKey('origin')])),
  addOverlapping: statement(
    sql`INSERT INTO ${overlapping} (collection, page) SELECT ${collection}, unnest(${keys}) ON CONFLICT DO NOTHING`,
  ),
  deleteOverlapping: statement(db.delete(overlapping).where(sql`${inCollection} AND page = ${page}`)),
  putChoice: statement(upsert(choices, [sql`collection`, ...nameKey('page')])),
  deleteChoice: statement(
    db.delete(choices).where(sql`${inCollection} AND ${isNamed(choices.page, given('page', 'text'))}`),
  ),
  moveChoice: statement(sql`
    UPDATE ${choices} SET page = ${to} WHERE ${inCollection} AND ${isNamed(sql`page`, from)}
      AND NOT EXISTS (SELECT FROM ${choices} AS taken WHERE taken.${inCollection} AND ${isNamed(sql`taken.page`, to)})`),
  deleteCollection: [addresses, pageReferences, robotsFiles, probes, overlapping, choices].map((table) =>
    statement(db.delete(table).where(inCollection)),
  ),
};
