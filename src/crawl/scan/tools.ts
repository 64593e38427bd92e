import type { LimitFunction } from 'p-limit';
import type { Fetcher } from './visit/fetcher.js';
import type { Rendering } from './visit/rendering.js';

/** How much of the process a scan may take. */
export interface Share {
  /** A page is analysed only with one of these. */
  turns: LimitFunction;
  /** A transaction takes no further visit after this long, as other writes wait for it. */
  transactionMs: number;
}

/** What a scan is run with. */
export interface ScanTools {
  fetcher: Fetcher;
  rendering: Rendering;
  share: Share;
  signal: AbortSignal;
  /** Whether built files are read in place of a server. */
  isFolder: boolean;
}
