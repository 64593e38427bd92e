// What to do with a duplicate. A redirect takes a page from its visitors, so any doubt gives a milder cure.
import type { Cause, Cure } from '../contract/findings.js';
import { pointsAway } from '../match/resolution.js';
import { editionless, looksLikeList, siteOf } from '../match/site.js';
import { isPrintView } from '../match/tidiness.js';
import { ENOUGH_WORDS } from '../match/verdict.js';
import type { PageRow } from '../store/store.js';
import { causeOf, hasParameters, isHomePage, spellingKey } from './cause.js';
import { areOtherPagesOfList } from './numbered.js';
import { isPersonalPage } from './service-pages.js';

/** From this similarity, two pages differ in a date or a typo. */
const SAME_TEXT = 0.98;

/** Below this, two pages each have something of their own to build on. */
export const CLOSE_TEXT = 0.9;

/** Search engines would not heed a canonical between pages that are less alike. */
const LEAST_FOR_CANONICAL = 0.5;

export type Duplicate = Pick<PageRow, 'url' | 'title' | 'lang' | 'words' | 'canonical' | 'noindex'>;

type Addressed = Duplicate & { url: string };

export interface Treatment {
  cause: Cause;
  cure: Cure;
  /** Whether a redirect would be safe for the site, if not always kind to visitors. */
  mayRedirect: boolean;
}

const hasUrl = (page: Duplicate): page is Addressed => page.url !== null;

export function treatmentOf(page: Duplicate, kept: Duplicate, similarity: number, threshold: number): Treatment {
  if (!hasUrl(page) || !hasUrl(kept)) return { cause: 'copy', cure: 'rewrite', mayRedirect: false };
  const spelled = causeOf(page.url, kept.url);
  // A manual has a page for the class Request, and another for the function request.
  const cause = spelled === 'case' && similarity < CLOSE_TEXT ? 'copy' : spelled;
  const isDirect = similarity >= threshold;
  const mayRedirect = isDirect && isSafeToRedirect(page, kept);
  if (similarity < SAME_TEXT && areOtherPagesOfList(page.url, kept.url)) return { cause, cure: 'rewrite', mayRedirect };
  // Here a parameter picks the page, as in /item?id=2, and does not only sort or filter it.
  if (cause === 'parameters' && similarity < CLOSE_TEXT && hasParameters(kept.url) && !haveOneTitle(page, kept))
    return { cause, cure: 'rewrite', mayRedirect: false };
  if (cause === 'parameters' || cause === 'print')
    return { cause, cure: isDirect || similarity >= LEAST_FOR_CANONICAL ? 'canonical' : 'rewrite', mayRedirect };
  const cure = !isDirect ? 'rewrite' : cause === 'copy' ? cureOfCopy(page, kept, similarity) : 'redirect';
  return { cause, cure: cure === 'redirect' && !mayRedirect ? 'canonical' : cure, mayRedirect };
}

/** With HSTS, a browser would turn straight back. */
export const isDowngrade = (from: string | null, to: string | null): boolean =>
  from?.startsWith('https:') === true && to?.startsWith('http:') === true;

function isSafeToRedirect({ url }: Addressed, kept: Addressed): boolean {
  // The home page may only go to the home page of another scheme or host.
  const losesHome = isHomePage(url) && new URL(kept.url).pathname + new URL(kept.url).search !== '/';
  const isKeptOut = kept.noindex || pointsAway(kept);
  const isNeeded =
    areOtherPagesOfList(url, kept.url) ||
    (spellingKey(url) !== spellingKey(kept.url) && [url, kept.url].some(isPersonalPage));
  return !losesHome && !isKeptOut && !isNeeded && !isDowngrade(url, kept.url) && siteOf(url) === siteOf(kept.url);
}

function cureOfCopy(page: Addressed, kept: Addressed, similarity: number): Cure {
  // Pages that say only "Loading" are alike, but are not one page.
  if (Math.min(page.words, kept.words) < ENOUGH_WORDS) return 'rewrite';
  if (siteOf(page.url) !== siteOf(kept.url) || isEdition(page, kept)) return 'canonical';
  // A list shows other posts next week, and a canonical would stay.
  const isPassing = looksLikeList(page.url) && !haveOneTitle(page, kept);
  if (similarity < CLOSE_TEXT || isPassing) return 'rewrite';
  // Two products may have one description, and differ only in a name and a price that stand outside the main text.
  const isSame = similarity >= SAME_TEXT && haveOneTitle(page, kept);
  return isSame && ![page, kept].some(({ url }) => hasParameters(url) || isOtherView(url)) ? 'redirect' : 'canonical';
}

const isOtherView = (url: string): boolean => isPrintView(url) || /[/.]amp(?:\/|\.html$|$)/.test(new URL(url).pathname);

/** Whether they are one page in two languages or two releases. */
export const isEdition = (a: Duplicate, b: Duplicate): boolean =>
  a.lang !== b.lang || (a.url !== null && b.url !== null && editionless(a.url) === editionless(b.url));

const titleKey = ({ title }: Duplicate): string => (title?.toLowerCase().match(/[\p{L}\p{N}+#]+/gu) ?? []).join(' ');

/** A missing title speaks for neither. */
function haveOneTitle(a: Duplicate, b: Duplicate): boolean {
  const [left, right] = [titleKey(a), titleKey(b)];
  return left === right || left === '' || right === '';
}

/** Whether a tag, a month or a home page shows a post. The post is then the page to keep, though fewer links lead to it. */
export function showsPost(list: Duplicate, post: Duplicate & Pick<PageRow, 'publishedAt'>): boolean {
  if (!hasUrl(list) || !hasUrl(post) || !looksLikeList(list.url) || looksLikeList(post.url)) return false;
  if (haveOneTitle(list, post) || isOtherView(post.url) || spellingKey(list.url) === spellingKey(post.url))
    return false;
  return !isHomePage(list.url) || post.publishedAt !== null;
}
