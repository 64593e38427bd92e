import type { TrafficJob } from '../job.js';
import type { LogMark } from './marks.js';

type Counter = 'views' | 'crawls' | 'variantCrawls';

export interface LoggedVisit {
  mark: LogMark;
  url: string;
  counter: Counter;
}

/** Counts the visits that no import has counted. Marks and counts are one transaction, so a crash loses both or neither. */
export function countVisits(visits: LoggedVisit[], { write, report: { result } }: TrafficJob): Promise<void> {
  return write(async (traffic, collection) => {
    const fresh = await traffic.markRequests(
      collection,
      visits.map(({ mark }) => mark),
    );
    const totals = new Map<string, { url: string } & Record<Counter, number>>();
    for (const index of fresh) {
      const { url, counter } = visits[index];
      const total = totals.get(url) ?? { url, views: 0, crawls: 0, variantCrawls: 0 };
      total[counter] += 1;
      totals.set(url, total);
      result.totals[counter === 'views' ? 'views' : 'crawls'] += 1;
    }
    await traffic.addLogged(collection, [...totals.values()]);
    result.repeated += visits.length - fresh.length;
  });
}
