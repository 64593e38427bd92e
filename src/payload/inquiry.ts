import type { CallOptions } from '../client/index.js';
import type { Page } from './pages.js';
import { patiently } from './patience.js';
import type { Answer } from './service.js';
import type { Connection } from './site.js';
import { isSitePage, withdrawIfGone } from './stale.js';

/** An answer lists only so many matches, and more stale pages may be behind them. */
const MOST_ROUNDS = 3;
const MARK = 'pageprint';

export interface Question {
  page: Page & { previousUrls: string[] };
  /** The ids of its document's pages, in every locale. */
  ownIds: string[];
}

function marked(address: string): string {
  const url = new URL(address);
  url.search = url.search === '' ? MARK : `${url.search}&${MARK}`;
  return url.href;
}

/**
 * The service takes any page at the draft's address for the draft itself, but two documents can have one address.
 * So it is first given a marked one, which is on the same site, and so has the same template.
 */
async function askByAddress(connection: Connection, question: Question, options?: CallOptions): Promise<Answer> {
  const { payload, settings, service } = connection;
  const { page, ownIds } = question;
  if (page.url === undefined) return service.judge(page, options);
  const previousUrls = [...page.previousUrls, page.url];
  const answer = await service.judge({ ...page, url: marked(page.url), previousUrls }, options);
  const normalised = answer.page.url?.slice(0, -MARK.length - 1);
  const namesakes = answer.matches.filter(({ url }) => url === normalised);
  const isAnothersAddress = namesakes.some(
    ({ collection, id }) => collection === settings.collection && isSitePage(payload, id) && !ownIds.includes(id),
  );
  return namesakes.length === 0 || isAnothersAddress ? answer : service.judge(page, options);
}

/** Whether it found any page among the matches that the site no longer shows. */
async function withdrawStale(connection: Connection, { matches }: Answer, options?: CallOptions): Promise<boolean> {
  let hasWithdrawn = false;
  for (const { collection, id } of matches) {
    if (collection === connection.settings.collection && (await withdrawIfGone(connection, id, options)))
      hasWithdrawn = true;
  }
  return hasWithdrawn;
}

/** The service's judgement of a page, once its own versions and the pages that are gone are out of the way. */
export async function inquire(connection: Connection, question: Question, options?: CallOptions): Promise<Answer> {
  const { timeoutMs } = connection.settings;
  for (let round = 1; ; round++) {
    const answer = await askByAddress(connection, question, options);
    if (answer.decision === 'allow' || round === MOST_ROUNDS) return answer;
    // The reads need a connection besides the editor's own, which a busy pool may never give.
    if (!(await patiently(withdrawStale(connection, answer, options), options?.timeoutMs ?? timeoutMs))) return answer;
  }
}
