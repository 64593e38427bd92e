import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from '../../client/client.js';
import { ServiceError } from '../../client/errors.js';
import { isUnfinished, pagesReadBy, type Scan } from '../../contract/scan.js';
import { counted } from '../../util/figures.js';
import { warn } from '../print.js';
import { Progress } from '../progress.js';

const POLL_MS = 250;
const BAR_WIDTH = 20;

/** A service that restarts goes on with its scans. */
const SERVICE_PATIENCE_MS = 60_000;

/** The first seconds say little of the pace. */
const ESTIMATE_AFTER_MS = 5000;

const doneBy = ({ found, counts }: Scan): number => found - counts.pending;

function duration(milliseconds: number): string {
  const seconds = Math.ceil(milliseconds / 1000);
  const minutes = Math.round(seconds / 60);
  if (seconds < 100) return `${seconds} s`;
  return minutes < 100 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** `pace` is in URLs a millisecond, or 0 if it is not yet known. */
function progressLine(scan: Scan, pace: number): string {
  const { status, found, counts, sitemaps } = scan;
  if (status === 'queued') return 'Waiting for other scans to end';
  if (found === 0 || (sitemaps.pending > 0 && pagesReadBy({ counts }) === 0))
    return `Finding pages: ${counted(found, 'URL')} in ${counted(sitemaps.read, 'sitemap')}`;
  if (counts.pending === 0 && sitemaps.pending === 0) return `Working out the findings of ${counted(found, 'URL')}`;
  const done = doneBy(scan);
  const bar = '#'.repeat(Math.floor((BAR_WIDTH * done) / found)).padEnd(BAR_WIDTH, '-');
  const failed = counts.failed > 0 ? `, ${counts.failed.toLocaleString('en')} failed` : '';
  const left = pace > 0 && counts.pending > 0 ? `, ${duration(counts.pending / pace)} left` : '';
  return `[${bar}] ${done.toLocaleString('en')} of ${counted(found, 'URL')}${failed}${left}`;
}

/** Shows a scan's progress until it has ended or `over` has settled, and gives its last state. */
export async function followScan(
  client: Client,
  collection: string,
  id: string,
  over: Promise<unknown>,
): Promise<Scan> {
  const progress = new Progress();
  const waking = new AbortController();
  const { signal } = waking;
  over.finally(() => waking.abort()).catch(() => {});
  let first: { at: number; done: number } | undefined;
  const began = Date.now();
  const told = new Set<string>();
  try {
    for (let answeredAt = Date.now(); ; await sleep(POLL_MS, undefined, { signal }).catch(() => {})) {
      const isOver = signal.aborted;
      const scan = await client.getScan(collection, id).catch((error: unknown) => {
        const isPassing = error instanceof ServiceError && ['unreachable', 'store_unavailable'].includes(error.code);
        if (!isPassing || isOver || Date.now() - answeredAt > SERVICE_PATIENCE_MS) throw error;
      });
      if (scan === undefined) continue;
      if (isOver || !isUnfinished(scan)) return scan;
      answeredAt = Date.now();
      // A note may explain why a scan is slow. One that is not slow has its notes in the summary.
      for (const note of answeredAt - began < ESTIMATE_AFTER_MS ? [] : scan.notes.filter((text) => !told.has(text))) {
        told.add(note);
        progress.clear();
        warn(note);
      }
      if (pagesReadBy(scan) > 0) first ??= { at: answeredAt, done: doneBy(scan) };
      const elapsed = answeredAt - (first?.at ?? answeredAt);
      progress.show(
        progressLine(scan, elapsed < ESTIMATE_AFTER_MS ? 0 : (doneBy(scan) - (first?.done ?? 0)) / elapsed),
      );
    }
  } finally {
    progress.clear();
  }
}
