import type {
  AnalysedPage,
  BatchResult,
  ChangedCollection,
  Check,
  Cluster,
  ClusterChange,
  ClusterDetail,
  ClusterList,
  Collection,
  Comparison,
  FullAnalysis,
  List,
  PageSummary,
  RepeatedBlock,
  RepeatedBlockList,
  StoredCheck,
} from '../contract/answers.js';
import type { ScanChanges } from '../contract/changes.js';
import type { Overview, PageBlocks, PageLinks, SideBySide } from '../contract/evidence.js';
import type { FindingList } from '../contract/findings.js';
import type { Caller, Key, KeyInput, NewKey } from '../contract/keys.js';
import type { MigrationList } from '../contract/migration.js';
import type { Judgement } from '../contract/prepublish.js';
import type { RedirectFormat } from '../contract/redirects.js';
import type { RobotsVerdict } from '../contract/robots.js';
import type { Scan, ScanInput, ScanSummary, ScannedUrl } from '../contract/scan.js';
import type { Settings } from '../contract/settings.js';
import type { TrafficResult, TrafficSummary } from '../contract/traffic.js';
import type { ImportResult } from '../contract/transfer.js';
import type { BacklogList, FetchNowResult, Watch, WatchChangeList, WatchInput } from '../contract/watch.js';
import type { Delivery, NewWebhook, Webhook, WebhookInput } from '../contract/webhooks.js';
import { sendInGroups, type Pages } from './batches.js';
import type {
  AnalyzeQuery,
  BacklogQuery,
  BlocksQuery,
  CallOptions,
  CheckQuery,
  ClientOptions,
  ClusterQuery,
  ClustersQuery,
  CompareQuery,
  DeletePageQuery,
  ExportFormat,
  FileInput,
  FindingsQuery,
  ListQuery,
  MigrationQuery,
  MigrationRowsQuery,
  OffsetQuery,
  PageId,
  PageInput,
  PagesQuery,
  PrepublishQuery,
  PublishQuery,
  RedirectsQuery,
  RepeatedBlocksQuery,
  RobotsInput,
  ScanChangesQuery,
  ScanUrlsQuery,
  SideBySideQuery,
  TrafficQuery,
  WatchChangesQuery,
} from './inputs.js';
import { ApiTransport, type Call } from './transport.js';

const within = (collection: string, ...rest: Call['path']): Call['path'] => ['v1', 'collections', collection, ...rest];

/** The whole API, on plain `fetch`. A call that fails rejects with a ServiceError, and is not tried again. */
export class Client {
  readonly #transport: ApiTransport;

  constructor(options: ClientOptions) {
    this.#transport = new ApiTransport(options);
  }

  /** Needs no key. */
  health(options?: CallOptions): Promise<{ status: 'ok'; version: string }> {
    return this.#transport.json({ method: 'GET', path: ['healthz'], options });
  }

  /** In the text format of Prometheus. */
  getMetrics(options?: CallOptions): Promise<string> {
    return this.#transport.text({ method: 'GET', path: ['metrics'], options });
  }

  /** A page's main text and fingerprints. Stores nothing. */
  analyze(page: PageInput, query?: AnalyzeQuery, options?: CallOptions): Promise<FullAnalysis> {
    return this.#transport.json({ method: 'POST', path: ['v1', 'analyze'], query, json: page, options });
  }

  /** Stores nothing. */
  compare(a: PageInput, b: PageInput, query?: CompareQuery, options?: CallOptions): Promise<Comparison> {
    return this.#transport.json({ method: 'POST', path: ['v1', 'compare'], query, json: { a, b }, options });
  }

  listCollections(query?: ListQuery, options?: CallOptions): Promise<List<Collection>> {
    return this.#transport.json({ method: 'GET', path: ['v1', 'collections'], query, options });
  }

  getCollection(collection: string, options?: CallOptions): Promise<Collection> {
    return this.#transport.json({ method: 'GET', path: within(collection), options });
  }

  /** Creates a collection, or changes the settings that are named. */
  putCollection(
    collection: string,
    settings: Partial<Settings> = {},
    options?: CallOptions,
  ): Promise<ChangedCollection> {
    return this.#transport.json({ method: 'PUT', path: within(collection), json: { settings }, options });
  }

  /** Deletes its pages too. */
  deleteCollection(collection: string, options?: CallOptions): Promise<void> {
    return this.#transport.nothing({ method: 'DELETE', path: within(collection), options });
  }

  /** Its pages, settings, decisions and traffic, as they are at one moment. */
  exportCollection(
    collection: string,
    query?: { secrets?: boolean },
    options?: CallOptions,
  ): Promise<ReadableStream<Uint8Array>> {
    return this.#transport.stream(
      { method: 'GET', path: within(collection, 'export'), query, options },
      undefined,
      'ndjson',
    );
  }

  /** Makes an export this collection, whole or not at all. Only a `timeoutMs` of its own limits it. */
  importCollection(
    collection: string,
    file: FileInput,
    query?: { replace?: boolean },
    options?: CallOptions,
  ): Promise<ImportResult> {
    const untimed = { ...options, timeoutMs: options?.timeoutMs ?? Infinity };
    return this.#transport.json({ method: 'POST', path: within(collection, 'import'), query, file, options: untimed });
  }

  /** Stores nothing. */
  check(collection: string, page: PageInput, query?: CheckQuery, options?: CallOptions): Promise<Check> {
    return this.#transport.json({ method: 'POST', path: within(collection, 'check'), query, json: page, options });
  }

  /** Judges a draft by the collection's policy. Stores nothing. */
  prepublish(collection: string, page: PageInput, query?: PrepublishQuery, options?: CallOptions): Promise<Judgement> {
    const path = within(collection, 'prepublish');
    return this.#transport.json({ method: 'POST', path, query, json: page, options });
  }

  /** Judges a post that has gone out and stores it, as one step, whatever the decision. */
  publish(collection: string, page: PageInput, query?: PublishQuery, options?: CallOptions): Promise<Judgement> {
    return this.#transport.json({ method: 'POST', path: within(collection, 'publish'), query, json: page, options });
  }

  /** Checks a page and stores it, as one step. */
  addPage(collection: string, page: PageInput, query?: CheckQuery, options?: CallOptions): Promise<StoredCheck> {
    return this.#transport.json({ method: 'POST', path: within(collection, 'pages'), query, json: page, options });
  }

  /** Stores any number of pages. An error's `line` is its page's place, from 1. A `timeoutMs` is for each request. */
  addBatch(collection: string, pages: Pages, options?: CallOptions): Promise<BatchResult> {
    const path = within(collection, 'pages', 'batch');
    const untimed = { ...options, timeoutMs: options?.timeoutMs ?? Infinity };
    return sendInGroups(pages, (ndjson) => this.#transport.json({ method: 'POST', path, ndjson, options: untimed }));
  }

  listPages(collection: string, query?: PagesQuery & ListQuery, options?: CallOptions): Promise<List<PageSummary>> {
    return this.#transport.json({ method: 'GET', path: within(collection, 'pages'), query, options });
  }

  getPage(collection: string, id: PageId, options?: CallOptions): Promise<AnalysedPage> {
    const path = within(collection, 'pages', id);
    return this.#transport.json({ method: 'GET', path, options });
  }

  deletePage(collection: string, id: PageId, query?: DeletePageQuery, options?: CallOptions): Promise<void> {
    const path = within(collection, 'pages', id);
    return this.#transport.nothing({ method: 'DELETE', path, query, options });
  }

  /** Checks a stored page against the others. */
  getMatches(collection: string, id: PageId, query?: CheckQuery, options?: CallOptions): Promise<Check> {
    const path = within(collection, 'pages', id, 'matches');
    return this.#transport.json({ method: 'GET', path, query, options });
  }

  /** Each block of a stored page, whether it is kept, and why. */
  getBlocks(collection: string, id: PageId, query?: BlocksQuery, options?: CallOptions): Promise<PageBlocks> {
    return this.#transport.json({ method: 'GET', path: within(collection, 'pages', id, 'blocks'), query, options });
  }

  getLinks(collection: string, id: PageId, options?: CallOptions): Promise<PageLinks> {
    return this.#transport.json({ method: 'GET', path: within(collection, 'pages', id, 'links'), options });
  }

  /** Marks what is shared, changed and template in two pages. A stored one is named by its id or URL. */
  sideBySide(
    collection: string,
    a: PageId | PageInput,
    b: PageId | PageInput,
    query?: SideBySideQuery,
    options?: CallOptions,
  ): Promise<SideBySide> {
    const path = within(collection, 'side-by-side');
    return this.#transport.json({ method: 'POST', path, query, json: { a, b }, options });
  }

  /** How much is unique, duplicated and template. */
  getOverview(collection: string, query?: ClusterQuery, options?: CallOptions): Promise<Overview> {
    return this.#transport.json({ method: 'GET', path: within(collection, 'overview'), query, options });
  }

  /** By default, the largest first. */
  listClusters(collection: string, query?: ClustersQuery & OffsetQuery, options?: CallOptions): Promise<ClusterList> {
    return this.#transport.json({ method: 'GET', path: within(collection, 'clusters'), query, options });
  }

  /** `items` and `next` page through all its pages. */
  getCluster(
    collection: string,
    id: string,
    query?: ClusterQuery & ListQuery,
    options?: CallOptions,
  ): Promise<ClusterDetail> {
    const path = within(collection, 'clusters', id);
    return this.#transport.json({ method: 'GET', path, query, options });
  }

  /** Every cluster, a row a page. */
  exportClusters(
    collection: string,
    format: ExportFormat,
    query?: ClustersQuery,
    options?: CallOptions,
  ): Promise<ReadableStream<Uint8Array>> {
    return this.#transport.stream({ method: 'GET', path: within(collection, 'clusters'), query, options }, format);
  }

  /** Pins the page to keep, or accepts the cluster as intended. */
  changeCluster(
    collection: string,
    id: string,
    change: ClusterChange,
    query?: ClusterQuery,
    options?: CallOptions,
  ): Promise<Cluster> {
    const path = within(collection, 'clusters', id);
    return this.#transport.json({ method: 'PUT', path, query, json: change, options });
  }

  /** What to fix, the most important first. */
  listFindings(collection: string, query?: FindingsQuery & OffsetQuery, options?: CallOptions): Promise<FindingList> {
    return this.#transport.json({ method: 'GET', path: within(collection, 'findings'), query, options });
  }

  exportFindings(
    collection: string,
    format: ExportFormat,
    query?: FindingsQuery,
    options?: CallOptions,
  ): Promise<ReadableStream<Uint8Array>> {
    return this.#transport.stream({ method: 'GET', path: within(collection, 'findings'), query, options }, format);
  }

  /** Maps each page of an old site to its successor in the collection `to`. */
  listMigration(collection: string, query: MigrationRowsQuery, options?: CallOptions): Promise<MigrationList> {
    return this.#transport.json({ method: 'GET', path: within(collection, 'migration'), query, options });
  }

  /** All rows, or the sure and the confirmed ones as a file for a web server. */
  exportMigration(
    collection: string,
    format: ExportFormat | RedirectFormat,
    query: MigrationQuery,
    options?: CallOptions,
  ): Promise<ReadableStream<Uint8Array>> {
    const type = format === 'csv' || format === 'ndjson' ? format : 'text/plain';
    return this.#transport.stream(
      { method: 'GET', path: within(collection, 'migration'), query, options },
      format,
      type,
    );
  }

  /** `to` is a new page's URL or path, a URL on another site, or null for nowhere. */
  chooseSuccessor(
    collection: string,
    from: string,
    to: string | null,
    query: Pick<MigrationQuery, 'to' | 'launchUrl'>,
    options?: CallOptions,
  ): Promise<void> {
    const path = within(collection, 'migration', from);
    return this.#transport.nothing({ method: 'PUT', path, query, json: { to }, options });
  }

  withdrawSuccessor(collection: string, from: string, options?: CallOptions): Promise<void> {
    return this.#transport.nothing({ method: 'DELETE', path: within(collection, 'migration', from), options });
  }

  /** The advised redirects, as a file for a web server. */
  exportRedirects(
    collection: string,
    format: RedirectFormat,
    query?: RedirectsQuery,
    options?: CallOptions,
  ): Promise<ReadableStream<Uint8Array>> {
    const path = within(collection, 'redirects');
    return this.#transport.stream({ method: 'GET', path, query, options }, format, 'text/plain');
  }

  /** Takes a Search Console export or an access log of any size. Only a `timeoutMs` of its own limits it. */
  importTraffic(
    collection: string,
    file: FileInput,
    query?: TrafficQuery,
    options?: CallOptions,
  ): Promise<TrafficResult> {
    const untimed = { ...options, timeoutMs: options?.timeoutMs ?? Infinity };
    return this.#transport.json({ method: 'POST', path: within(collection, 'traffic'), query, file, options: untimed });
  }

  /** The sums of all that was imported. */
  getTraffic(collection: string, options?: CallOptions): Promise<TrafficSummary> {
    return this.#transport.json({ method: 'GET', path: within(collection, 'traffic'), options });
  }

  /** Forgets all that was imported. */
  clearTraffic(collection: string, options?: CallOptions): Promise<void> {
    return this.#transport.nothing({ method: 'DELETE', path: within(collection, 'traffic'), options });
  }

  /** Starts to keep a collection fresh, or replaces its watch. */
  putWatch(collection: string, input: WatchInput, options?: CallOptions): Promise<Watch> {
    return this.#transport.json({ method: 'PUT', path: within(collection, 'watch'), json: input, options });
  }

  getWatch(collection: string, options?: CallOptions): Promise<Watch> {
    return this.#transport.json({ method: 'GET', path: within(collection, 'watch'), options });
  }

  /** The pages stay. */
  deleteWatch(collection: string, options?: CallOptions): Promise<void> {
    return this.#transport.nothing({ method: 'DELETE', path: within(collection, 'watch'), options });
  }

  /** The newest first. */
  listWatchChanges(
    collection: string,
    query?: WatchChangesQuery & ListQuery,
    options?: CallOptions,
  ): Promise<WatchChangeList> {
    return this.#transport.json({ method: 'GET', path: within(collection, 'watch', 'changes'), query, options });
  }

  exportWatchChanges(
    collection: string,
    format: ExportFormat,
    query?: WatchChangesQuery,
    options?: CallOptions,
  ): Promise<ReadableStream<Uint8Array>> {
    return this.#transport.stream(
      { method: 'GET', path: within(collection, 'watch', 'changes'), query, options },
      format,
    );
  }

  /** Fetches a watched URL. It has no time limit unless it is given one, as the site may ask for a pause. */
  fetchNow(collection: string, url: string, options?: CallOptions): Promise<FetchNowResult> {
    const untimed = { ...options, timeoutMs: options?.timeoutMs ?? Infinity };
    return this.#transport.json({
      method: 'POST',
      path: within(collection, 'watch', 'fetch'),
      json: { url },
      options: untimed,
    });
  }

  /** The backlog, the highest priority first. */
  listUrls(collection: string, query?: BacklogQuery & ListQuery, options?: CallOptions): Promise<BacklogList> {
    return this.#transport.json({ method: 'GET', path: within(collection, 'urls'), query, options });
  }

  exportUrls(
    collection: string,
    format: ExportFormat,
    query?: BacklogQuery,
    options?: CallOptions,
  ): Promise<ReadableStream<Uint8Array>> {
    return this.#transport.stream({ method: 'GET', path: within(collection, 'urls'), query, options }, format);
  }

  /** The blocks that a site's pages repeat, the commonest first. */
  listRepeatedBlocks(
    collection: string,
    query?: RepeatedBlocksQuery & ListQuery,
    options?: CallOptions,
  ): Promise<RepeatedBlockList> {
    return this.#transport.json({ method: 'GET', path: within(collection, 'template'), query, options });
  }

  /** Says whether a repeated block is template. */
  ruleOnBlock(collection: string, id: string, template: boolean, options?: CallOptions): Promise<RepeatedBlock> {
    const path = within(collection, 'template', id);
    return this.#transport.json({ method: 'PUT', path, json: { template }, options });
  }

  /** Lets the pages decide again whether a block is template. */
  withdrawRuling(collection: string, id: string, options?: CallOptions): Promise<void> {
    const path = within(collection, 'template', id);
    return this.#transport.nothing({ method: 'DELETE', path, options });
  }

  startScan(collection: string, input: ScanInput, options?: CallOptions): Promise<Scan> {
    return this.#transport.json({ method: 'POST', path: within(collection, 'scans'), json: input, options });
  }

  /** The newest first. */
  listScans(collection: string, query?: ListQuery, options?: CallOptions): Promise<List<Scan>> {
    return this.#transport.json({ method: 'GET', path: within(collection, 'scans'), query, options });
  }

  /** When the collection was last scanned, and whether its results are partial. */
  getScanSummary(
    collection: string,
    query?: { scan?: string | undefined },
    options?: CallOptions,
  ): Promise<ScanSummary> {
    return this.#transport.json({ method: 'GET', path: within(collection, 'scan-summary'), query, options });
  }

  /** A scan's status and progress. */
  getScan(collection: string, id: string, options?: CallOptions): Promise<Scan> {
    const path = within(collection, 'scans', id);
    return this.#transport.json({ method: 'GET', path, options });
  }

  cancelScan(collection: string, id: string, options?: CallOptions): Promise<Scan> {
    const path = within(collection, 'scans', id);
    return this.#transport.json({ method: 'DELETE', path, options });
  }

  /** What has changed since an earlier scan. */
  getScanChanges(
    collection: string,
    id: string,
    query?: ScanChangesQuery,
    options?: CallOptions,
  ): Promise<ScanChanges> {
    const path = within(collection, 'scans', id, 'changes');
    return this.#transport.json({ method: 'GET', path, query, options });
  }

  listScanUrls(
    collection: string,
    id: string,
    query?: ScanUrlsQuery & ListQuery,
    options?: CallOptions,
  ): Promise<List<ScannedUrl>> {
    const path = within(collection, 'scans', id, 'urls');
    return this.#transport.json({ method: 'GET', path, query, options });
  }

  exportScanUrls(
    collection: string,
    id: string,
    format: ExportFormat,
    query?: ScanUrlsQuery,
    options?: CallOptions,
  ): Promise<ReadableStream<Uint8Array>> {
    const path = within(collection, 'scans', id, 'urls');
    return this.#transport.stream({ method: 'GET', path, query, options }, format);
  }

  /** Whether a robots.txt allows a URL. Fetches nothing. */
  testRobots(input: RobotsInput, options?: CallOptions): Promise<RobotsVerdict> {
    return this.#transport.json({ method: 'POST', path: ['v1', 'robots', 'test'], json: input, options });
  }

  /** What this client's key may do. */
  getCaller(options?: CallOptions): Promise<Caller> {
    return this.#transport.json({ method: 'GET', path: ['v1', 'key'], options });
  }

  /** Only this answer holds the key itself. */
  createKey(input: KeyInput, options?: CallOptions): Promise<NewKey> {
    return this.#transport.json({ method: 'POST', path: ['v1', 'keys'], json: input, options });
  }

  listKeys(query?: ListQuery, options?: CallOptions): Promise<List<Key>> {
    return this.#transport.json({ method: 'GET', path: ['v1', 'keys'], query, options });
  }

  revokeKey(id: string, options?: CallOptions): Promise<Key> {
    return this.#transport.json({ method: 'DELETE', path: ['v1', 'keys', id], options });
  }

  /** Only this answer holds the signing secret. */
  createWebhook(collection: string, input: WebhookInput, options?: CallOptions): Promise<NewWebhook> {
    return this.#transport.json({ method: 'POST', path: within(collection, 'webhooks'), json: input, options });
  }

  listWebhooks(collection: string, query?: ListQuery, options?: CallOptions): Promise<List<Webhook>> {
    return this.#transport.json({ method: 'GET', path: within(collection, 'webhooks'), query, options });
  }

  deleteWebhook(collection: string, id: string, options?: CallOptions): Promise<void> {
    const path = within(collection, 'webhooks', id);
    return this.#transport.nothing({ method: 'DELETE', path, options });
  }

  listDeliveries(collection: string, id: string, query?: ListQuery, options?: CallOptions): Promise<List<Delivery>> {
    const path = within(collection, 'webhooks', id, 'deliveries');
    return this.#transport.json({ method: 'GET', path, query, options });
  }

  /** Queues a `webhook.test` event. */
  testWebhook(collection: string, id: string, options?: CallOptions): Promise<Delivery> {
    const path = within(collection, 'webhooks', id, 'test');
    return this.#transport.json({ method: 'POST', path, options });
  }
}
