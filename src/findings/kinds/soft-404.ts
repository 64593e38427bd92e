import { isSoft404 } from '../../core/pages/soft-404.js';
import type { PageRow } from '../../store/pages.js';
import { originOf } from '../../util/url.js';
import type { Audit } from '../audit.js';
import { bySite } from '../by-site.js';
import type { FindingDraft } from '../draft.js';
import { isServicePage } from '../service-pages.js';
import { named } from '../wording.js';

export async function soft404s(audit: Audit): Promise<FindingDraft[]> {
  const missing = await audit.reader.sites.missingPages(audit.collection);
  const found: PageRow[] = [];
  for (const page of audit.pages.filter(audit.lacksContent))
    if (isSoft404(page, missing.get(originOf(page.url ?? ''))) && !isServicePage(page.url)) found.push(page);
  return bySite(audit, found).map(([site, pages]) => {
    const [s, them] = pages.length === 1 ? ['s', 'it'] : ['', 'them'];
    const answer = pages.every((page) => isSoft404(page, undefined))
      ? `say${s} that the page was not found`
      : `show${s} what the site shows for an address that does not exist`;
    const advice = `${named(pages)} ${answer}, but with status 200. Google calls that a soft 404, and does not index ${them}. Have the server answer 404 or 410 for a page that is gone, and take its address out of sitemaps and links. Redirect it only if another page has taken its place. If it should exist, restore it.`;
    return { key: site, pages, advice };
  });
}
