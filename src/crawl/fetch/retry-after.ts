import { parseDate } from '../../formats/date.js';
import type { Reply } from './transport.js';

/** The wait that a 429 or 503 asks for. A date is judged by the server's own clock, which may differ from ours. */
export function retryAfterMs(reply: Pick<Reply, 'status' | 'header'>, now: number): number {
  if (reply.status !== 429 && reply.status !== 503) return 0;
  const [value, date] = ['retry-after', 'date'].map((name) => reply.header(name).at(0)?.trim() ?? '');
  if (/^\d+(?:\.\d+)?$/.test(value)) return Math.min(Number(value) * 1000, Number.MAX_SAFE_INTEGER);
  const until = parseDate(value);
  return until === undefined ? 0 : Math.max(0, until - (parseDate(date) ?? now));
}
