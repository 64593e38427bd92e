import { nameOf } from '../../catalog/choices.js';
import { pace } from '../../store/pace.js';
import type { PageRow } from '../../store/store.js';
import type { Audit } from '../audit.js';
import type { FindingDraft } from '../draft.js';

const PAGES_AT_ONCE = 500;

export async function oversizedPages(audit: Audit): Promise<FindingDraft[]> {
  const pages: PageRow[] = [];
  for (let start = 0; start < audit.pages.length; start += PAGES_AT_ONCE) {
    const keys = audit.pages.slice(start, start + PAGES_AT_ONCE).map(({ key }) => key);
    pages.push(...audit.rowsOf(await audit.reader.sites.truncatedAmong(keys)));
    await pace();
  }
  const advice =
    'Its HTML is over 15 MB, and search engines ignore what comes after that. Move inline images, scripts and data into files of their own, or split the page.';
  return pages.map((page) => ({ key: nameOf(page), pages: [page], advice }));
}
