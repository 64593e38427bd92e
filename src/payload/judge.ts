import { ServiceError, type Judgement } from '../client/index.js';
import { candidatesOf, type Write } from './candidates.js';
import { previousUrlsOf } from './indexer.js';
import { localesOf } from './locales.js';
import type { Notice } from './notice.js';
import { messageOf, type Page } from './pages.js';
import { hasCode, isPagesFault } from './service.js';
import type { Site } from './site.js';

const ALLOWED: Notice = { decision: 'allow', message: null, sources: [] };
const GRAVEST_FIRST = ['block', 'unchecked', 'warn'];

/** For an editor. The log has the detail, which may name the service's address. */
function causeOf(error: unknown): string {
  if (hasCode(error, 'timeout')) return 'pageprint did not answer in time';
  if (hasCode(error, 'unreachable')) return 'pageprint cannot be reached';
  if (hasCode(error, 'unauthorized', 'forbidden')) return "pageprint refused this site's key";
  if (hasCode(error, 'rate_limited')) return 'pageprint is busy';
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

/** The checks of a bulk update take turns: all at once, they would run out of time in the service's queue. */
function ask({ service }: Site, { operation }: Write, page: Page, live: Page[]): Promise<Judgement> {
  // Only a page that is live can be older than its copy.
  const publishedAt = live.find(({ id }) => id === page.id)?.publishedAt ?? new Date().toISOString();
  const answer = operation.checks.then(() => {
    if (operation.outage instanceof ServiceError) throw operation.outage;
    return service.judge({ ...page, publishedAt, previousUrls: previousUrlsOf(page, live) });
  });
  operation.checks = answer.catch((error: unknown) => {
    if (!isPagesFault(error)) operation.outage = error;
  });
  return answer;
}

function noticeOf({ settings }: Site, write: Write, judgement: Judgement, isLive: boolean): Notice {
  const { decision, message, sources, matches } = judgement;
  const ownIds = localesOf(write.req.payload).map((locale) => write.reader.pageId(write.id ?? '', locale));
  const isOwn = (page: { collection: string; id: string }): boolean =>
    page.collection === settings.collection && ownIds.includes(page.id);
  // A translation often starts as a copy of another locale.
  if (decision === 'allow' || (matches.length > 0 && matches.every(isOwn))) return ALLOWED;
  const duplicates = matches.filter(({ duplicate }) => duplicate);
  const isHarmless = isLive || (duplicates.length > 0 && duplicates.every(isOwn));
  const addresses = sources.flatMap(({ url }) => (url === null || message.includes(url) ? [] : [url]));
  return { decision: isHarmless ? 'warn' : decision, message: [message, ...addresses].join('\n'), sources };
}

/** Judges each locale that is about to be published. It never rejects. */
export async function judge(site: Site, write: Write, live: Page[]): Promise<Notice> {
  const notices: Notice[] = [];
  try {
    for (const { locale, page } of await candidatesOf(write)) {
      // Refusing a text that readers already see would protect nothing.
      const isLive = live.some(({ id, text }) => id === page.id && text === page.text);
      const notice = await ask(site, write, page, live).then(
        (judgement) => noticeOf(site, write, judgement, isLive),
        (error: unknown) => unchecked(site, write, error, isLive),
      );
      const isElsewhere = locale !== undefined && locale !== write.req.locale && notice.sources.length > 0;
      notices.push(isElsewhere ? { ...notice, message: `In the locale "${locale}": ${notice.message}` } : notice);
    }
  } catch (error) {
    notices.push(unchecked(site, write, error, false));
  }
  const told = GRAVEST_FIRST.flatMap((decision) => notices.filter((notice) => notice.decision === decision));
  if (told.length === 0) return ALLOWED;
  const message = [...new Set(told.map((notice) => notice.message))].join('\n');
  return { decision: told[0].decision, message, sources: told.flatMap(({ sources }) => sources) };
}
