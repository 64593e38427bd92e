// When a repeated sentence may be template, and whose word on it counts.
import type { SentenceStatus } from './ranges.js';

/** From this many pages of one site, a sentence is a repeat. Stored counts rest on it: never change it. */
export const REPEAT_PAGES = 5;

/** A user's word goes before what was learned, and "content" before "template". */
const PRECEDENCE: SentenceStatus[] = ['learned', 'ruledTemplate', 'ruledContent'];

/** Of all that is said of each sentence, what holds. */
export function prevailingStatuses(said: { sentence: number; status: SentenceStatus }[]): Map<number, SentenceStatus> {
  const weakestFirst = said.toSorted((a, b) => PRECEDENCE.indexOf(a.status) - PRECEDENCE.indexOf(b.status));
  return new Map(weakestFirst.map(({ sentence, status }) => [sentence, status]));
}
