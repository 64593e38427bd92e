// What to do with a duplicate. A redirect takes a page from its visitors, so any doubt gives a milder cure.
import type { Cause, Cure } from '../contract/findings.js';
import { pointsAway } from '../match/resolution.js';
import { editionless, siteOf } from '../match/site.js';
import { isPrintView } from '../match/tidiness.js';
import { ENOUGH_WORDS } from '../match/verdict.js';
import type { PageRow } from '../store/store.js';
import { causeOf, hasParameters, isHomePage } from './cause.js';

/** From this similarity, two pages differ in a date or a typo. */
const SAME_TEXT = 0.98;

/** Below this, two pages each have something of their own to build on. */
const CLOSE_TEXT = 0.9;

/** Search engines would not heed a canonical between pages that are less alike. */
const LEAST_FOR_CANONICAL = 0.5;

/** The most words of a title that tell one variant from another, such as "dark green". */
const VARIANT_WORDS = 2;

export type Patient = Pick<PageRow, 'url' | 'title' | 'lang' | 'words' | 'canonical' | 'noindex'>;

type Addressed = Patient & { url: string };

export interface Treatment {
  cause: Cause;
  cure: Cure;
  /** Whether a redirect would be safe for the site, if not always kind to visitors. */
  mayRedirect: boolean;
}

const hasUrl = (page: Patient): page is Addressed => page.url !== null;

export function treatmentOf(page: Patient, kept: Patient, similarity: number, threshold: number): Treatment {
  if (!hasUrl(page) || !hasUrl(kept)) return { cause: 'copy', cure: 'rewrite', mayRedirect: false };
  const spelled = causeOf(page.url, kept.url);
  // A manual has a page for the class Request, and another for the function request.
  const cause = spelled === 'case' && similarity < CLOSE_TEXT ? 'copy' : spelled;
  const isDirect = similarity >= threshold;
  const mayRedirect = isDirect && isSafeToRedirect(page, kept);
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
  return !losesHome && !isKeptOut && !isDowngrade(url, kept.url) && siteOf(url) === siteOf(kept.url);
}

function cureOfCopy(page: Addressed, kept: Addressed, similarity: number): Cure {
  // Pages that say only "Loading" are alike, but are not one page.
  if (Math.min(page.words, kept.words) < ENOUGH_WORDS) return 'rewrite';
  if (siteOf(page.url) !== siteOf(kept.url) || isEdition(page, kept)) return 'canonical';
  if (similarity < CLOSE_TEXT) return 'rewrite';
  if (areVariantTitles(page.title, kept.title)) return 'canonical';
  const isSame = similarity === 1 || (similarity >= SAME_TEXT && page.title === kept.title);
  return isSame && ![page, kept].some(({ url }) => hasParameters(url) || isOtherView(url)) ? 'redirect' : 'canonical';
}

const isOtherView = (url: string): boolean => isPrintView(url) || /[/.]amp(?:\/|\.html$|$)/.test(new URL(url).pathname);

/** Whether they are one page in two languages or two releases. */
export const isEdition = (a: Patient, b: Patient): boolean =>
  a.lang !== b.lang || (a.url !== null && b.url !== null && editionless(a.url) === editionless(b.url));

/** Whether one title is the other with a word or two exchanged, as for a product's colours. */
function areVariantTitles(a: string | null, b: string | null): boolean {
  const [left, right] = [a, b].map((title) => new Set(title?.toLowerCase().match(/[\p{L}\p{N}]+/gu)));
  const shared = [...left].filter((word) => right.has(word)).length;
  return shared >= 2 && [left, right].every(({ size }) => size > shared && size <= shared + VARIANT_WORDS);
}
