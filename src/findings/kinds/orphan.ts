// That no link leads to a page can be said only of a site whose links were read.
import { nameOf } from '../../catalog/clusters/choices.js';
import { isHomePage, spellingKey } from '../../core/clusters/classes/spelling.js';
import { siteOf } from '../../core/template/site.js';
import { looksLikeFile } from '../../crawl/scan/scope.js';
import type { PageRow } from '../../store/pages.js';
import type { Address } from '../../store/sites.js';
import { counted } from '../../util/figures.js';
import { appendTo } from '../../util/lists.js';
import { withoutTracking } from '../../util/tracking.js';
import { isJudged, mostImportantFirst, type Audit } from '../audit.js';
import type { FindingDraft } from '../draft.js';
import { commonFolder } from '../folders.js';
import { isServicePage } from '../service-pages.js';

/** With more of a site's listed URLs unread, too many of its links are unknown. */
const MOST_UNREAD = 0.1;

/** One download or one failure is over a tenth of a small site, and tells little against its other pages. */
const FEW_UNREAD = 2;

const UNREAD: Address['outcome'][] = ['pending', 'failed', 'skipped'];

/** From this many pages, a site on which most look orphaned is more likely to be misread. */
const TELLING_PAGES = 5;

/** More orphans than this, if they are most of a site, have one cause and are one finding. */
const MOST_TOLD_APART = 20;

const ADVICE =
  'It is in the sitemap or the scanned folder, but no page links to it. Link to it from a related page; or, if no one needs to find it, take it out of the sitemap.';

const HOME_UNREAD = 'The home page was not read, so first see whether that links to it.';

// These last as long as the addresses stay the same.
const listedOn = new WeakMap<Audit['addresses'], Map<string | null, Address[]>>();
const folders = new WeakMap<Address[], string>();

export async function orphans(audit: Audit): Promise<FindingDraft[]> {
  const listed =
    listedOn.get(audit.addresses) ?? bySite(audit.addresses.values(), ({ url, listed }) => (listed ? url : undefined));
  listedOn.set(audit.addresses, listed);
  const unread = bySite(audit.unreadLinks, (url) => url);
  const drafts: FindingDraft[][] = [];
  for (const [site, addresses] of listed) drafts.push(await orphansOf(audit, addresses, unread.get(site) ?? []));
  return drafts.flat();
}

/** Without what looks like a file, which has no links. */
function bySite<Item>(items: Iterable<Item>, urlOf: (item: Item) => string | undefined): Map<string | null, Item[]> {
  const sites = new Map<string | null, Item[]>();
  for (const item of items) {
    const url = urlOf(item);
    if (url !== undefined && !looksLikeFile(url)) appendTo(sites, siteOf(url), item);
  }
  return sites;
}

async function orphansOf(audit: Audit, listed: Address[], unreadLinks: string[]): Promise<FindingDraft[]> {
  const pages = listed.flatMap(({ url }) => audit.pageAt(url) ?? []);
  const found = unlinkedAmong(audit, pages, startTest(audit, listed), unreadLinks);
  if (found.length === 0) return [];
  const site = siteOf(listed[0].url);
  const doubt = doubtOfUnread(audit, listed) ?? doubtOfLinks(audit, pages, found.length, unreadLinks.length);
  if (doubt !== undefined) {
    audit.notes.push(`Orphans on ${site} are not listed: ${doubt}`);
    audit.unjudged.push('orphan');
    return [];
  }
  const unknown = unreadLinks.length + unreadAmong(audit, listed);
  if (unknown > 0) {
    audit.notes.push(
      `An orphan on ${site} may have a link from the ${counted(unknown, 'page')} that no scan read. A whole scan that follows links makes sure.`,
    );
  }
  if (found.length > Math.max(MOST_TOLD_APART, pages.length / 2)) {
    const advice = `The site's HTML has no link to ${found.length.toLocaleString('en')} of its ${counted(pages.length, 'listed page')}. If a script writes their lists, render those on the server.`;
    return [{ key: `most of ${site}`, pages: mostImportantFirst(audit, found), advice }];
  }
  const advice = unreadLinks.some(isHomePage) ? `${ADVICE} ${HOME_UNREAD}` : ADVICE;
  return found.map((page) => ({ key: nameOf(page), pages: [page], advice }));
}

function unlinkedAmong(
  audit: Audit,
  pages: PageRow[],
  isStart: (keys: UrlKeys) => boolean,
  unreadLinks: string[],
): PageRow[] {
  const [unlinked, keysOf] = [[] as PageRow[], audit.known.each(urlKeysOf, undefined)];
  for (const page of pages) {
    const isUnlinked = audit.statsOf(page).inlinks === 0 && isJudged(audit, page) && !isServicePage(page.url);
    if (isUnlinked && !isStart(keysOf(page))) unlinked.push(page);
  }
  if (unlinked.length === 0) return [];
  const reached = new Set<string>();
  for (const url of unreadLinks) reached.add(looseKey(url));
  return unlinked.filter((page) => !reached.has(keysOf(page).loose));
}

/** A link that was never followed, such as `/a` or `/a/?utm_source=menu`, most likely leads to `/a/`. */
const looseKey = (url: string): string =>
  spellingKey(url).replace(/\.html?$/, '') + new URL(withoutTracking(url)).search;

interface UrlKeys {
  isHome: boolean;
  /** Undefined if it has a query. */
  plain: string | undefined;
  loose: string;
}

function urlKeysOf(page: PageRow): UrlKeys {
  const url = nameOf(page);
  return { isHome: isHomePage(url), plain: url.includes('?') ? undefined : spellingKey(url), loose: looseKey(url) };
}

/** Visitors come in at the home page, at where that redirects, or at the top of a site that lives in a folder. */
function startTest(audit: Audit, listed: Address[]): (keys: UrlKeys) => boolean {
  const { origin } = new URL(listed[0].url);
  const folder =
    folders.get(listed) ?? commonFolder(listed.map(({ url }) => `${url.replace(/^\w+:\/\/[^/]+|\?.*/g, '')}/`));
  folders.set(listed, folder);
  const starts = [audit.destinationOf(`${origin}/`), origin + folder].map(spellingKey);
  return ({ isHome, plain }) => isHome || (plain !== undefined && starts.includes(plain));
}

const unreadAmong = (audit: Audit, listed: Address[]): number =>
  listed.filter(({ url, outcome }) => UNREAD.includes(outcome) && audit.pageAt(url) === undefined).length;

function doubtOfUnread(audit: Audit, listed: Address[]): string | undefined {
  const unread = unreadAmong(audit, listed);
  if (unread <= Math.max(MOST_UNREAD * listed.length, Math.min(FEW_UNREAD, listed.length / 3))) return undefined;
  return `the links of ${unread.toLocaleString('en')} of its ${counted(listed.length, 'listed URL')} were not read. Scan it to the end.`;
}

function doubtOfLinks(audit: Audit, pages: PageRow[], orphaned: number, unreadLinks: number): string | undefined {
  const isTelling = pages.length >= TELLING_PAGES || (orphaned === pages.length && unreadLinks > 0);
  if (!isTelling || orphaned <= pages.length / 2) return undefined;
  if (unreadLinks > 0)
    return `most of its pages would be, and the scan did not read ${counted(unreadLinks, 'linked page')}. Have a scan follow its links.`;
  const hasLinks = pages.some((page) => audit.statsOf(page).inlinks > 0);
  return hasLinks ? undefined : 'its HTML has no links between its pages. A script may add them.';
}
