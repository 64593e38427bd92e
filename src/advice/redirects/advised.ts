import type { Audit } from '../audit.js';
import { prescriptionsFor } from '../prescriptions.js';
import type { Redirect } from './plan.js';

/** `all` also redirects the duplicates whose cure is another, where that is safe for the site. */
export type Cures = 'redirect' | 'all';

export async function advisedRedirects(audit: Audit): Promise<Record<Cures, Redirect[]>> {
  const advised: Record<Cures, Redirect[]> = { redirect: [], all: [] };
  for (const cluster of audit.clusters) {
    for (const { page, kept, cure, mayRedirect } of await prescriptionsFor(audit, cluster)) {
      if (!mayRedirect || page.url === null || kept.url === null) continue;
      advised.all.push({ from: page.url, to: kept.url });
      if (cure === 'redirect') advised.redirect.push({ from: page.url, to: kept.url });
    }
  }
  return advised;
}
