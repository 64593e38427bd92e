import { isDeepStrictEqual } from 'node:util';
import type { Outcome } from '../../contract/scan.js';
import type { Alternate } from '../../core/extract/indexing/indexing.js';
import type { References } from '../../core/extract/links/references.js';
import type { MissingPage } from '../../core/pages/soft-404.js';
import { packText, unpackText } from '../packing.js';
import { alternatesFrom, missingPagesFrom } from '../rows.js';
import type { Address, Choice, ListedAlternates, PageOutline, Probe, SiteWriter } from '../sites.js';
import type { Changes } from './changes.js';
import type { Connection } from './connection.js';
import { siteReads as reads, siteWrites as writes } from './site-statements.js';
import type { Parameters, Statement } from './statement.js';

export class PostgresSites implements SiteWriter {
  readonly #db: Connection;
  readonly #changes: Changes;

  constructor(db: Connection, changes: Changes) {
    this.#db = db;
    this.#changes = changes;
  }

  address(collection: number, url: string): Promise<Address | undefined> {
    return this.#db.first(reads.address, { collection, url });
  }

  addresses(collection: number, after: string, limit: number): Promise<Address[]> {
    return this.#db.all(reads.addresses, { collection, after, limit });
  }

  outlines(collection: number, after: string, limit: number): Promise<PageOutline[]> {
    return this.#db.all(reads.outlines, { collection, after, limit });
  }

  async references(page: number): Promise<References | undefined> {
    const row = await this.#db.first(reads.references, { page });
    return row && (JSON.parse(unpackText(row.packed)) as References);
  }

  async alternates(collection: number, keys: number[]): Promise<Map<number, Alternate[]>> {
    return alternatesFrom(await this.#db.all(reads.alternates, { collection, keys }));
  }

  listedAlternates(collection: number, after: string, limit: number): Promise<ListedAlternates[]> {
    return this.#db.all(reads.listedAlternates, { collection, after, limit });
  }

  probes(collection: number): Promise<Probe[]> {
    return this.#db.all(reads.probes, { collection });
  }

  async missingPages(collection: number): Promise<Map<string, MissingPage>> {
    return missingPagesFrom(await this.probes(collection));
  }

  async hasImportance(collection: number): Promise<boolean> {
    return (await this.#db.count(reads.importance, { collection })) > 0;
  }

  robots(collection: number, origin: string): ReturnType<SiteWriter['robots']> {
    return this.#db.first(reads.robots, { collection, origin });
  }

  async robotsOrigins(collection: number): Promise<string[]> {
    return (await this.#db.all(reads.robotsOrigins, { collection })).map(({ origin }) => origin);
  }

  async overlapping(collection: number): Promise<number[]> {
    return (await this.#db.all(reads.overlapping, { collection })).map(({ page }) => page);
  }

  async truncatedAmong(keys: number[]): Promise<number[]> {
    const truncated = new Set((await this.#db.all(reads.truncated, { keys })).map(({ page }) => page));
    return keys.filter((key) => truncated.has(key));
  }

  choices(collection: number): Promise<Choice[]> {
    return this.#db.all(reads.choices, { collection });
  }

  list(collection: number, urls: string[], source: string): Promise<void> {
    // One statement may not update a row twice.
    return this.#change(collection, writes.list, { urls: [...new Set(urls)], source });
  }

  unlist(collection: number, url: string, source?: string): Promise<void> {
    return this.#changeAt(collection, url, writes.unlist, { source });
  }

  setAlternates(collection: number, url: string, declared: Alternate[]): Promise<void> {
    const alternates = declared.length === 0 ? null : JSON.stringify(declared);
    return this.#changeAt(collection, url, writes.setAlternates, { alternates });
  }

  async putProbe(collection: number, probe: Probe): Promise<void> {
    const old = await this.#db.first(reads.probe, { collection, origin: probe.origin });
    await this.#db.send(writes.putProbe, { collection, ...probe });
    if (isDeepStrictEqual(old?.page ?? null, probe.page)) return;
    this.#changes.revise(collection);
    this.#changes.add(collection);
  }

  setOutcome(collection: number, url: string, outcome: Outcome, redirectsTo: string | null): Promise<void> {
    return this.#change(collection, writes.setOutcome, { url, outcome, redirectsTo });
  }

  setReferences(collection: number, page: number, references: References | undefined): Promise<void> {
    return references === undefined
      ? this.#change(collection, writes.deleteReferences, { page })
      : this.#change(collection, writes.putReferences, { page, packed: packText(JSON.stringify(references)) });
  }

  async putRobots(collection: number, origin: string, bytes: Uint8Array, fetchedAt: number): Promise<void> {
    const old = await this.robots(collection, origin);
    await this.#db.send(writes.putRobots, { collection, origin, bytes, fetchedAt });
    if (old === undefined || Buffer.compare(bytes, old.bytes) !== 0) this.#changes.revise(collection);
  }

  addOverlapping(collection: number, keys: number[]): Promise<void> {
    return this.#db.send(writes.addOverlapping, { collection, keys });
  }

  async putChoice(collection: number, choice: Choice): Promise<void> {
    const isEmpty = (choice.pin ?? choice.acceptance) === null;
    await this.#db.send(isEmpty ? writes.deleteChoice : writes.putChoice, { collection, ...choice });
    this.#changes.revise(collection);
    await this.#changes.addNamed(collection, choice.page);
  }

  async moveChoice(collection: number, from: string, to: string): Promise<void> {
    if ((await this.#db.count(writes.moveChoice, { collection, from, to })) === 0) return;
    this.#changes.revise(collection);
    for (const name of [from, to]) await this.#changes.addNamed(collection, name);
  }

  deletePage(collection: number, page: number): Promise<void> {
    return this.#db.sendEach([writes.deleteReferences, writes.deleteOverlapping], { collection, page });
  }

  deleteCollection(collection: number): Promise<void> {
    return this.#db.sendEach(writes.deleteCollection, { collection });
  }

  /** For what the clusters of the page at that URL rest on. */
  async #changeAt(collection: number, url: string, change: Statement, parameters: Parameters): Promise<void> {
    if ((await this.#db.count(change, { collection, url, ...parameters })) === 0) return;
    this.#changes.revise(collection);
    await this.#changes.addNamed(collection, url);
  }

  async #change(collection: number, change: Statement, parameters: Parameters): Promise<void> {
    if ((await this.#db.count(change, { collection, ...parameters })) > 0) this.#changes.revise(collection);
  }
}
