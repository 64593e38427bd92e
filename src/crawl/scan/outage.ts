// Tells a site that has removed pages from one that is down, once all of a scan's URLs have answered.
import { pagesReadBy } from '../../contract/scan.js';
import { pace } from '../../store/pace.js';
import { counted } from '../../text/figures.js';
import { appendTo } from '../../text/lists.js';
import { DAY_MS } from '../../text/time.js';
import { Postponed } from '../fetch/transport.js';
import { freshAnswerOf, inTurnOf, ownPageAt, type Answer, type Asker } from './answer.js';
import type { Job } from './job.js';
import { GONE, areAlike, gistOfPage, gistOfRedirect, placeholderFor, type Gist, type Loss } from './losses.js';
import { probeUrlOf } from './probe.js';
import type { Means } from './run.js';
import { noteAbsence } from './stored-copies.js';

/** Fewer pages than this may fail, or be given one text, for reasons of their own. */
export const SEVERAL = 3;
const USUAL_SHARE_LOST = 1 / 4;

/** A site that removes pages takes them off its lists too. */
const MOST_LISTED_LOST = 50;

/** How long a doubtful loss must last: while the site gives other pages, and while it gives none. */
const PATIENCE_MS = { up: DAY_MS, down: 7 * DAY_MS };

const GROUPS_COMPARED = 8;
const ROWS_AT_ONCE = 1000;

const isMass = (lost: number, all: number): boolean => lost >= SEVERAL && lost > all * USUAL_SHARE_LOST;

/** Settles the losses that a job holds. `crawl` visits its pending URLs. */
export async function settleLosses(job: Job, means: Means, crawl: () => Promise<void>): Promise<void> {
  const asker = { job, fetcher: means.fetcher, inTurn: inTurnOf(means.share.turns) };
  do {
    const lost = await lostAmongHeld(asker);
    const isDown = await seemsDown(asker, lost.size);
    if (isDown) await job.change(({ progress }) => (progress.isDown = true));
    if (job.losses.held.size > 0 && (await judge(job, lost, isDown))) await crawl();
  } while (job.losses.held.size > 0);
}

/** A watch's budget may be spent. */
const answerIfAny = (asker: Asker, url: string): Promise<Answer | undefined> =>
  freshAnswerOf(asker, url).catch((error: unknown) => {
    if (error instanceof Postponed) return undefined;
    throw error;
  });

/** A page with a new text or address of its own is not lost. One that shares it with many, or with no page at all, is. */
async function lostAmongHeld(asker: Asker): Promise<Map<string, Loss>> {
  const { held } = asker.job.losses;
  const byLabel = new Map<string, { gist: Gist; losses: [string, Loss][] }[]>();
  for (const [url, loss] of held) {
    const { gist } = loss;
    if (gist === null) continue;
    const recent = byLabel.get(gist.label)?.slice(-GROUPS_COMPARED);
    const group = recent?.find((other) => areAlike(other.gist, gist));
    if (group === undefined) appendTo(byLabel, gist.label, { gist, losses: [[url, loss]] });
    else group.losses.push([url, loss]);
    await pace();
  }
  const groups = [...byLabel.values()].flat();
  const least = pagesReadBy(asker.job.progress) === 0 ? SEVERAL - 1 : SEVERAL;
  const open = groups.filter(({ gist, losses }) => gist !== GONE && losses.length < least);
  const probed = open.length === 0 ? undefined : await answerIfAny(asker, probeUrlOf(asker.job, open[0].losses[0][0]));
  const missing = probed && gistOf(probed);
  const own = new Set(open.filter(({ gist }) => missing === undefined || !areAlike(gist, missing)));
  return new Map(groups.flatMap((group) => (own.has(group) ? [] : group.losses)));
}

const gistOf = (answer: Answer): Gist | undefined =>
  answer.kind === 'page' ? gistOfPage(answer.page) : answer.kind === 'redirect' ? gistOfRedirect(answer.to) : undefined;

/** After trouble, asks again for pages that the site has given before. */
async function seemsDown(asker: Asker, lost: number): Promise<boolean> {
  const { progress, losses } = asker.job;
  const isSilent = pagesReadBy(progress) <= (losses.controls.length === 0 && lost > 0 ? 1 : 0);
  const hasTrouble = lost > 0 || (isSilent ? (progress.unavailable ?? 0) > 0 : progress.counts.failed >= SEVERAL);
  if (!hasTrouble) return false;
  for (const url of losses.controls) if (await stillAnswers(asker, url)) return false;
  return isSilent || losses.controls.length > 0;
}

async function stillAnswers(asker: Asker, url: string): Promise<boolean> {
  const { catalog, collection, key, losses } = asker.job;
  const { old, row } = await catalog.store.read(async (reader) => ({
    old: await ownPageAt(reader, collection, url),
    row: await reader.scans.url(key, url),
  }));
  if (losses.held.has(url) || row?.outcome === 'failed') return false;
  const answer = await answerIfAny(asker, url);
  if (answer?.kind !== 'page') return false;
  const gist = gistOfPage(answer.page);
  const isAsLost = [...losses.held.values()].some((loss) => loss.gist !== null && areAlike(loss.gist, gist));
  return !isAsLost && (old === undefined || placeholderFor(old, answer.page) === undefined);
}

/** Which losses a later answer must confirm. */
async function doubtOf(job: Job, lost: Loss[], isDown: boolean): Promise<(loss: Loss) => boolean> {
  if (isDown) return () => true;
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
async function judge(job: Job, lost: Map<string, Loss>, isDown: boolean): Promise<boolean> {
  const { held, accepted } = job.losses;
  const isDoubted = await doubtOf(job, [...lost.values()], isDown);
  const read = pagesReadBy(job.progress);
  // With nearly all others gone, a new text is as likely a server's default page.
  const doubtsAll = !job.isRound && (isDown || (lost.size >= SEVERAL && lost.size > read));
  const waiting = [...held];
  const kept = new Set<string>();
  for (let start = 0; start < waiting.length; start += ROWS_AT_ONCE)
    await job.change(async (ledger) => {
      for (const [url, loss] of waiting.slice(start, start + ROWS_AT_ONCE)) {
        const row = await ledger.row(url);
        if (row?.outcome !== 'pending' || !(lost.has(url) ? isDoubted(loss) : doubtsAll)) continue;
        const absenceMs = await noteAbsence(job, ledger.writer, url);
        const isSaidTwice = !job.isRound && !isDown && !loss.isListed && read > 1;
        if (absenceMs !== undefined && (isSaidTwice || absenceMs > PATIENCE_MS[isDown ? 'down' : 'up'])) continue;
        kept.add(url);
        await ledger.writer.sites.setOutcome(job.collection, url, 'failed', null);
        await ledger.settle(row, 'failed', `${loss.detail}, and stays stored until that is confirmed`);
        ledger.progress.fetched += 1;
        if (loss.isListed) ledger.progress.unavailable = (ledger.progress.unavailable ?? 0) + 1;
        await pace();
      }
    });
  if (kept.size > 0 && !job.isRound) job.error(job.plan.url, keptError(kept, held, isDown));
  for (const url of held.keys()) if (!kept.has(url)) accepted.add(url);
  held.clear();
  return kept.size < waiting.length;
}

function keptError(kept: Set<string>, held: Map<string, Loss>, isDown: boolean): string {
  const isListed = [...kept].some((url) => held.get(url)?.isListed);
  const later = isDown ? 'a scan in a week' : isListed ? 'a scan in a day' : 'the next scan';
  return (
    `${counted(kept.size, 'stored page')} no longer answered with ${kept.size === 1 ? 'its' : 'their'} own text, as ` +
    `in an outage, so nothing of that was changed. If it is meant, scan again with the option to confirm removals ` +
    `(--confirm-removals, or confirmRemovals), or let ${later} confirm it.`
  );
}
