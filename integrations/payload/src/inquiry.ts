import type { CallOptions } from 'pageprint/client';
import type { Connection } from './connection.js';
import type { Page } from './pages.js';
import { previousUrlsOf, type Address } from './queue.js';
import type { Answer } from './service.js';
import { withdrawIfGone } from './stale.js';
import { withTimeout } from './timeout.js';

/** An answer lists only so many matches, and more stale pages may be behind them. */
const MOST_ROUNDS = 3;

export type Question = Page & { previousUrls: string[]; translations?: string[] };

/** `live` is the document in each locale that readers see, and `before` what the index had of it. */
export function questionOf(page: Page, live: Page[], before: Address[]): Question {
  const translations = live.map(({ id }) => id).filter((id) => id !== page.id);
  return { ...page, previousUrls: previousUrlsOf(page, before), ...(translations.length > 0 && { translations }) };
}

/** Whether it found any page in the answer that the site no longer shows. */
async function withdrawStale(connection: Connection, answer: Answer, options?: CallOptions): Promise<boolean> {
  let hasWithdrawn = false;
  // A page that was reworded is a source, and no match.
  const own = [...answer.matches, ...answer.sources].filter(
    (page) => page.collection === connection.settings.collection,
  );
  for (const id of new Set(own.map(({ id }) => id)))
    if (await withdrawIfGone(connection, id, options)) hasWithdrawn = true;
  return hasWithdrawn;
}

/** The service's judgement of a page, once the pages that are gone are out of the way. */
export async function inquire(connection: Connection, question: Question, options?: CallOptions): Promise<Answer> {
  const { timeoutMs } = connection.settings;
  for (let round = 1; ; round++) {
    const answer = await connection.service.judge(question, options);
    if (answer.decision === 'allow' || round === MOST_ROUNDS) return answer;
    // The reads need a connection besides the editor's own, which a busy pool may never give.
    if (!(await withTimeout(withdrawStale(connection, answer, options), options?.timeoutMs ?? timeoutMs)))
      return answer;
  }
}
