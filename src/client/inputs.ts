import type { MigrationRow } from '../contract/migration.js';
import type { ClusterOrder } from '../contract/answers.js';
import type { FindingKind } from '../contract/findings.js';
import type { Outcome } from '../contract/scan.js';
import type { Settings } from '../contract/settings.js';
import type { WatchChangeKind } from '../contract/watch.js';

// Without `| undefined`, a project with `exactOptionalPropertyTypes` could not pass a first `cursor` or an unset key.

export interface ClientOptions {
  /** The service's address, with its path if a proxy gives it one. */
  url: string;
  apiKey?: string | undefined;
  /** The longest that a call may take, its answer's body included: 30,000 unless set. Not for batches and exports. */
  timeoutMs?: number | undefined;
  fetch?: ((request: Request) => Response | Promise<Response>) | undefined;
}

export interface CallOptions {
  /** In place of the client's. `Infinity` sets no limit. */
  timeoutMs?: number | undefined;
  /** The call rejects with this signal's reason. */
  signal?: AbortSignal | undefined;
}

export type PageId = string | number;

interface PageFields {
  /** Defaults to the normalised `url`, else is generated. */
  id?: PageId | null | undefined;
  url?: string | null | undefined;
  /** What a scan stored under one of these is this page. */
  previousUrls?: readonly string[] | null | undefined;
  /** The ids or URLs of its own translations, which are no rewrites. */
  translations?: readonly PageId[] | null | undefined;
  title?: string | null | undefined;
  description?: string | null | undefined;
  /** Trusted. Without it, the language is detected. */
  lang?: string | null | undefined;
  publishedAt?: string | Date | null | undefined;
  views?: number | null | undefined;
}

type PageContent =
  | { html: string; text?: null }
  | { text: string; html?: null }
  | { markdown: string; html?: null; text?: null }
  /** A PDF or a Word file (.docx). */
  | { documentBase64: string; html?: null; text?: null };

export type PageInput = PageFields & PageContent;

export type RobotsInput = { url: string; userAgent?: string } & (
  { robots: string; robotsBase64?: undefined } | { robotsBase64: string; robots?: undefined }
);

export type ExportFormat = 'csv' | 'ndjson';

export interface ListQuery {
  /** Up to 1,000. */
  limit?: number | undefined;
  /** The `next` of the answer before. */
  cursor?: string | undefined;
}

/** Overrides, for one call, what makes two pages duplicates. */
export type RuleQuery = Partial<Pick<Settings, 'method' | 'threshold' | 'minSegments' | 'maxWeightDistance'>>;

interface AnalysisSettingsQuery {
  /** The collection whose settings and template apply. */
  collection?: string | undefined;
  keywordCount?: number | undefined;
  includeSelectors?: string | readonly string[] | undefined;
  excludeSelectors?: string | readonly string[] | undefined;
}

export interface AnalyzeQuery extends AnalysisSettingsQuery {
  /** Lists each block of the page, whether it was kept, and why. */
  blocks?: boolean | undefined;
}

export interface CompareQuery extends RuleQuery, AnalysisSettingsQuery {}

export interface CheckQuery extends RuleQuery {
  /** The most matches to list. */
  limit?: number | undefined;
}

export interface PrepublishQuery extends CheckQuery {
  /** Other collections to check against too. */
  also?: readonly string[] | undefined;
  /** How the CMS's ids begin. Another such page counts even at the draft's `url`. */
  idPrefixes?: readonly string[] | undefined;
}

export interface PublishQuery extends PrepublishQuery {
  /** When its text went out, in ISO 8601. A page that was published later gives at most a warning. */
  since?: string | undefined;
}

export interface DeletePageQuery {
  /** Also deletes what a scan stored at this address. */
  url?: string | undefined;
}

export interface ClusterQuery extends RuleQuery {
  /** A scan's id: its pages alone. */
  scan?: string | undefined;
}

export interface SearchQuery {
  /** Words that must all be in a page's id, URL or title. */
  search?: string | undefined;
}

export interface PagesQuery extends SearchQuery {
  /** Only the pages at this URL. */
  url?: string | undefined;
}

export interface BlocksQuery {
  /** Selectors to try beside the collection's. */
  include?: string | readonly string[] | undefined;
  exclude?: string | readonly string[] | undefined;
}

export interface OffsetQuery extends ListQuery {
  /** How many items to pass over. */
  offset?: number | undefined;
}

export interface ClustersQuery extends ClusterQuery, SearchQuery {
  /** A page's id: only the cluster that has it. */
  page?: string | undefined;
  minSize?: number | undefined;
  sort?: ClusterOrder | undefined;
  /** `false` gives only the clusters that need work, and `true` only the others. */
  resolved?: boolean | undefined;
}

export interface RepeatedBlocksQuery {
  /** Only the blocks of this host. */
  site?: string | undefined;
}

export interface ScanChangesQuery {
  /** An earlier scan's id. By default, the site's last that is `done`. */
  since?: string | undefined;
  /** The most items in each list. By default, all. */
  limit?: number | undefined;
}

export interface ScanUrlsQuery {
  outcome?: Outcome | undefined;
}

export type FileInput = string | Uint8Array | Blob | ReadableStream<Uint8Array>;

export interface TrafficQuery {
  /** The site whose log it is, if the collection has several. */
  site?: string | undefined;
  /** Reads the file, and stores nothing. */
  dryRun?: boolean | undefined;
}

export interface FindingsQuery extends ClusterQuery {
  kind?: FindingKind | undefined;
}

export interface SideBySideQuery extends RuleQuery {
  /** The collection that holds or reads `b`, if it is another. */
  collectionOfB?: string | undefined;
}

export interface MigrationQuery extends SearchQuery {
  /** The collection of the new site. */
  to: string;
  /** Where the new site will be served, if it was scanned at a staging address. */
  launchUrl?: string | undefined;
  confidence?: MigrationRow['confidence'] | undefined;
  /** `true` gives only the rows that a person has decided, and `false` the others. */
  chosen?: boolean | undefined;
}

export interface MigrationRowsQuery extends MigrationQuery, OffsetQuery {
  /** This old page's row, between the nearest two that pass the filters. */
  around?: string | undefined;
}

export interface RedirectsQuery {
  /** `all` adds the same page at other addresses, whose advice is a canonical: print views, parameters, exact copies. */
  cures?: 'redirect' | 'all' | undefined;
}

export interface WatchChangesQuery extends BacklogQuery {
  kind?: WatchChangeKind | undefined;
}

export interface BacklogQuery {
  /** Only this URL. */
  url?: string | undefined;
}
