import { siteOf } from '../core/template/site.js';
import type { PageRow } from '../store/pages.js';
import { appendTo } from '../util/lists.js';
import { mostImportantFirst, type Audit } from './audit.js';

/** One cause, one finding: the pages of each site, the most important first, under a key for their finding. */
export function bySite(audit: Audit, pages: PageRow[]): [site: string, pages: PageRow[]][] {
  const sites = new Map<string, PageRow[]>();
  for (const page of mostImportantFirst(audit, pages)) appendTo(sites, siteOf(page.url) ?? '', page);
  return [...sites];
}
