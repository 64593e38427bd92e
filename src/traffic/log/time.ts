import { parseDate } from '../../formats/date.js';

const EPOCH = /^(\d{10})(?:\d{3}){0,3}(?:\.\d+)?$/;

/** The second of a time as logs write it, or in seconds down to nanoseconds since 1970. A date alone is none. */
export function secondOf(time: string): number | undefined {
  const epoch = EPOCH.exec(time);
  if (epoch !== null) return Number(epoch[1]);
  // Caddy's "wall" formats have slashes.
  const written = time.replace(/^(\d{4})\/(\d\d)\//, '$1-$2-');
  const milliseconds = /\d\d:\d\d:\d\d/.test(time) ? (parseDate(written) ?? -1) : -1;
  return milliseconds >= 0 ? Math.floor(milliseconds / 1000) : undefined;
}
