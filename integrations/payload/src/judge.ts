import { ServiceError } from 'pageprint/client';
import { candidatesOf, type Write } from './candidates.js';
import { scopeOf } from './host.js';
import { inquire, questionOf, type Question } from './inquiry.js';
import type { Notice } from './notice.js';
import { messageOf, type Page } from './pages.js';
import { queueLength } from './queue.js';
import { hasCode, isPagesFault, type Answer } from './service.js';
import type { Site } from './site.js';
import { combined, noticesOf } from './verdict.js';

/** For an editor. The log has the detail, which may name the service's address. */
function causeOf(error: unknown): string {
  if (hasCode(error, 'timeout')) return 'pageprint did not answer in time';
  if (hasCode(error, 'unreachable')) return 'pageprint cannot be reached';
  if (hasCode(error, 'unauthorized', 'forbidden')) return "pageprint refused this site's key";
  if (hasCode(error, 'rate_limited', 'overloaded')) return 'pageprint is busy';
  return "the server's log has the cause";
}

function unchecked({ settings }: Site, { req }: Write, error: unknown, isLive: boolean): Notice {
  req.payload.logger.warn(`pageprint: a document could not be checked. ${messageOf(error)}`);
  return {
    decision: settings.whenUnavailable === 'block' && !isLive ? 'block' : 'unchecked',
    message: `This could not be checked for duplicates: ${causeOf(error)}.`,
    sources: [],
  };
}

/** An index that is behind misses copies, and holds text that is gone. It catches up once the service has answered. */
async function askInStep(site: Site, { req, operation }: Write, question: Question): Promise<Answer> {
  const isBehind = !operation.hasAsked && (await queueLength(site.payload, scopeOf(req))) > 0;
  operation.hasAsked = true;
  const answer = await inquire(site, question);
  if (!isBehind) return answer;
  await site.indexer.hurry();
  return inquire(site, question);
}

/** The checks of a bulk update take turns: all at once, they would run out of time in the service's queue. */
function ask(site: Site, write: Write, question: Question): Promise<Answer> {
  const { operation } = write;
  const answer = operation.checks.then(() => {
    if (operation.outage instanceof ServiceError) throw operation.outage;
    return askInStep(site, write, question);
  });
  operation.checks = answer.catch((error: unknown) => {
    if (!isPagesFault(error)) operation.outage = error;
  });
  return answer;
}

/** Judges each locale that is about to be published. It never rejects. */
export async function judge(site: Site, write: Write, live: Page[]): Promise<Notice> {
  const ownIds = write.reader.pageIds(write.id ?? '');
  const notices: Notice[] = [];
  try {
    for (const { locale, page } of await candidatesOf(write, live)) {
      const published = live.find(({ id }) => id === page.id);
      const isLive = published?.text === page.text;
      const otherLocale = locale === write.req.locale ? undefined : locale;
      // Only a page that is live can be older than its copy.
      const publishedAt = published?.publishedAt ?? new Date().toISOString();
      const question = questionOf({ ...page, publishedAt }, live, live);
      try {
        notices.push(...noticesOf(site.settings, await ask(site, write, question), { ownIds, isLive, otherLocale }));
      } catch (error) {
        notices.push(unchecked(site, write, error, isLive));
      }
    }
  } catch (error) {
    notices.push(unchecked(site, write, error, false));
  }
  return combined(notices);
}
