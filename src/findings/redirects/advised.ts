import type { Audit } from '../audit.js';
import { cureOf, mayRedirect, toFixIn } from '../duplicates.js';
import type { Redirect } from './plan.js';

/** `all` also redirects the other addresses of a page whose cure is a canonical. */
export type Cures = 'redirect' | 'all';

export function advisedRedirects(audit: Audit): Record<Cures, Redirect[]> {
  const advised: Record<Cures, Redirect[]> = { redirect: [], all: [] };
  for (const one of toFixIn(audit, 'spelling', 'copy')) {
    const [from, to] = [one.page.url, one.of.url];
    if (from === null || to === null || !mayRedirect(one)) continue;
    advised.all.push({ from, to });
    if (cureOf(one) === 'redirect') advised.redirect.push({ from, to });
  }
  return advised;
}
