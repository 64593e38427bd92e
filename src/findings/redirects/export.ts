import type { Catalog } from '../../catalog/catalog.js';
import type { RedirectFormat } from '../../contract/redirects.js';
import { getScanSummary } from '../../crawl/scan/scans.js';
import type { Audit } from '../audit.js';
import { RevisionCache } from '../revision-cache.js';
import { advisedRedirects, type RedirectScope } from './advised.js';
import { redirectFile } from './file.js';
import type { Redirect } from './plan.js';

interface Plans {
  advised: Record<RedirectScope, Redirect[]>;
  /** Those that the site has already. */
  existing: Redirect[];
  pages: string[];
}

const plans = new RevisionCache(plansOf);

export async function exportRedirects(
  catalog: Catalog,
  name: string,
  { format, cures }: { format: RedirectFormat; cures: RedirectScope },
): Promise<string> {
  const { advised, existing, pages } = await plans.of(catalog, name);
  const remarks = (await getScanSummary(catalog, name)).warnings.map(({ detail }) => detail);
  return redirectFile(format, advised[cures], pages, existing, { remarks });
}

function plansOf(audit: Audit): Plans {
  const advised = advisedRedirects(audit);
  const existing: Redirect[] = [];
  const targets = new Set(advised.all.map(({ to }) => to));
  // A folder's other spellings of a file may be served or redirected, so none is safe as a target.
  for (const { url, outcome, redirectsTo } of audit.addresses.values())
    if (redirectsTo !== null && (outcome !== 'stored' || targets.has(url)))
      existing.push({ from: url, to: redirectsTo });
  return { advised, existing, pages: audit.pages.flatMap(({ url }) => url ?? []) };
}
