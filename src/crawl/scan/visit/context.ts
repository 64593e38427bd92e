import { FetchFailure } from '../../fetch/transport.js';
import type { ScanJob } from '../job.js';
import type { ScanTools } from '../tools.js';

export interface FetchContext extends Pick<ScanTools, 'fetcher' | 'rendering'> {
  job: ScanJob;
  /** Runs the analysis of a page once there is a thread for it, and room for its result. */
  inTurn<Result>(work: () => Promise<Result>): Promise<Result>;
}

export const fetchContextOf = (job: ScanJob, { fetcher, rendering, share }: ScanTools): FetchContext => ({
  ...{ job, fetcher, rendering },
  // One page that cannot be analysed must not end the scan.
  inTurn: (work) =>
    share.turns(work).catch((error: unknown) => {
      const cause = error instanceof Error ? error.message : String(error);
      throw new FetchFailure('lasting', `could not be analysed: ${cause}`);
    }),
});
