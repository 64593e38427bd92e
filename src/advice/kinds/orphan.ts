// That no link leads to a page can be said only of a site whose links were read.
import { pace } from '../../catalog/pace.js';
import { looksLikeFile } from '../../crawl/scan/scope.js';
import { siteOf } from '../../match/site.js';
import type { Address } from '../../store/sites.js';
import type { PageRow } from '../../store/store.js';
import { appendTo } from '../../text/lists.js';
import { awaitsCure, competes, nameOf, type Audit } from '../audit.js';
import { isHomePage, spellingKey } from '../cause.js';
import type { Draft } from '../draft.js';
import { commonFolder } from '../folders.js';
import { counted } from '../wording.js';

/** With more of a site's listed URLs unread, too many of its links are unknown. */
const MOST_UNREAD = 0.1;

/** From this many pages, a site on which most look orphaned is more likely to be misread. */
const TELLING_PAGES = 5;

const ADVICE =
  'It is in the sitemap, but no page links to it. Link to it from a related page, or take it out of the sitemap.';

export async function orphans(audit: Audit): Promise<Draft[]> {
  const listed = await bySite(audit.addresses.values(), ({ url, listed }) => (listed ? url : undefined));
  const unread = await bySite(audit.unreadLinks, (url) => url);
  const drafts: Draft[][] = [];
  for (const [site, addresses] of listed) drafts.push(await orphansOf(audit, addresses, unread.get(site)?.length ?? 0));
  return drafts.flat();
}

/** Without what looks like a file, which has no links. */
async function bySite<Item>(
  items: Iterable<Item>,
  urlOf: (item: Item) => string | undefined,
): Promise<Map<string | null, Item[]>> {
  const sites = new Map<string | null, Item[]>();
  for (const item of items) {
    const url = urlOf(item);
    if (url !== undefined && !looksLikeFile(url)) appendTo(sites, siteOf(url), item);
    await pace();
  }
  return sites;
}

async function orphansOf(audit: Audit, listed: Address[], unreadLinks: number): Promise<Draft[]> {
  const pages = listed.flatMap(({ url }) => audit.pageAt(url) ?? []);
  const isStart = startTest(audit, listed);
  const found: PageRow[] = [];
  for (const page of pages) {
    const isUnlinked = competes(page) && audit.standingOf(page).inlinks === 0;
    if (isUnlinked && !isStart(nameOf(page)) && !awaitsCure(audit, page)) found.push(page);
    await pace();
  }
  if (found.length === 0) return [];
  const doubt = doubtOfUnread(audit, listed) ?? doubtOfLinks(audit, pages, found.length, unreadLinks);
  if (doubt !== undefined) {
    audit.notes.push(`Orphans on ${siteOf(listed[0].url)} are not listed: ${doubt}`);
    return [];
  }
  const caveat = ` The scan did not read ${counted(unreadLinks, 'linked page')}; one with followLinks makes sure.`;
  return found.map((page) => ({ key: nameOf(page), pages: [page], advice: ADVICE + (unreadLinks > 0 ? caveat : '') }));
}

/** Visitors come in at the home page, at where that redirects, or at the top of a site that lives in a folder. */
function startTest(audit: Audit, listed: Address[]): (url: string) => boolean {
  const { origin } = new URL(listed[0].url);
  const folder = commonFolder(listed.map(({ url }) => `${url.replace(/^\w+:\/\/[^/]+|\?.*/g, '')}/`));
  const starts = [audit.destinationOf(`${origin}/`), ...(listed.length > 1 ? [origin + folder] : [])].map(spellingKey);
  return (url) => isHomePage(url) || (!url.includes('?') && starts.includes(spellingKey(url)));
}

function doubtOfUnread(audit: Audit, listed: Address[]): string | undefined {
  const unread = listed.filter(
    ({ url, outcome }) => ['pending', 'failed', 'skipped'].includes(outcome) && audit.pageAt(url) === undefined,
  ).length;
  if (unread <= MOST_UNREAD * listed.length) return undefined;
  return `the links of ${unread.toLocaleString('en')} of its ${counted(listed.length, 'listed URL')} were not read. Scan it to the end.`;
}

function doubtOfLinks(audit: Audit, pages: PageRow[], orphaned: number, unreadLinks: number): string | undefined {
  if (pages.length < TELLING_PAGES || orphaned <= pages.length / 2) return undefined;
  if (unreadLinks > 0)
    return `most of its pages would be, and the scan did not read ${counted(unreadLinks, 'linked page')}. Scan it with followLinks.`;
  const hasLinks = pages.some((page) => audit.standingOf(page).inlinks > 0);
  return hasLinks ? undefined : 'its HTML has no links between its pages. A script may add them.';
}
