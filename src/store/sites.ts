import type { Outcome } from '../contract/scan.js';
import type { Alternate } from '../core/extract/indexing/indexing.js';
import type { References } from '../core/extract/links/references.js';
import type { MissingPage } from '../core/pages/soft-404.js';
import type { PageRow } from './pages.js';

/** What the scans of a collection last learned of a URL, whether it gave a page or not. */
export interface Address {
  url: string;
  /** Whether a sitemap, a list or a folder names it. */
  listed: boolean;
  /** The one that last did. */
  listedBy: string | null;
  /** `pending` if it was never asked for. */
  outcome: Outcome;
  /** Where its redirects end. */
  redirectsTo: string | null;
}

/** What a sitemap declares for a URL. */
export interface ListedAlternates {
  url: string;
  alternates: Alternate[];
}

/** What an origin last answered for an address that cannot exist. */
export interface Probe {
  origin: string;
  fetchedAt: number;
  /** Null unless it answered with a page. */
  page: MissingPage | null;
}

/** A user's word on a page in a cluster. It is kept under the page's URL, else its id, and outlives the page's text. */
export interface Choice {
  page: string;
  /** When it was pinned as the primary. */
  pin: number | null;
  /** A word for each cluster in which it was accepted, with spaces between them. */
  acceptance: string | null;
}

/** Where a user has said that an old page goes in a migration. */
export interface Successor {
  url: string;
  /** Null for nowhere. */
  target: string | null;
}

export type PageOutline = Pick<PageRow, 'key' | 'id' | 'url' | 'title' | 'canonical' | 'views'>;

/** What a collection knows of its sites beside their texts. Each change raises the collection's revision. */
export interface SiteReader {
  address(collection: number, url: string): Promise<Address | undefined>;
  /** In the order of their URLs. */
  addresses(collection: number, afterUrl: string, limit: number): Promise<Address[]>;
  /** In the order of their ids. */
  outlines(collection: number, afterId: string, limit: number): Promise<PageOutline[]>;
  references(page: number): Promise<References | undefined>;
  /** What the pages and the sitemaps declare for each of the pages that has any, heeded or not. */
  alternates(collection: number, pages: number[]): Promise<Map<number, Alternate[]>>;
  /** In the order of their URLs. */
  listedAlternates(collection: number, afterUrl: string, limit: number): Promise<ListedAlternates[]>;
  probes(collection: number): Promise<Probe[]>;
  /** Of the origins that give a page, and no error, for an address that cannot exist. */
  missingPages(collection: number): Promise<Map<string, MissingPage>>;
  /** Whether any page has references, or any URL has traffic. */
  hasImportance(collection: number): Promise<boolean>;
  /** The robots.txt that was last read there: empty if the origin has none. */
  robots(collection: number, origin: string): Promise<{ bytes: Uint8Array; fetchedAt: number } | undefined>;
  robotsOrigins(collection: number): Promise<string[]>;
  /** The pages that shared passages with a page that was no copy of them, when the later of the two was stored. */
  overlapping(collection: number): Promise<number[]>;
  /** Those of the pages of which only the first 15 MB were read. */
  truncatedAmong(pages: number[]): Promise<number[]>;
  choices(collection: number): Promise<Choice[]>;
  successors(collection: number): Promise<Successor[]>;
}

export interface SiteWriter extends SiteReader {
  /** `source` names the sitemap or the list. */
  list(collection: number, urls: string[], source: string): Promise<void>;
  /** With `source`, only if that was the last to list it. Its alternates go too. */
  unlist(collection: number, url: string, source?: string): Promise<void>;
  /** Of a URL that is listed. */
  setAlternates(collection: number, url: string, alternates: Alternate[]): Promise<void>;
  putProbe(collection: number, probe: Probe): Promise<void>;
  setOutcome(collection: number, url: string, outcome: Outcome, redirectsTo: string | null): Promise<void>;
  setReferences(collection: number, page: number, references: References | undefined): Promise<void>;
  putRobots(collection: number, origin: string, bytes: Uint8Array, fetchedAt: number): Promise<void>;
  addOverlapping(collection: number, pages: number[]): Promise<void>;
  putChoice(collection: number, choice: Choice): Promise<void>;
  /** Unless `to` has a choice of its own. */
  moveChoice(collection: number, from: string, to: string): Promise<void>;
  /** These two leave the revision as it is: nothing that is cached rests on them. */
  putSuccessor(collection: number, successor: Successor): Promise<void>;
  deleteSuccessor(collection: number, url: string): Promise<void>;
}
