import type { Reply } from './transport.js';

const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');

/** The three forms of RFC 9110, section 5.6.7: the usual one and RFC 850's, then that of C's asctime. */
const DATE_FORMS = [
  /^[a-z]+, (?<day>\d\d?)[ -](?<month>[a-z]{3})[ -](?<year>\d\d|\d{4}) (?<time>\d\d:\d\d:\d\d) (?:gmt|utc|\+0000)$/,
  /^[a-z]{3} (?<month>[a-z]{3}) {1,2}(?<day>\d\d?) (?<time>\d\d:\d\d:\d\d) (?<year>\d{4})$/,
];

/** `Date.parse` would take "-1" for a date, and asctime's form for local time. */
function parseHttpDate(value: string, now: number): number | undefined {
  const text = value.trim().toLowerCase();
  const date = DATE_FORMS.map((form) => form.exec(text)?.groups).find(Boolean);
  if (date === undefined || !MONTHS.includes(date.month)) return undefined;
  const [hours, minutes, seconds] = date.time.split(':').map(Number);
  const inYear = (year: number): number =>
    Date.UTC(year, MONTHS.indexOf(date.month), Number(date.day), hours, minutes, seconds);
  if (date.year.length === 4) return inYear(Number(date.year));
  // Two digits stand for the latest year that is at most 50 years ahead.
  const year = 2000 + Number(date.year);
  return inYear(inYear(year - 50) > now ? year - 100 : year);
}

/** The wait that a 429 or 503 asks for. A date is judged by the server's own clock, which may differ from ours. */
export function retryAfterMs(reply: Pick<Reply, 'status' | 'header'>, now: number): number {
  if (reply.status !== 429 && reply.status !== 503) return 0;
  const value = reply.header('retry-after').at(0)?.trim() ?? '';
  if (/^\d+(?:\.\d+)?$/.test(value)) return Math.min(Number(value) * 1000, Number.MAX_SAFE_INTEGER);
  const until = parseHttpDate(value, now);
  return until === undefined ? 0 : Math.max(0, until - (parseHttpDate(reply.header('date').at(0) ?? '', now) ?? now));
}
