import type { Scan } from '../../contract/scan.js';
import type { StoredScan } from '../../store/scans.js';
import { foundBy } from './plan.js';

const instant = (time: number | null): string | null => (time === null ? null : new Date(time).toISOString());

/** A scan as its users see it. */
export function described({ id, status, plan, progress, createdAt, startedAt, finishedAt }: StoredScan): Scan {
  const { counts, sitemaps, errors, omittedErrors, notes } = progress;
  return {
    ...{ id, status, url: plan.url, found: foundBy(progress), counts, sitemaps, errors, omittedErrors, notes },
    createdAt: new Date(createdAt).toISOString(),
    startedAt: instant(startedAt),
    finishedAt: instant(finishedAt),
  };
}
