import { isDeepStrictEqual } from 'node:util';
import { and, asc, eq, gt, isNotNull, sql, type SQL } from 'drizzle-orm';
import type { Outcome } from '../../contract/scan.js';
import type { Alternate } from '../../core/extract/indexing/indexing.js';
import type { References } from '../../core/extract/links/references.js';
import type { MissingPage } from '../../core/pages/soft-404.js';
import { packText, unpackText } from '../packing.js';
import { alternatesFrom, missingPagesFrom } from '../rows.js';
import type { Address, Choice, ListedAlternates, PageOutline, Probe, SiteWriter } from '../sites.js';
import { ChangeLog } from './change-log.js';
import { eachOf, given, insertRows, item, parametersNamed, prepareRaw, type Db } from './parameters.js';
import { prepareRevise } from './revision.js';
import { contents, pages } from './schema.js';
import { addresses, choices, overlaps, pageReferences, probes, robotsFiles, traffic } from './site-schema.js';

const [collection, url, page] = [given('collection'), given('url'), given('page')];
const limit = sql.placeholder('limit');

const { listedBy, outcome, redirectsTo } = addresses;
const addressRow = { url: addresses.url, listed: isNotNull(listedBy).mapWith(Boolean), listedBy, outcome, redirectsTo };

/** Only what runs for each page is prepared. */
// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- Drizzle infers each statement's type.
function prepare(db: Db) {
  const source = given('source');
  const fate = parametersNamed('outcome', 'redirectsTo');
  return {
    revise: prepareRevise(db),
    changes: new ChangeLog(db),
    address: db
      .select(addressRow)
      .from(addresses)
      .where(and(eq(addresses.collection, collection), eq(addresses.url, url)))
      .prepare(),
    references: db.select().from(pageReferences).where(eq(pageReferences.page, page)).prepare(),
    putReferences: db
      .insert(pageReferences)
      .values(parametersNamed('page', 'collection', 'packed'))
      .onConflictDoUpdate({
        target: pageReferences.page,
        set: parametersNamed('packed'),
        setWhere: sql`packed <> excluded.packed`,
      })
      .prepare(),
    deleteReferences: db.delete(pageReferences).where(eq(pageReferences.page, page)).prepare(),
    addOverlapping: insertRows(db, overlaps, sql`${collection}, ${item}`),
    deleteOverlapping: db
      .delete(overlaps)
      .where(and(eq(overlaps.collection, collection), eq(overlaps.page, page)))
      .prepare(),
    list: prepareRaw<unknown>(
      db,
      sql`INSERT INTO ${addresses} SELECT ${collection}, ${item}, ${source}, 'pending', NULL, NULL FROM ${eachOf('urls')} WHERE true
          ON CONFLICT DO UPDATE SET listed_by = excluded.listed_by WHERE listed_by IS NOT excluded.listed_by RETURNING 1`,
    ),
    unlist: db
      .update(addresses)
      .set({ listedBy: null, alternates: null })
      .where(sql`collection = ${collection} AND url = ${url} AND listed_by = coalesce(${source}, listed_by)`)
      .prepare(),
    setAlternates: db
      .update(addresses)
      .set(parametersNamed('alternates'))
      .where(sql`collection = ${collection} AND url = ${url} AND alternates IS NOT ${given('alternates')}`)
      .prepare(),
    setOutcome: db
      .insert(addresses)
      .values({ collection, url, ...fate })
      .onConflictDoUpdate({
        target: [addresses.collection, addresses.url],
        set: fate,
        setWhere: sql`outcome <> excluded.outcome OR redirects_to IS NOT excluded.redirects_to`,
      })
      .prepare(),
    alternates: db
      .select({ page: pages.key, own: contents.hreflang, listed: addresses.alternates })
      .from(eachOf('keys'))
      .crossJoin(pages)
      .crossJoin(contents)
      .leftJoin(addresses, and(eq(addresses.collection, collection), eq(addresses.url, pages.url)))
      .where(and(eq(pages.key, item), eq(contents.page, item)))
      .prepare(),
    truncated: db
      .select({ page: contents.page })
      .from(eachOf('keys'))
      .crossJoin(contents)
      .where(and(eq(contents.page, item), eq(contents.truncated, true)))
      .prepare(),
    outlines: db
      .select({
        key: pages.key,
        id: pages.id,
        url: pages.url,
        title: pages.title,
        canonical: pages.canonical,
        views: pages.views,
      })
      .from(pages)
      .where(and(eq(pages.collection, collection), gt(pages.id, given('after'))))
      .orderBy(asc(pages.id))
      .limit(limit)
      .prepare(),
  };
}

const isRobots = (key: number, origin: string): SQL | undefined =>
  and(eq(robotsFiles.collection, key), eq(robotsFiles.origin, origin));

export class SqliteSites implements SiteWriter {
  readonly #db: Db;
  readonly #prepared: ReturnType<typeof prepare>;

  constructor(db: Db) {
    this.#db = db;
    this.#prepared = prepare(db);
  }

  async address(collection: number, url: string): Promise<Address | undefined> {
    return this.#prepared.address.get({ collection, url });
  }

  async addresses(collection: number, after: string, limit: number): Promise<Address[]> {
    return this.#db
      .select(addressRow)
      .from(addresses)
      .where(and(eq(addresses.collection, collection), gt(addresses.url, after)))
      .orderBy(asc(addresses.url))
      .limit(limit)
      .all();
  }

  async outlines(collection: number, after: string, limit: number): Promise<PageOutline[]> {
    return this.#prepared.outlines.all({ collection, after, limit });
  }

  async references(page: number): Promise<References | undefined> {
    const row = this.#prepared.references.get({ page });
    return row && (JSON.parse(unpackText(row.packed)) as References);
  }

  async alternates(collection: number, keys: number[]): Promise<Map<number, Alternate[]>> {
    return alternatesFrom(this.#prepared.alternates.all({ collection, keys: JSON.stringify(keys) }));
  }

  async listedAlternates(collection: number, after: string, limit: number): Promise<ListedAlternates[]> {
    const { url, alternates } = addresses;
    return this.#db
      .select({ url, alternates: sql<Alternate[]>`${alternates}`.mapWith(alternates) })
      .from(addresses)
      .where(and(eq(addresses.collection, collection), gt(url, after), isNotNull(alternates)))
      .orderBy(asc(url))
      .limit(limit)
      .all();
  }

  async probes(collection: number): Promise<Probe[]> {
    const { origin, fetchedAt, page } = probes;
    return this.#db.select({ origin, fetchedAt, page }).from(probes).where(eq(probes.collection, collection)).all();
  }

  async missingPages(collection: number): Promise<Map<string, MissingPage>> {
    return missingPagesFrom(await this.probes(collection));
  }

  async hasImportance(collection: number): Promise<boolean> {
    return [pageReferences, traffic].some(
      (table) => this.#db.values(sql`SELECT 1 FROM ${table} WHERE collection = ${collection} LIMIT 1`).length > 0,
    );
  }

  async robots(collection: number, origin: string): ReturnType<SiteWriter['robots']> {
    const { bytes, fetchedAt } = robotsFiles;
    return this.#db.select({ bytes, fetchedAt }).from(robotsFiles).where(isRobots(collection, origin)).get();
  }

  async robotsOrigins(collection: number): Promise<string[]> {
    const { origin } = robotsFiles;
    const rows = this.#db
      .select({ origin })
      .from(robotsFiles)
      .where(eq(robotsFiles.collection, collection))
      .orderBy(asc(origin))
      .all();
    return rows.map((row) => row.origin);
  }

  async overlapping(collection: number): Promise<number[]> {
    const rows = this.#db.select().from(overlaps).where(eq(overlaps.collection, collection)).all();
    return rows.map(({ page }) => page);
  }

  async truncatedAmong(keys: number[]): Promise<number[]> {
    return this.#prepared.truncated.all({ keys: JSON.stringify(keys) }).map(({ page }) => page);
  }

  async choices(collection: number): Promise<Choice[]> {
    const { page, pin, acceptance } = choices;
    return this.#db.select({ page, pin, acceptance }).from(choices).where(eq(choices.collection, collection)).all();
  }

  async list(collection: number, urls: string[], source: string): Promise<void> {
    this.#reviseIf(collection, this.#prepared.list.all({ collection, source, urls: JSON.stringify(urls) }).length);
  }

  async unlist(collection: number, url: string, source?: string): Promise<void> {
    this.#changeAt(collection, url, this.#prepared.unlist.run({ collection, url, source: source ?? null }).changes);
  }

  async setAlternates(collection: number, url: string, declared: Alternate[]): Promise<void> {
    const alternates = declared.length === 0 ? null : JSON.stringify(declared);
    this.#changeAt(collection, url, this.#prepared.setAlternates.run({ collection, url, alternates }).changes);
  }

  async putProbe(collection: number, probe: Probe): Promise<void> {
    const isProbe = and(eq(probes.collection, collection), eq(probes.origin, probe.origin));
    const old = this.#db.delete(probes).where(isProbe).returning().get();
    this.#db
      .insert(probes)
      .values({ collection, ...probe })
      .run();
    if (isDeepStrictEqual(old?.page ?? null, probe.page)) return;
    this.#prepared.revise(collection);
    this.#prepared.changes.add(collection, null);
  }

  async setOutcome(collection: number, url: string, outcome: Outcome, redirectsTo: string | null): Promise<void> {
    this.#reviseIf(collection, this.#prepared.setOutcome.run({ collection, url, outcome, redirectsTo }).changes);
  }

  async setReferences(collection: number, page: number, references: References | undefined): Promise<void> {
    const { changes } =
      references === undefined
        ? this.#prepared.deleteReferences.run({ page })
        : this.#prepared.putReferences.run({ collection, page, packed: packText(JSON.stringify(references)) });
    this.#reviseIf(collection, changes);
  }

  async putRobots(collection: number, origin: string, file: Uint8Array, fetchedAt: number): Promise<void> {
    const [old, bytes] = [await this.robots(collection, origin), Buffer.from(file)];
    this.#db.delete(robotsFiles).where(isRobots(collection, origin)).run();
    this.#db.insert(robotsFiles).values({ collection, origin, bytes, fetchedAt }).run();
    if (old === undefined || !bytes.equals(old.bytes)) this.#prepared.revise(collection);
  }

  async addOverlapping(collection: number, keys: number[]): Promise<void> {
    this.#prepared.addOverlapping.run({ collection, keys: JSON.stringify(keys) });
  }

  async putChoice(collection: number, choice: Choice): Promise<void> {
    const isChoice = and(eq(choices.collection, collection), eq(choices.page, choice.page));
    this.#db.delete(choices).where(isChoice).run();
    if ((choice.pin ?? choice.acceptance) !== null)
      this.#db
        .insert(choices)
        .values({ collection, ...choice })
        .run();
    this.#prepared.revise(collection);
    this.#prepared.changes.addNamed(collection, choice.page);
  }

  async moveChoice(collection: number, from: string, to: string): Promise<void> {
    const move = sql`UPDATE OR IGNORE ${choices} SET page = ${to} WHERE collection = ${collection} AND page = ${from}`;
    if (this.#db.run(move).changes === 0) return;
    this.#prepared.revise(collection);
    for (const name of [from, to]) this.#prepared.changes.addNamed(collection, name);
  }

  deletePage(collection: number, page: number): void {
    this.#prepared.deleteReferences.run({ page });
    this.#prepared.deleteOverlapping.run({ collection, page });
  }

  deleteCollection(collection: number): void {
    for (const table of [addresses, pageReferences, robotsFiles, probes, overlaps, choices])
      this.#db.delete(table).where(eq(table.collection, collection)).run();
  }

  /** For what the clusters of the page at that URL rest on. */
  #changeAt(collection: number, url: string, changes: number): void {
    this.#reviseIf(collection, changes);
    if (changes > 0) this.#prepared.changes.addNamed(collection, url);
  }

  #reviseIf(collection: number, changes: number): void {
    if (changes > 0) this.#prepared.revise(collection);
  }
}
