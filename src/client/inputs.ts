import type { Outcome } from '../contract/scan.js';
import type { Settings } from '../contract/settings.js';

export interface ClientOptions {
  /** The service's address, with its path if a proxy gives it one. */
  url: string;
  apiKey?: string;
  /** The longest that a call may take, its answer's body included: 30,000 unless set. Not for batches and exports. */
  timeoutMs?: number;
  fetch?: (request: Request) => Response | Promise<Response>;
}

export interface CallOptions {
  /** In place of the client's. `Infinity` sets no limit. */
  timeoutMs?: number;
  /** The call rejects with this signal's reason. */
  signal?: AbortSignal;
}

export type PageId = string | number;

interface PageFields {
  /** Defaults to the normalised `url`, else is generated. */
  id?: PageId | null;
  url?: string | null;
  /** What a scan stored under one of these is this page. */
  previousUrls?: readonly string[] | null;
  title?: string | null;
  description?: string | null;
  /** Trusted. Without it, the language is detected. */
  lang?: string | null;
  publishedAt?: string | Date | null;
  views?: number | null;
}

export type PageInput = PageFields & ({ html: string; text?: null } | { text: string; html?: null });

export type RobotsInput = { url: string; userAgent?: string } & (
  { robots: string; robotsBase64?: undefined } | { robotsBase64: string; robots?: undefined }
);

export type ExportFormat = 'csv' | 'ndjson';

export interface ListQuery {
  /** Up to 1,000. */
  limit?: number;
  /** The `next` of the answer before. */
  cursor?: string;
}

/** Overrides, for one call, what makes two pages duplicates. */
export type RuleQuery = Partial<Pick<Settings, 'method' | 'threshold' | 'minSegments' | 'maxWeightDistance'>>;

interface DerivationQuery {
  /** The collection whose settings and template apply. */
  collection?: string;
  keywordCount?: number;
  includeSelectors?: string | readonly string[];
  excludeSelectors?: string | readonly string[];
}

export interface AnalyzeQuery extends DerivationQuery {
  /** Lists each block of the page, whether it was kept, and why. */
  blocks?: boolean;
}

export interface CompareQuery extends RuleQuery, DerivationQuery {}

export interface CheckQuery extends RuleQuery {
  /** The most matches to list. */
  limit?: number;
}

export interface PrepublishQuery extends CheckQuery {
  /** Other collections to check against too. */
  also?: readonly string[];
}

export interface DeletePageQuery {
  /** Also deletes what a scan stored at this address. */
  url?: string;
}

export interface ClusterQuery extends RuleQuery {
  /** A scan's id: the clusters among its pages alone. */
  scan?: string;
}

export interface ClustersQuery extends ClusterQuery {
  /** `false` gives only the clusters that need work, and `true` only the others. */
  resolved?: boolean;
}

export interface RepeatedBlocksQuery {
  /** Only the blocks of this host. */
  site?: string;
}

export interface ScanUrlsQuery {
  outcome?: Outcome;
}
