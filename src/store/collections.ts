import type { Settings } from '../contract/settings.js';

/** After more changes than this, finding all clusters anew costs about as much as updating them. */
export const KEPT_CHANGES = 50_000;

/** Among the changed pages, it stands for the addresses and the robots.txt files. No page has this key. */
export const SITE_RECORDS = -1;

export interface StoredCollection {
  /** Never used again after a deletion, like a page's key. */
  key: number;
  name: string;
  pages: number;
  /** Rises with every change to its pages, its traffic, or what is known of its sites. */
  revision: number;
  /** Changes when the database may have gone back in time, by a restore or a failover. Keys and revisions then repeat. */
  epoch?: string;
  /** The version of the method by which its pages are analysed, or wait to be. */
  methodVersion: number;
  matchers: MatcherState;
  /** Only what its users set. */
  settings: Partial<Settings>;
}

export interface MatcherState {
  /** By which its pages are fingerprinted, or wait to be. 1 for a matcher that is not named. */
  versions?: Record<string, number>;
  /** If its stale pages wait only for some matchers, their names. */
  outdated?: string[];
}

/** A collection's clusters as they once were, so that a process need not work them all out again. */
export interface SavedRanking {
  /** Equal for the same settings and the same code. */
  rule: string;
  revision: number;
  /** From which it can be brought up to date, if it can. */
  lastChange: number | null;
  packed: Uint8Array;
}

export interface CollectionReader {
  collection(name: string): Promise<StoredCollection | undefined>;
  collections(afterName: string, limit: number): Promise<StoredCollection[]>;
  /** Rises with each change to one of its pages or to their pairs. */
  lastChange(collection: number): Promise<number>;
  /** The pages that have changed since, or gone. Undefined if all may have, or if that is too long ago to tell. */
  changedPages(collection: number, since: number): Promise<number[] | undefined>;
  savedRanking(collection: number, rule: string): Promise<SavedRanking | undefined>;
}

export interface CollectionWriter extends CollectionReader {
  createCollection(name: string): Promise<StoredCollection>;
  renameCollection(collection: number, name: string): Promise<void>;
  setSettings(collection: number, settings: Partial<Settings>): Promise<void>;
  setVersions(collection: number, versions: Pick<StoredCollection, 'methodVersion' | 'matchers'>): Promise<void>;
  /** It is kept until one of the collection's pages is deleted or replaced. */
  saveRanking(collection: number, saved: SavedRanking): Promise<void>;
  deleteCollection(collection: number): Promise<void>;
}
