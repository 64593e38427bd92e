import type { LimitFunction } from 'p-limit';
import type { ServedFolder } from '../fetch/folder.js';
import type { ResultTask } from './keep.js';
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
  /** Given if built files are read in place of a server. */
  folder: ServedFolder | undefined;
  resultTask: ResultTask | undefined;
}
