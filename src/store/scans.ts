import type { RenderMode } from '../contract/render.js';
import type { Outcome, ScanError, ScanFigures, ScannedUrl, ScanStatus } from '../contract/scan.js';

/** What a scan was asked to do, without its secrets. */
export interface ScanPlan {
  url: string | null;
  /** Scans of one source look again at the pages that it no longer names. */
  source: string | null;
  /** Where credentials go. */
  origin: string | null;
  concurrency: number;
  maxPages: number | null;
  followLinks: boolean;
  include: string[];
  exclude: string[];
  userAgent: string;
  ignoreRobots: boolean;
  confirmRemovals?: boolean;
  /** Left out for `auto`. */
  render?: RenderMode;
  /** Outlasts the credentials, so that whoever repeats the scan can be asked for them. */
  hasCredentials?: boolean;
  /** A hash of the URLs that came with the request. */
  listed: string;
}

/** How far a scan is. It changes in the same transaction as the rows that it counts. */
export interface ScanProgress {
  phase: 'finding' | 'fetching' | 'rechecking';
  /**
   * For a scan from a site's root: the start page after its redirects, whether one of those was temporary, and the path
   * below which the scan stays.
   */
  root: { url: string; isDiverted: boolean; path: string } | null;
  followsLinks: boolean;
  counts: Record<Outcome, number>;
  sitemaps: { read: number; pending: number };
  /** Whether a sitemap listed a URL of the root's own site. */
  listsOwnSite: boolean;
  /** The URLs that count towards `maxPages`. */
  fetched: number;
  /** Of the pages that were read: those without `noindex`, and those with too little text to compare. */
  indexable: number;
  thin: number;
  /** Those that were a login, a challenge or a maintenance notice. */
  withheld?: number;
  /** The failed URLs that have a stored page, or that a server's error answered. */
  unavailable?: number;
  /** Whether pages that it had read no longer answered at its end. */
  isDown?: boolean;
  /** Orders URLs and sitemaps as they are found. */
  nextPlace: number;
  errors: ScanError[];
  omittedErrors: number;
  notes: string[];
  /** Given once its result is kept. */
  figures?: ScanFigures;
}

/** Times are milliseconds since 1970. */
export interface StoredScan {
  key: number;
  collection: number;
  id: string;
  status: ScanStatus;
  /** A service takes up only its own kind: a command has other rights, and may read a folder. A watch's scan is one round. */
  runner: 'service' | 'command' | 'watch';
  plan: ScanPlan;
  /** Headers for the plan's origin. A service keeps them until the scan ends; a command never stores them. */
  credentials: Record<string, string> | null;
  /** The process that runs it, and until when no other may take over. */
  holder: string | null;
  heldUntil: number;
  progress: ScanProgress;
  createdAt: number;
  startedAt: number | null;
  finishedAt: number | null;
}

/** How a URL came into a scan. A `barrenLink` is on a page with nothing of its own. Stored: never rename. */
export type Via = 'list' | 'root' | 'link' | 'barrenLink' | 'redirect' | 'earlierScan';

export interface ScanUrl extends ScannedUrl {
  place: number;
  via: Via;
  /** The links that were followed to reach it. */
  depth: number;
  /** When its sitemap says that it last changed. */
  lastmod: string | null;
}

export interface ScanSitemap {
  url: string;
  place: number;
  /** The indexes above it. */
  depth: number;
}

/** What a scan learned when it last fetched a stored page. */
export interface FetchRecord {
  url: string;
  source: string | null;
  etag: string | null;
  lastModified: string | null;
  /** A hash of the stored text and the settings. While it holds, the page need not be sent again. */
  basis: string;
  /** A hash of the headers that speak to search engines, and until when it holds if a 304 leaves them out. */
  directives: string;
  /** Null if the scan followed none. */
  links: string[] | null;
  fetchedAt: number;
  /** Since when it has not answered as itself. */
  awaySince: number | null;
}

/** Scans and collections are named by their keys. */
export interface ScanReader {
  find(collection: number, id: string): Promise<StoredScan | undefined>;
  get(scan: number): Promise<StoredScan | undefined>;
  /** The newest first, without the rounds of a watch. */
  list(collection: number, beforeKey: number, limit: number): Promise<StoredScan[]>;
  /** Of every collection, the oldest first. */
  unfinished(runner: StoredScan['runner'], limit: number): Promise<{ scan: StoredScan; collectionName: string }[]>;
  /** Its pages and findings as they were at its end, packed. */
  result(scan: number): Promise<Uint8Array | undefined>;

  url(scan: number, url: string): Promise<ScanUrl | undefined>;
  /** In the order of their addresses. */
  urls(scan: number, afterUrl: string, limit: number, outcome?: Outcome): Promise<ScanUrl[]>;
  /** In the order in which they were found. */
  pendingUrls(scan: number, afterPlace: number, limit: number): Promise<ScanUrl[]>;
  /** In the order of their addresses. */
  sitemaps(scan: number, afterUrl: string, limit: number): Promise<(ScanSitemap & { isRead: boolean })[]>;
  nextSitemap(scan: number): Promise<ScanSitemap | undefined>;
  /** Those of the pages that the scan found and read, or failed to read again. */
  pagesFound(scan: number, pages: number[]): Promise<number[]>;

  fetchRecord(collection: number, url: string): Promise<FetchRecord | undefined>;
  fetchedUrls(collection: number, afterUrl: string, limit: number): Promise<Pick<FetchRecord, 'url' | 'source'>[]>;
}

export interface ScanWriter extends ScanReader {
  create(scan: Omit<StoredScan, 'key'>): Promise<StoredScan>;
  save(scan: StoredScan): Promise<void>;
  /** Once for a scan. */
  putResult(scan: number, packed: Uint8Array): Promise<void>;
  /** Deletes up to `limit` of a scan's rows, and the scan with the last of them. Gives whether it is gone. */
  deleteSome(scan: number, limit: number): Promise<boolean>;

  /** Gives the outcomes of those that were new. */
  addUrls(scan: number, urls: ScanUrl[]): Promise<Outcome[]>;
  setOutcome(scan: number, url: string, outcome: Outcome, detail: string | null): Promise<void>;
  /** Gives how many were new. */
  addSitemaps(scan: number, sitemaps: ScanSitemap[]): Promise<number>;
  /** Gives whether it was unread. */
  markRead(scan: number, sitemapUrl: string): Promise<boolean>;

  putFetchRecord(collection: number, record: FetchRecord): Promise<void>;
  deleteFetchRecord(collection: number, url: string): Promise<void>;
}
