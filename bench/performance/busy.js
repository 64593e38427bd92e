// Checks while the service does something large.
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { draft, hugePage, mixed, writePages } from './collections.js';
import { inFolder, withService } from './service.js';
import { inTurn, median, onTheBeat, percentile } from './timing.js';

const DRAFTS = 5000;
const IDLE_CHECKS = 1500;
const HUGE_BYTES = 15e6;
const HUGE_PAGES = 2;

/** The site has a thread of its own, so that serving it delays no check's timing. */
export async function scan(service, pages) {
  const site = new Worker(new URL('site-thread.js', import.meta.url), { workerData: pages });
  try {
    const [url] = await once(site, 'message');
    let { id, status } = await service.call('POST', '/scans', { url });
    for (; status === 'queued' || status === 'running'; await sleep(200))
      ({ status } = await service.call('GET', `/scans/${id}`));
    if (status !== 'done') throw new Error(`The scan ended as ${status}.`);
  } finally {
    await site.terminate();
  }
}

export const busy = ({ size, report }) =>
  inFolder((folder) =>
    withService(async (service) => {
      const [file, count] = [join(folder, 'pages'), Math.ceil(size / 50)];
      writePages(file, mixed, 0, count);
      await service.store(file);
      writePages(file, mixed, count, 2 * count);
      const huge = Buffer.from(JSON.stringify(hugePage(HUGE_BYTES)));
      const drafts = Array.from({ length: DRAFTS }, (_, i) => JSON.stringify(draft(i, count)));
      let sent = 0;
      const check = () => service.send('POST', '/check', drafts[sent++ % DRAFTS]);
      await inTurn(IDLE_CHECKS, check);
      const idle = percentile(await onTheBeat((made) => made < IDLE_CHECKS, check), 0.99);

      const loads = {
        'a batch': () => service.store(file),
        'a scan': () => scan(service, Math.ceil(count / 4)),
        'a 15 MB page': () =>
          inTurn(HUGE_PAGES, async () => {
            await service.send('POST', '/check', huge);
            await service.send('POST', '/pages', huge);
            await service.send('DELETE', '/pages/huge');
          }),
      };
      for (const [name, load] of Object.entries(loads)) {
        let isOver = false;
        const [times] = await Promise.all([onTheBeat(() => !isOver, check), load().finally(() => (isOver = true))]);
        const p99 = percentile(times, 0.99);
        const detail = `${p99.toFixed(1)} and ${idle.toFixed(1)} ms; median ${median(times).toFixed(1)} ms of ${times.length}`;
        report({ work: `A check's 99th percentile during ${name}, beside idle`, value: p99 / idle, detail });
      }
    }),
  );
