import type { Audit } from '../audit.js';
import { fixOf, mayRedirect, toFixIn } from '../duplicates.js';
import type { Redirect } from './plan.js';

/** `all` also redirects the other addresses of a page whose fix is a canonical. */
export type RedirectScope = 'redirect' | 'all';

export function advisedRedirects(audit: Audit): Record<RedirectScope, Redirect[]> {
  const advised: Record<RedirectScope, Redirect[]> = { redirect: [], all: [] };
  for (const one of toFixIn(audit, 'spelling', 'copy')) {
    const [from, to] = [one.page.url, one.of.url];
    if (from === null || to === null || !mayRedirect(one)) continue;
    advised.all.push({ from, to });
    if (fixOf(one) === 'redirect') advised.redirect.push({ from, to });
  }
  return advised;
}
