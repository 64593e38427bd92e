import type { Outcome } from '../contract/scan.js';
import type { Tier, WatchChange, WatchChangeKind } from '../contract/watch.js';
import type { ScanPlan, ScanProgress, Via } from './scans.js';

// Times are milliseconds since 1970, by the scheduler's clock.

/** What a watch may still spend. */
export interface FetchBudget {
  /** The requests that have been saved up; negative after a listing that took more. */
  credit: number;
  /** Those of the UTC day of `countedAt`. */
  spentToday: number;
  countedAt: number;
}

export interface WatchState {
  purse: FetchBudget;
  /** The requests that rounds under way have paid for and not settled yet. */
  reserved?: number;
  /** The priority at which a fetch is worth its share of the budget. */
  price: number;
  urls: number;
  plannedAt: number;
  plannedRevision: number;
  /** Whether the next plan makes the failed URLs due: the settings are new, or the site is back. */
  mayBeCured: boolean;
  /** How long the server has lately taken to answer, and when it last did. */
  responseMs: number;
  respondedAt: number;
  /** The pace of the last round. */
  msPerUrl: number;
  /** How often the sitemap's `lastmod` has lately proved true, from 0 to 1. */
  lastmodTrust: number;
  listedAt: number | null;
  nextListingAt: number;
  /** When a listing was last taken for the whole site. */
  wholeAt: number;
  /** Of any whole listing. One with fewer reads a part of the site for the first time. */
  fewestErrors?: number;
  /** The share of the budget that reading the sitemaps takes. */
  listingShare?: number;
  /** Whether pages that it had read have stopped answering. */
  isDown?: boolean;
  /** What the last listing found out. */
  site: Pick<ScanProgress, 'root' | 'followsLinks' | 'listsOwnSite' | 'errors' | 'notes'>;
}

export interface StoredWatch {
  collection: number;
  plan: ScanPlan;
  credentials: Record<string, string> | null;
  dailyBudget: number;
  state: WatchState;
  /** The key of its last round's scan, which is deleted once it has ended. */
  round: number | null;
  /** When it is next looked at. */
  dueAt: number;
  createdAt: number;
}

/**
 * `new`: it has never answered. `claimed`: its `lastmod` tells of a change that was not fetched yet. `owed`: a change
 * was seen that it did not tell of. `unlisted`: it has left the sitemap since its last fetch.
 */
export type Hint = 'new' | 'claimed' | 'owed' | 'unlisted';

/** A watched URL. */
export interface BacklogEntry {
  url: string;
  via: Via;
  depth: number;
  /** Of its last fetch. */
  outcome: Outcome;
  detail: string | null;
  /** The fetches in a row that failed. */
  failures: number;
  /** When it last answered, or else was found. */
  since: number;
  /** The changes seen, and the days in which they were, both fading with age. */
  changes: number;
  exposure: number;
  lastmod: string | null;
  hint: Hint | null;
  /** The times in a row that its `lastmod` proved false. */
  falseHints: number;
  importance: number;
  tier: Tier;
  /** Its priority is `merit` times the days since `since`, or times `headStart` if that is more. */
  merit: number;
  headStart: number;
  dueAt: number;
  /** Null while it belongs to the watch's first reading of the site. Its page and its links are then no news. */
  trackedSince: number | null;
}

export interface StoredChange extends Omit<WatchChange, 'foundAt'> {
  key: number;
  foundAt: number;
}

export interface ChangeFilter {
  kind?: WatchChangeKind | undefined;
  url?: string | undefined;
}

export interface WatchReader {
  of(collection: number): Promise<StoredWatch | undefined>;
  /** Of every collection, the longest due first. */
  due(now: number, limit: number): Promise<{ watch: StoredWatch; collectionName: string }[]>;

  entry(collection: number, url: string): Promise<BacklogEntry | undefined>;
  /** In the order of their URLs. */
  entries(collection: number, afterUrl: string, limit: number): Promise<BacklogEntry[]>;
  /** The due URLs whose priority reaches `threshold`, the highest first. */
  urgent(
    collection: number,
    now: number,
    threshold: number,
    limit: number,
  ): Promise<{ url: string; priority: number }[]>;
  /** The due URLs that have waited since before `since`, the longest first. */
  overdue(collection: number, now: number, since: number, limit: number): Promise<string[]>;
  countDue(collection: number, now: number): Promise<number>;
  countVia(collection: number, via: Via): Promise<{ pending: number; fetched: number }>;

  /** The newest first. */
  changes(collection: number, beforeKey: number, limit: number, filter?: ChangeFilter): Promise<StoredChange[]>;
  countChanges(collection: number, url?: string): Promise<{ kind: WatchChangeKind; count: number }[]>;
}

export interface WatchWriter extends WatchReader {
  save(watch: StoredWatch): Promise<void>;
  /** With its backlog and its changes. */
  delete(collection: number): Promise<void>;
  putEntry(collection: number, entry: BacklogEntry): Promise<void>;
  deleteEntry(collection: number, url: string): Promise<void>;
  addChange(collection: number, change: Omit<StoredChange, 'key'>): Promise<void>;
  /** Deletes all but the newest. */
  trimChanges(collection: number, kept: number): Promise<void>;
}
