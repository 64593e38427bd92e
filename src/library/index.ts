// `pageprint`: the service's work in the caller's own process. Whatever is exported here is public.
import { fileURLToPath } from 'node:url';
import type { AnalyzeQuery, Client, CompareQuery, Comparison, FullAnalysis, PageInput } from '../client/index.js';
import { clientWithoutDatabase, openClient } from './clients.js';

export { ServiceError, paginate } from '../client/index.js';
export type * from '../client/index.js';

export interface OpenSettings {
  /** Private hosts or ranges that scans may reach, such as `localhost`. */
  allowHost?: readonly string[] | undefined;
  /** The Chrome, Chromium or Edge that renders pages, if not the installed one. */
  browser?: string | undefined;
}

export type Pageprint = Client & {
  /** Ends its threads and connections. A scan that is under way goes on when a service, or `startScan`, next runs. */
  close(): Promise<void>;
};

/** Opens a SQLite file, which is made if it is missing, or a `postgres://` URL. */
export function open(fileOrUrl: string | URL, settings: OpenSettings = {}): Promise<Pageprint> {
  const location = String(fileOrUrl);
  return openClient(location.startsWith('file://') ? fileURLToPath(location) : location, settings);
}

/** A page's main text and fingerprints. */
export function analyze(page: PageInput, query?: Omit<AnalyzeQuery, 'collection'>): Promise<FullAnalysis> {
  return clientWithoutDatabase().analyze(page, query);
}

export function compare(a: PageInput, b: PageInput, query?: Omit<CompareQuery, 'collection'>): Promise<Comparison> {
  return clientWithoutDatabase().compare(a, b, query);
}
