// Which stored pages are a given page itself: as a CMS stored it, by id, or as a scan did, by address.
import type { PageRow } from '../store/pages.js';
import type { Reader } from '../store/store.js';
import { respellings } from '../util/url.js';

export interface Identity {
  id: string;
  url: string | null;
  previousUrls?: string[];
}

/**
 * The pages that are known only by one of its addresses, present or earlier. A page with an id of its own at an earlier
 * address is another post that has moved in. `stored` is the page under its id.
 */
export async function pagesKnownByUrl(
  reader: Reader,
  collection: number,
  { id, url, previousUrls = [] }: Identity,
  stored: PageRow | undefined,
): Promise<PageRow[]> {
  const versions: PageRow[] = [];
  for (const address of new Set([url, stored?.url, ...previousUrls])) {
    const page = typeof address === 'string' && address !== id ? await reader.page(collection, address) : undefined;
    if (page !== undefined && page.url === address) versions.push(page);
  }
  return versions;
}

/** Every stored page that it must not match. `stored` is the page under its id, and comes first. */
export async function ownVersions(
  reader: Reader,
  collection: number,
  identity: Identity,
  stored: PageRow | undefined,
): Promise<PageRow[]> {
  const atItsUrl = identity.url === null ? [] : await reader.pageRows(await reader.pagesAt(collection, identity.url));
  const all = [
    ...(stored ? [stored] : []),
    ...atItsUrl,
    ...(await pagesKnownByUrl(reader, collection, identity, stored)),
  ];
  return [...new Map(all.map((page) => [page.key, page])).values()];
}

/** Its addresses alone. In another collection the same id may be another site's post. */
export const addressesOf = ({ url, previousUrls = [] }: Identity, stored: PageRow | undefined): Identity => ({
  id: '',
  url,
  previousUrls: stored?.url ? [...previousUrls, stored.url] : previousUrls,
});

/** A CMS may spell a post's address otherwise than the site serves it. A page without an id of its own is no post. */
export function withRespellings({ id, url, previousUrls = [] }: Identity): Identity {
  return { id, url, previousUrls: url === null || url === id ? previousUrls : [...previousUrls, ...respellings(url)] };
}

/** Some CMSs let two posts have one address, as when one is made by duplicating the other. */
export const isAnotherPost = ({ id }: PageRow, ownId: string, idPrefixes: string[]): boolean =>
  id !== ownId && idPrefixes.some((start) => id.startsWith(start));
