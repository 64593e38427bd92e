// Tells a site that has removed pages from one that is down, once all of a scan's URLs have answered.
import { pagesReadBy } from '../../../contract/scan.js';
import { counted } from '../../../util/figures.js';
import { appendTo } from '../../../util/lists.js';
import { DAY_MS } from '../../../util/time.js';
import type { ScanJob } from '../job.js';
import { noteAbsence } from '../record/stored-copies.js';
import type { ScanTools } from '../tools.js';
import { fetchContextOf } from '../visit/context.js';
import { anyControlAnswers } from './controls.js';
import { GONE, areAlike, type Replacement, type Loss } from './losses.js';

/** Fewer pages than this may fail, or be given one text, for reasons of their own. */
export const SEVERAL = 3;
const USUAL_SHARE_LOST = 1 / 4;

/** A site that removes pages takes them off its lists too. */
const MOST_LISTED_LOST = 50;

/** How long a doubtful loss must last: while the site gives other pages, and while it gives none. */
const GRACE_MS = { up: DAY_MS, down: 7 * DAY_MS };

const TEXTS_COMPARED = 8;
const ROWS_AT_ONCE = 1000;

const isMass = (lost: number, all: number): boolean => lost >= SEVERAL && lost > all * USUAL_SHARE_LOST;

/** Settles the losses that a job holds. `crawl` visits its pending URLs. */
export async function settleLosses(
  job: ScanJob,
  tools: ScanTools,
  crawl: () => Promise<void>,
  wasDown = false,
): Promise<void> {
  const context = fetchContextOf(job, tools);
  const { held } = job.losses;
  do {
    const { unavailable = 0, counts } = job.progress;
    const read = pagesReadBy(job.progress);
    const outweigh = (troubled: number): boolean => troubled > 0 && troubled >= read;
    if (held.size === 0 && counts.failed < SEVERAL && !outweigh(unavailable) && !wasDown) return;
    const lost = lostAmongHeld(job);
    const answers = await anyControlAnswers(context);
    const isDown = answers === undefined ? outweigh(unavailable + lost.size) : !answers;
    await job.change(({ progress }) => (progress.isDown ||= isDown));
    if (held.size > 0 && (await judge(job, lost, isDown))) await crawl();
  } while (held.size > 0);
}

/** A page with a new text of its own is not lost. One that shares it with others is. */
function lostAmongHeld(job: ScanJob): Map<string, Loss> {
  const byReplacement = new Map<Replacement, [string, Loss][]>();
  let texts: Replacement[] = [];
  for (const [url, loss] of job.losses.held) {
    const { replacement } = loss;
    if (replacement === null) continue;
    const key = texts.find((other) => areAlike(other, replacement)) ?? replacement;
    if (typeof key !== 'string') texts = [key, ...texts.filter((other) => other !== key)].slice(0, TEXTS_COMPARED);
    appendTo(byReplacement, key, [url, loss]);
  }
  const least = pagesReadBy(job.progress) === 0 ? SEVERAL - 1 : SEVERAL;
  return new Map(
    [...byReplacement].flatMap(([replacement, losses]) =>
      replacement === GONE || losses.length >= least ? losses : [],
    ),
  );
}

/** Which losses a later answer must confirm, while the site is up. */
async function doubtOf(job: ScanJob, lost: Loss[]): Promise<(loss: Loss) => boolean> {
  if (job.isRound) {
    // A round sees too little of the site to count, so only the sitemap can speak for a removal.
    const isMassUnlisted = await job.catalog.store.read(async ({ watches }) => {
      const { fetched } = await watches.countVia(job.collection, 'earlierScan');
      return isMass(fetched, (await watches.of(job.collection))?.state.urls ?? 0);
    });
    return ({ isListed }) => isListed || isMassUnlisted;
  }
  const listed = lost.filter(({ isListed }) => isListed).length;
  const isDoubted = listed > MOST_LISTED_LOST || isMass(lost.length, lost.length + pagesReadBy(job.progress));
  return () => isDoubted;
}

/** Fails each held URL or accepts its loss. Gives whether any was accepted. */
async function judge(job: ScanJob, lost: Map<string, Loss>, isDown: boolean): Promise<boolean> {
  const { held, accepted } = job.losses;
  const isDoubted = await doubtOf(job, [...lost.values()]);
  const { errors, unavailable = 0 } = job.progress;
  // With nearly all others gone, a new text is as likely a server's default page.
  const doubtsNewTexts = !job.isRound && lost.size >= SEVERAL && lost.size > pagesReadBy(job.progress);
  // Pages also drop off the lists when a sitemap fails, or the page that links to them.
  const isListWhole =
    !job.isRound && !isDown && errors.length + unavailable === 0 && ![...lost.values()].some((loss) => loss.isListed);
  const graceMs = isListWhole ? -1 : GRACE_MS[isDown ? 'down' : 'up'];
  const waiting = [...held];
  const kept = new Set<string>();
  for (let start = 0; start < waiting.length; start += ROWS_AT_ONCE)
    await job.change(async (transaction) => {
      for (const [url, loss] of waiting.slice(start, start + ROWS_AT_ONCE)) {
        const row = await transaction.row(url);
        if (row?.outcome !== 'pending' || !(isDown || (lost.has(url) ? isDoubted(loss) : doubtsNewTexts))) continue;
        if (((await noteAbsence(job, transaction.writer, url)) ?? -1) > graceMs) continue;
        kept.add(url);
        await transaction.writer.sites.setOutcome(job.collection, url, 'failed', null);
        await transaction.settle(row, 'failed', `${loss.detail}, and stays stored until that is confirmed`);
        transaction.progress.fetched += 1;
        if (loss.isListed) transaction.progress.unavailable = (transaction.progress.unavailable ?? 0) + 1;
      }
    });
  const later = isListWhole ? 'the next scan' : `a scan in a ${isDown ? 'week' : 'day'}`;
  if (kept.size > 0 && !job.isRound)
    job.error(
      job.plan.url,
      `The text of ${counted(kept.size, 'stored page')} is gone or replaced. That may be a fault, so it is kept. If it is ` +
        `meant, scan with the option to confirm removals (--confirm-removals, or confirmRemovals), or let ${later} confirm it.`,
    );
  for (const url of held.keys()) if (!kept.has(url)) accepted.add(url);
  held.clear();
  return kept.size < waiting.length;
}
