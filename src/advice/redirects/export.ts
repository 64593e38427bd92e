import type { Catalog } from '../../catalog/catalog.js';
import type { RedirectFormat } from '../../contract/findings.js';
import type { Audit } from '../audit.js';
import { prescriptionsFor } from '../prescriptions.js';
import { RevisionCache } from '../revision-cache.js';
import { redirectFile } from './file.js';
import { planOf, type Redirect } from './plan.js';

/** `all` also redirects the duplicates whose cure is another, where that is safe for the site. */
type Cures = 'redirect' | 'all';

interface Plans {
  advised: Record<Cures, Redirect[]>;
  /** Those that the site has already. */
  existing: Redirect[];
  pages: string[];
}

export class RedirectExports {
  readonly #plans: RevisionCache<Plans>;

  constructor(catalog: Catalog) {
    this.#plans = new RevisionCache(catalog, plansOf);
  }

  async of(collection: string, { format, cures }: { format: RedirectFormat; cures: Cures }): Promise<string> {
    const { advised, existing, pages } = await this.#plans.of(collection);
    const { redirects, lengthened } = planOf(advised[cures], existing);
    return redirectFile(format === '_redirects' ? 'netlify' : format, redirects, pages, lengthened);
  }
}

async function plansOf(audit: Audit): Promise<Plans> {
  const advised: Plans['advised'] = { redirect: [], all: [] };
  for (const cluster of audit.clusters) {
    for (const { page, kept, cure, mayRedirect } of await prescriptionsFor(audit, cluster)) {
      if (!mayRedirect || page.url === null || kept.url === null) continue;
      advised.all.push({ from: page.url, to: kept.url });
      if (cure === 'redirect') advised.redirect.push({ from: page.url, to: kept.url });
    }
  }
  const existing: Redirect[] = [];
  for (const { url, outcome, redirectsTo } of audit.addresses.values())
    if (redirectsTo !== null && outcome !== 'stored') existing.push({ from: url, to: redirectsTo });
  return { advised, existing, pages: audit.pages.flatMap(({ url }) => url ?? []) };
}
