import type { SignedPage } from '../../core/clusters/signature-clusters.js';
import type { Analysis } from '../../core/fingerprint/analysis.js';
import type { SignatureKind } from '../../core/fingerprint/signatures.js';
import type { Hit } from '../../core/match/candidates.js';
import type { Lookup, Place } from '../../core/match/candidates.js';
import type { SentenceStatus } from '../../core/template/ranges.js';
import { siteKey, siteOf } from '../../core/template/site.js';
import { unpackKeywords, unpackText } from '../packing.js';
import { KIND_CODES, UNSTORED, analysisFrom, hitsOf, standingsFrom, stored } from '../rows.js';
import type {
  Fingerprint,
  KeptSource,
  PageRow,
  Pair,
  Reader,
  Repeat,
  Ruling,
  Salvage,
  Staleness,
  StoredCollection,
} from '../store.js';
import { CROWD } from '../store.js';
import { ChangeLog } from './change-log.js';
import { FingerprintReader, type Found } from './fingerprint-reader.js';
import { SqliteKeys } from './key-access.js';
import type { Db } from './parameters.js';
import type { Postings } from './postings/postings.js';
import { prepareReads, type ReadStatements } from './read-statements.js';
import { salvageOf } from './salvage.js';
import { SqliteScanReader } from './scan-access.js';
import { SqliteSites } from './site-access.js';
import { prepareTemplateReads, type TemplateReads } from './template-statements.js';
import { SqliteTraffic } from './traffic-access.js';
import { SqliteWatches } from './watch-access.js';
import { SqliteWebhooks } from './webhook-access.js';

export class SqliteReader implements Reader {
  readonly scans: SqliteScanReader;
  readonly keys: SqliteKeys;
  readonly webhooks: SqliteWebhooks;
  readonly sites: SqliteSites;
  readonly traffic: SqliteTraffic;
  readonly watches: SqliteWatches;
  readonly salvage: Salvage;
  protected readonly fingerprints: FingerprintReader;
  protected readonly changes: ChangeLog;
  readonly #reads: ReadStatements;
  readonly #template: TemplateReads;

  constructor(db: Db, postings: Postings) {
    this.fingerprints = new FingerprintReader(db, postings, (page) => this.analysis(page));
    this.changes = new ChangeLog(db);
    this.scans = new SqliteScanReader(db);
    this.keys = new SqliteKeys(db);
    this.webhooks = new SqliteWebhooks(db);
    this.sites = new SqliteSites(db);
    this.traffic = new SqliteTraffic(db);
    this.watches = new SqliteWatches(db);
    this.salvage = salvageOf(db.$client);
    this.#reads = prepareReads(db);
    this.#template = prepareTemplateReads(db);
  }

  async collection(name: string): Promise<StoredCollection | undefined> {
    return this.#reads.collection.get({ name });
  }

  async collections(after: string, limit: number): Promise<StoredCollection[]> {
    return this.#reads.collections.all({ after, limit });
  }

  async page(collection: number, id: string): Promise<PageRow | undefined> {
    return this.#reads.page({ collection, id }).at(0);
  }

  async pages(collection: number, after: string, limit: number): Promise<PageRow[]> {
    return this.#reads.pages({ collection, after, limit });
  }

  async pagesAt(collection: number, url: string): Promise<number[]> {
    return this.#reads.pagesAt.all({ collection, url }).map(({ key }) => key);
  }

  async pageRows(pages: number[]): Promise<PageRow[]> {
    return this.#reads.pageRows({ pages: JSON.stringify(pages) });
  }

  async analysis(page: number): Promise<Analysis> {
    return analysisFrom(stored(this.#reads.analysis.get({ page }), page));
  }

  async source(page: number): Promise<KeptSource> {
    const { stated, html } = stored(this.#reads.source.get({ page }), page);
    return { stated, html: html === null ? undefined : unpackText(html) };
  }

  async staleCollections(): Promise<string[]> {
    return this.#reads.staleCollections.all().map(({ name }) => name);
  }

  async stalePages(collection: number, stale: Staleness, limit: number): Promise<PageRow[]> {
    return this.#reads.stalePages({ collection, stale, limit });
  }

  async expiredPages(now: string, limit: number): ReturnType<Reader['expiredPages']> {
    return this.#reads.expiredPages.all({ now, limit });
  }

  async countStale(collection: number): Promise<number> {
    return this.#reads.countStale.get({ collection })?.count ?? 0;
  }

  async countWithoutHtml(collection: number): Promise<number> {
    return this.#reads.countWithoutHtml.get({ collection })?.count ?? 0;
  }

  async shingleHolders(collection: number, shingles: number[], page = UNSTORED): Promise<Lookup<number>> {
    return this.holdersIn(collection, await this.fingerprints.findShingles(collection, shingles, page), page);
  }

  protected holdersIn(collection: number, found: Omit<Found<number>, 'keys'>, page: number): Lookup<number> {
    if (found.crowded.length === 0) return { hits: postedHits(found), common: [] };
    const shared = this.#reads.sharedShingles.all({
      collection,
      page,
      limit: CROWD,
      keys: JSON.stringify(found.crowded),
    });
    const rare = shared.filter(({ isCommon }) => !isCommon).map(({ hash }) => hash);
    const holders =
      rare.length === 0 ? [] : this.#reads.shingleHolders.all({ collection, page, keys: JSON.stringify(rare) });
    const common = shared.filter(({ isCommon }) => isCommon).map(({ hash }) => hash);
    return { hits: postedHits(found).concat(hitsOf(rare, holders)), common };
  }

  async shingleNeighbours(collection: number, shingles: number[], place: Place, reach: number): Promise<Hit<number>[]> {
    if (shingles.length === 0) return [];
    const parameters = {
      collection,
      words: place.words,
      page: place.key ?? UNSTORED,
      limit: reach,
      keys: JSON.stringify(shingles),
    };
    return hitsOf(shingles, this.#reads.shingleNeighbours.all(parameters));
  }

  async shortestHolders(collection: number, shingles: number[], words: number, limit: number): Promise<Hit<number>[]> {
    if (shingles.length === 0) return [];
    return hitsOf(
      shingles,
      this.#reads.longerHolders.all({ collection, words, page: 0, limit, keys: JSON.stringify(shingles) }),
    );
  }

  async mayHide(collection: number, fingerprint: Fingerprint): Promise<boolean> {
    return (await this.fingerprints.findOne(collection, fingerprint)).crowded.length > 0;
  }

  async signatureHolders(
    collection: number,
    kind: SignatureKind,
    signatures: string[],
    most: number,
  ): Promise<Lookup<string>> {
    const found = await this.fingerprints.findSignatures(collection, kind, signatures);
    const { crowded } = found;
    const parameters = { collection, kind: KIND_CODES[kind], keys: JSON.stringify(crowded), limit: most + 1 };
    const holders = this.#reads.signatureHolders.all(parameters);
    const common = crowded.filter((_, i) => holders[i].pages.length > most);
    for (const { pages } of holders) pages.splice(most);
    return { hits: postedHits(found).concat(hitsOf(crowded, holders)), common };
  }

  async sharedSignatures(collection: number, kind: SignatureKind): Promise<SignedPage[][]> {
    const holders = new Map<number, SignedPage>();
    const holderOf = (page: number): SignedPage => {
      const holder = holders.get(page) ?? this.#holder(page);
      holders.set(page, holder);
      return holder;
    };
    const groups = this.#reads.sharedSignatures.all({ collection, kind: KIND_CODES[kind] });
    return groups.map((group) => (JSON.parse(group.pages) as number[]).map(holderOf));
  }

  async standings(collection: number, sentences: number[]): Promise<Map<number, SentenceStatus>> {
    return this.standingsOf(collection, sentences, sentences);
  }

  /** `repeated` holds all of the sentences that may have been learned. */
  protected standingsOf(collection: number, sentences: number[], repeated: number[]): Map<number, SentenceStatus> {
    const learned =
      repeated.length === 0 ? [] : this.#template.learned.all({ collection, keys: JSON.stringify(repeated) });
    const hasRulings = this.#template.anyRuling.get({ collection }) !== undefined;
    return standingsFrom(
      learned.map(([sentence]) => sentence),
      hasRulings ? this.#template.ruled.all({ collection, keys: JSON.stringify(sentences) }) : [],
    );
  }

  async sentenceHolders(collection: number, site: number, sentence: number, limit: number): Promise<number[]> {
    const posted = await this.#postedHolders(collection, site, sentence);
    if (posted !== undefined) return posted.sort((a, b) => b - a).slice(0, limit);
    return this.#template.holders.all({ collection, site, sentence, limit }).map(({ page }) => page);
  }

  async countHolders(collection: number, site: number, sentence: number): Promise<number> {
    const posted = await this.#postedHolders(collection, site, sentence);
    return posted?.length ?? this.#template.countHolders.get({ collection, site, sentence })?.count ?? 0;
  }

  async repeats(collection: number, site: number, sentences: number[]): Promise<Repeat[]> {
    return this.#template.repeats.all({ collection, site, keys: JSON.stringify(sentences) });
  }

  async commonestRepeats(collection: number, site: number | undefined, limit: number): Promise<Repeat[]> {
    return this.#template.commonest.all({ collection, site: site ?? null, limit });
  }

  async rulings(collection: number): Promise<Ruling[]> {
    return this.#template.rulings.all({ collection });
  }

  async pairsOf(collection: number, page: number): Promise<Pair[]> {
    const withLower = this.#reads.pairsWithHigh
      .all({ collection, page })
      .map((pair) => ({ ...pair, page, other: pair.page }));
    return [...withLower, ...this.#reads.pairsWithLow.all({ collection, page })];
  }

  async pairsFrom(collection: number, threshold: number): Promise<Pair[]> {
    return this.#reads.pairsFrom.all({ collection, threshold });
  }

  async countSampled(collection: number): Promise<number> {
    return this.#reads.countSampled.get({ collection })?.count ?? 0;
  }

  async lastChange(): Promise<number> {
    return this.changes.last();
  }

  async changedPages(collection: number, since: number): Promise<number[] | undefined> {
    return this.changes.pagesSince(collection, since);
  }

  #holder(page: number): SignedPage {
    const { words, keywords, ...holder } = stored(this.#reads.holder.get({ page }), page);
    return { ...holder, keywords: unpackKeywords(keywords, words) };
  }

  /** Undefined for a crowded sentence. */
  async #postedHolders(collection: number, site: number, sentence: number): Promise<number[] | undefined> {
    const { crowded, posted } = await this.fingerprints.findSentences(collection, [sentence]);
    if (crowded.length > 0) return undefined;
    return (posted.get(sentence)?.holders ?? []).flatMap(({ key, url }) => (siteKey(siteOf(url)) === site ? key : []));
  }
}

function postedHits<Hash>({ posted }: Pick<Found<Hash>, 'posted'>): Hit<Hash>[] {
  const hits: Hit<Hash>[] = [];
  for (const [hash, { holders }] of posted) for (const { key } of holders) hits.push([hash, key]);
  return hits;
}
