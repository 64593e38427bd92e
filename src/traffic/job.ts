import type { Line } from '../formats/lines.js';
import type { Writer } from '../store/store.js';
import type { KnownUrls } from './known-urls.js';
import type { TrafficReport } from './report.js';
import type { Upload } from './upload.js';

/** What the import of either kind of file works with. */
export interface TrafficJob {
  upload: Upload;
  /** The file's first lines. */
  sample: Line[];
  known: KnownUrls;
  /** The host of paths that come without one. */
  site: string | undefined;
  report: TrafficReport;
  /** One transaction, with the collection's key. */
  write: (work: (traffic: Writer['traffic'], collection: number) => Promise<void>) => Promise<void>;
}
