// What to do with each class of duplicate. A redirect takes a page from its visitors, so only sure cases get one.
import { nameOf } from '../catalog/clusters/choices.js';
import type { Classified } from '../catalog/clusters/classification.js';
import type { Cure, FindingPair } from '../contract/findings.js';
import { isHomePage } from '../core/clusters/classes/spelling.js';
import { pointsAway } from '../core/clusters/resolution.js';
import { isDownload } from '../core/extract/markup.js';
import { siteOf } from '../core/template/site.js';
import { pathAndQueryOf } from '../util/url.js';
import type { Audit } from './audit.js';

/** A pin makes a redirect of a copy that is this alike. */
const CLOSE_TEXT = 0.9;

export type OfClass<Class> = Classified & { class: Class };

/** The duplicates of some classes that need something done, each with the page that will stay. */
export function toFixIn<Class extends Classified['class']>(audit: Audit, ...classes: Class[]): OfClass<Class>[] {
  const wanted = [...audit.toFix.values()].filter((one): one is OfClass<Class> =>
    classes.some((kind) => kind === one.class),
  );
  // A canonical must not name a page that is itself to name another. Any but an exact view waits until that is done.
  return wanted.flatMap((one) => {
    const next = one.class === 'copy' ? audit.toFix.get(one.of.key) : undefined;
    if (next?.class !== 'copy') return one;
    const isSamePage = 'isSamePage' in one && one.isSamePage && next.isSamePage;
    return one.similarity === 1 ? { ...one, of: next.of, similarity: next.similarity, isSamePage } : [];
  });
}

/** Whether a duplicate already names a canonical, and another than the page to keep does. That is a conflict. */
export const disagrees = ({ class: kind, page, of }: Classified): boolean =>
  (kind === 'spelling' || kind === 'copy') && pointsAway(page) && of.pin === null;

/** Whether a redirect would show a visitor the same page, and work. */
export function mayRedirect(one: Classified): boolean {
  const { page, of, similarity } = one;
  if (page.url === null || of.url === null || of.noindex || pointsAway(of) || disagrees(one)) return false;
  if (isDownload(page) || isDownload(of)) return false;
  // With HSTS a browser turns straight back, and a server answers for the home page by its index file.
  const isDowngrade = page.url.startsWith('https:') && of.url.startsWith('http:');
  if (isDowngrade || (isHomePage(page.url) && pathAndQueryOf(of.url) !== '/')) return false;
  if (one.class === 'spelling') return true;
  if (one.class !== 'copy' || siteOf(page.url) !== siteOf(of.url)) return false;
  return one.isSamePage || (one.cause === 'copy' && of.pin !== null && similarity >= CLOSE_TEXT);
}

export function fixOf(one: OfClass<'spelling' | 'copy' | 'syndicated' | 'overlap'>): Cure {
  if (one.class === 'overlap') return 'rewrite';
  if (one.class === 'syndicated') return isDownload(one.page) ? 'canonical' : 'noindex';
  const isWanted = one.class === 'spelling' || (one.cause === 'copy' && one.of.pin !== null);
  return isWanted && mayRedirect(one) ? 'redirect' : 'canonical';
}

export const pairOf = ({ page, of, similarity }: Classified): FindingPair => ({
  url: nameOf(page),
  of: nameOf(of),
  similarity,
  canonical: page.canonical,
});
