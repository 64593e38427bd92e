import type { CrawlOptions, Scan } from '../../contract/scan.js';
import type { ScanPlan, StoredScan } from '../../store/scans.js';
import { iso } from '../../util/time.js';
import { USER_AGENT, foundBy } from './plan.js';

const instant = (time: number | null): string | null => (time === null ? null : iso(time));

export function optionsOf(plan: ScanPlan): CrawlOptions {
  const { concurrency, followLinks, include, exclude, userAgent, ignoreRobots } = plan;
  return {
    concurrency,
    followLinks,
    include,
    exclude,
    userAgent: userAgent === USER_AGENT ? null : userAgent,
    ignoreRobots,
    render: plan.render ?? 'auto',
    hasCredentials: plan.hasCredentials ?? false,
  };
}

/** A scan as its users see it. */
export function described({ id, status, plan, progress, createdAt, startedAt, finishedAt }: StoredScan): Scan {
  const { counts, sitemaps, errors, omittedErrors, notes, figures = null } = progress;
  return {
    ...{ id, status, url: plan.url, maxPages: plan.maxPages, ...optionsOf(plan) },
    ...{ found: foundBy(progress), counts, sitemaps, errors, omittedErrors, notes, figures },
    createdAt: iso(createdAt),
    startedAt: instant(startedAt),
    finishedAt: instant(finishedAt),
  };
}
