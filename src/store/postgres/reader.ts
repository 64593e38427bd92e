import type { SignedPage } from '../../core/clusters/signature-clusters.js';
import type { Analysis } from '../../core/fingerprint/analysis.js';
import type { SignatureKind } from '../../core/fingerprint/signatures.js';
import type { Hit } from '../../core/match/candidates.js';
import type { Lookup, Place } from '../../core/match/candidates.js';
import type { SentenceStatus } from '../../core/template/ranges.js';
import { unpackKeywords, unpackText } from '../packing.js';
import { KIND_CODES, UNSTORED, analysisFrom, hitsOf, standingsFrom, stored } from '../rows.js';
import type { KeptSource, PageRow, Pair, Reader, Repeat, Ruling, Staleness, StoredCollection } from '../store.js';
import type { Changes } from './changes.js';
import type { Connection } from './connection.js';
import { lookUps } from './fingerprint-statements.js';
import { PostgresKeys } from './key-access.js';
import { reads, withMask } from './read-statements.js';
import { PostgresScans } from './scan-access.js';
import { PostgresSites } from './site-access.js';
import type { Statement } from './statement.js';
import { templateReads } from './template-statements.js';
import { PostgresTraffic } from './traffic-access.js';
import { PostgresWatches } from './watch-access.js';
import { PostgresWebhooks } from './webhook-access.js';

/** Each list is in the order in which SQLite gives it, since a tie is sometimes settled by it. */
export class PostgresReader implements Reader {
  readonly scans: PostgresScans;
  readonly keys: PostgresKeys;
  readonly webhooks: PostgresWebhooks;
  readonly sites: PostgresSites;
  readonly traffic: PostgresTraffic;
  readonly watches: PostgresWatches;
  protected readonly db: Connection;
  protected readonly changes: Changes;

  constructor(db: Connection, changes: Changes) {
    this.db = db;
    this.changes = changes;
    this.scans = new PostgresScans(db);
    this.keys = new PostgresKeys(db);
    this.webhooks = new PostgresWebhooks(db);
    this.sites = new PostgresSites(db, changes);
    this.traffic = new PostgresTraffic(db, changes);
    this.watches = new PostgresWatches(db);
  }

  async collection(name: string): Promise<StoredCollection | undefined> {
    await this.changes.flush();
    return this.db.first(reads.collection, { name });
  }

  async collections(after: string, limit: number): Promise<StoredCollection[]> {
    await this.changes.flush();
    return this.db.all(reads.collections, { after, limit });
  }

  async page(collection: number, id: string): Promise<PageRow | undefined> {
    return (await this.db.all(reads.page, { collection, id })).map(withMask).at(0);
  }

  async pages(collection: number, after: string, limit: number): Promise<PageRow[]> {
    return (await this.db.all(reads.pages, { collection, after, limit })).map(withMask);
  }

  async pagesAt(collection: number, url: string): Promise<number[]> {
    return (await this.db.all(reads.pagesAt, { collection, url })).map(({ key }) => key).sort((a, b) => a - b);
  }

  async pageRows(keys: number[]): Promise<PageRow[]> {
    if (keys.length === 0) return [];
    const rows = new Map((await this.db.all(reads.pageRows, { keys })).map((row) => [row.key, withMask(row)]));
    return keys.flatMap((key) => rows.get(key) ?? []);
  }

  async analysis(page: number): Promise<Analysis> {
    return analysisFrom(stored(await this.db.first(reads.analysis, { page }), page));
  }

  async source(page: number): Promise<KeptSource> {
    const { stated, html } = stored(await this.db.first(reads.source, { page }), page);
    return { stated, html: html === null ? undefined : unpackText(html) };
  }

  async staleCollections(): Promise<string[]> {
    return (await this.db.all(reads.staleCollections)).map(({ name }) => name);
  }

  async stalePages(collection: number, stale: Staleness, limit: number): Promise<PageRow[]> {
    return (await this.db.all(reads.stalePages, { collection, stale, limit })).map(withMask);
  }

  expiredPages(now: string, limit: number): ReturnType<Reader['expiredPages']> {
    return this.db.all(reads.expiredPages, { now, limit });
  }

  countStale(collection: number): Promise<number> {
    return this.#counted(reads.countStale, { collection });
  }

  countWithoutHtml(collection: number): Promise<number> {
    return this.#counted(reads.countWithoutHtml, { collection });
  }

  async shingleHolders(collection: number, keys: number[], page = UNSTORED): Promise<Lookup<number>> {
    const holders: Lookup<number> = { hits: [], common: [] };
    if (keys.length === 0) return holders;
    for (const { hash, pages } of await this.db.all(lookUps.shingleHolders, { collection, keys, page })) {
      if (pages === null) holders.common.push(hash);
      else for (const holder of pages) holders.hits.push([hash, holder]);
    }
    return holders;
  }

  async shingleNeighbours(collection: number, keys: number[], place: Place, limit: number): Promise<Hit<number>[]> {
    if (keys.length === 0) return [];
    const parameters = { collection, keys, words: place.words, page: place.key ?? UNSTORED, limit };
    return hitsOf(keys, await this.db.all(lookUps.shingleNeighbours, parameters));
  }

  async shortestHolders(collection: number, keys: number[], words: number, limit: number): Promise<Hit<number>[]> {
    if (keys.length === 0) return [];
    return hitsOf(keys, await this.db.all(lookUps.longerHolders, { collection, keys, words, page: 0, limit }));
  }

  /** Every fingerprint is kept whole. */
  async mayHide(): Promise<boolean> {
    return false;
  }

  async signatureHolders(
    collection: number,
    kind: SignatureKind,
    hashes: string[],
    most: number,
  ): Promise<Lookup<string>> {
    const parameters = { collection, kind: KIND_CODES[kind], hashes, limit: most + 1 };
    const holders = await this.db.all(lookUps.signatureHolders, parameters);
    const common = hashes.filter((_, i) => holders[i].pages.length > most);
    for (const { pages } of holders) pages.splice(most);
    return { hits: hitsOf(hashes, holders), common };
  }

  async sharedSignatures(collection: number, kind: SignatureKind): Promise<SignedPage[][]> {
    const groups = await this.db.all(lookUps.sharedSignatures, { collection, kind: KIND_CODES[kind] });
    const keys = [...new Set(groups.flatMap(({ pages }) => pages))];
    const holders = new Map<number, SignedPage>();
    for (const { words, keywords, ...holder } of await this.db.all(reads.holders, { keys }))
      holders.set(holder.page, { ...holder, keywords: unpackKeywords(keywords, words) });
    return groups.map(({ pages }) => pages.map((page) => stored(holders.get(page), page)));
  }

  async standings(collection: number, keys: number[]): Promise<Map<number, SentenceStatus>> {
    const rows = await this.db.all(templateReads.standings, { collection, keys });
    return standingsFrom(
      rows.flatMap(({ sentence, isTemplate }) => (isTemplate === null ? sentence : [])),
      rows.flatMap(({ sentence, isTemplate }) => (isTemplate === null ? [] : { sentence, isTemplate })),
    );
  }

  async sentenceHolders(collection: number, site: number, sentence: number, limit: number): Promise<number[]> {
    return (await this.db.all(lookUps.sentenceHolders, { collection, site, sentence, limit }))[0].pages;
  }

  countHolders(collection: number, site: number, sentence: number): Promise<number> {
    return this.#counted(lookUps.countHolders, { collection, site, sentence });
  }

  repeats(collection: number, site: number, sentences: number[]): Promise<Repeat[]> {
    const keys = [...new Set(sentences)].sort((a, b) => a - b);
    return this.db.all(templateReads.repeats, { collection, site, keys });
  }

  commonestRepeats(collection: number, site: number | undefined, limit: number): Promise<Repeat[]> {
    return this.db.all(templateReads.commonest, { collection, site, limit });
  }

  rulings(collection: number): Promise<Ruling[]> {
    return this.db.all(templateReads.rulings, { collection });
  }

  async pairsOf(collection: number, page: number): Promise<Pair[]> {
    const [withLower, withHigher] = await Promise.all([
      this.db.all(reads.pairsWithHigh, { page }),
      this.db.all(reads.pairsWithLow, { collection, page }),
    ]);
    return [...withLower.map((pair) => ({ ...pair, page, other: pair.page })), ...withHigher];
  }

  pairsFrom(collection: number, threshold: number): Promise<Pair[]> {
    return this.db.all(reads.pairsFrom, { collection, threshold });
  }

  countSampled(collection: number): Promise<number> {
    return this.#counted(reads.countSampled, { collection });
  }

  lastChange(collection: number): Promise<number> {
    return this.changes.last(collection);
  }

  changedPages(collection: number, since: number): Promise<number[] | undefined> {
    return this.changes.pagesSince(collection, since);
  }

  async #counted(statement: Statement<{ count: number }>, parameters: Record<string, number>): Promise<number> {
    return (await this.db.all(statement, parameters))[0].count;
  }
}
