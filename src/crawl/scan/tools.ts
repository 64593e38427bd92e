import { type Share } from './crawl.js';
import type { Fetcher } from './visit/fetcher.js';

/** What a scan is run with. */
export interface ScanTools {
  fetcher: Fetcher;
  share: Share;
  signal: AbortSignal;
  /** Whether built files are read in place of a server. */
  isFolder: boolean;
}
