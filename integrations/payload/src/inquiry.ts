import type { CallOptions } from 'pageprint/client';
import type { Connection } from './connection.js';
import type { Page } from './pages.js';
import type { Answer } from './service.js';
import { withdrawIfGone } from './stale.js';
import { withTimeout } from './timeout.js';

/** An answer lists only so many matches, and more stale pages may be behind them. */
const MOST_ROUNDS = 3;

export type Question = Page & { previousUrls: string[] };

/** Whether it found any page among the matches that the site no longer shows. */
async function withdrawStale(connection: Connection, { matches }: Answer, options?: CallOptions): Promise<boolean> {
  let hasWithdrawn = false;
  for (const { collection, id } of matches) {
    if (collection === connection.settings.collection && (await withdrawIfGone(connection, id, options)))
      hasWithdrawn = true;
  }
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
