import { pagesReadBy } from '../../contract/scan.js';
import { counted } from '../../util/figures.js';
import { conclude, endOf } from './conclude.js';
import { Crawl } from './crawl.js';
import { findPages } from './find/find.js';
import { queueUnlisted, skipPending } from './find/queue.js';
import { recordFolder } from './folder-record.js';
import type { ScanJob } from './job.js';
import { resultOf } from './keep.js';
import { settleLosses } from './outage/outage.js';
import type { ScanTools } from './tools.js';
import { probeSites } from './visit/probe.js';

/** Takes a scan from wherever it stands to its end. */
export async function runScan(job: ScanJob, tools: ScanTools): Promise<void> {
  const { maxPages } = job.plan;
  const crawl = (): Promise<void> => new Crawl(job, tools).run();
  const enter = (phase: ScanJob['progress']['phase']): Promise<unknown> =>
    job.change(({ progress }) => (progress.phase = phase));

  if (job.progress.phase === 'finding') {
    await findPages(job, tools.fetcher);
    await enter('fetching');
  }
  await crawl();
  await enter('rechecking');
  // A site that gave no page at all is down or misconfigured, and is not asked for more.
  const { held } = job.losses;
  if (pagesReadBy(job.progress) + held.size > 0 && job.progress.fetched + held.size < (maxPages ?? Infinity)) {
    await queueUnlisted(job);
    await crawl();
  }
  await settleLosses(job, tools, crawl);
  if (job.progress.counts.pending > 0) {
    job.note(`The scan stopped at its limit of ${counted(maxPages ?? 0, 'page')}.`);
    await skipPending(job, 'is past maxPages');
  }
  const { folder, resultTask, signal } = tools;
  if (folder !== undefined) await recordFolder(job, folder);
  else if (!job.progress.isDown) await probeSites(job, tools);
  const kept = resultTask && endOf(job.progress) === 'done' ? await resultOf(job, resultTask, signal) : undefined;
  await job.change((transaction) => conclude(transaction, kept));
}
