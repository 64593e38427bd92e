import { parseDate } from '../../formats/date.js';

const EPOCH = /^(\d{10})(?:\.\d+|\d{3}|\d{6})?$/;

/** The second of `$time_local`, `$time_iso8601` or `$msec`. A date alone is none. */
export function secondOf(time: string): number | undefined {
  const epoch = EPOCH.exec(time);
  if (epoch !== null) return Number(epoch[1]);
  const milliseconds = /\d\d:\d\d:\d\d/.test(time) ? (parseDate(time) ?? -1) : -1;
  return milliseconds >= 0 ? Math.floor(milliseconds / 1000) : undefined;
}
