// The suggestions with people's choices, and with the addresses that the new pages will have.
import type { Catalog } from '../catalog/catalog.js';
import { existingCollection } from '../catalog/collections.js';
import type { MigrationRow } from '../contract/migration.js';
import { isSameSite } from '../crawl/scan/scope.js';
import { originOf, pathAndQueryOf } from '../util/url.js';
import type { MigrationSite } from './site.js';
import { suggestionsOf, type Suggestion, type Suggestions } from './suggestions.js';

export interface MapQuery {
  /** The collection of the new site. */
  to: string;
  /** Where its root will be served. */
  launchUrl?: string;
}

export interface MigrationMap extends Pick<Suggestions, 'old' | 'new'> {
  rows: (MigrationRow & Pick<Suggestion, 'rank'>)[];
}

const ALTERNATIVES = 3;

/** A choice within the new site is stored as a path from its root, so that it holds when a staging site goes live. */
export const storedTarget = (url: string, { root }: MigrationSite): string =>
  root !== undefined && url.startsWith(root) ? url.slice(root.length - 1) : url;

export async function mapOf(catalog: Catalog, name: string, { to, launchUrl }: MapQuery): Promise<MigrationMap> {
  const suggestions = await suggestionsOf(catalog, name, to);
  const chosen = await catalog.store.read(async (reader) =>
    reader.sites.successors((await existingCollection(reader, name)).key),
  );
  const targets = new Map(chosen.map(({ url, target }) => [url, target]));
  const launched = launcher(suggestions.new.root, launchUrl?.replace(/\/?$/, '/'));
  const site = launchUrl === undefined ? suggestions.new : moved(suggestions.new, launched);
  const rows = suggestions.rows.map(({ rank, ...suggestion }) => {
    const [{ from }, pages] = [suggestion, [...new Set(suggestion.pages.map(launched))]];
    const target = targets.get(from);
    const decision = decisionOf({ ...suggestion, pages }, target?.startsWith('http') ? launched(target) : target, site);
    const alternatives = pages.filter((url) => url !== decision.to).slice(0, ALTERNATIVES);
    const { title = null, views = 0, linkRank = 0 } = suggestions.old.pages.get(from) ?? {};
    return { from, ...decision, alternatives, title, views, linkRank, rank };
  });
  return { old: suggestions.old, new: site, rows };
}

/** No address of a staging site is left, whether it has another scheme or "www.", or lies outside its root. */
const launcher =
  (root: string | undefined, launch: string | undefined) =>
  (url: string): string => {
    if (root === undefined || launch === undefined || !isSameSite(url, root)) return url;
    const [path, folder] = [url, root].map(pathAndQueryOf);
    return `${path}/`.startsWith(folder) ? launch + path.slice(folder.length) : originOf(launch) + path;
  };

const moved = (
  { pages, root, unread, redirects, notes }: MigrationSite,
  launched: (url: string) => string,
): MigrationSite => ({
  pages: new Map([...pages].map(([url, page]) => [launched(url), page])),
  root: root && launched(root),
  unread: new Set([...unread].map(launched)),
  redirects: redirects.map(({ from, to }) => ({ from: launched(from), to: launched(to) })),
  notes,
});

type Decision = Pick<MigrationRow, 'to' | 'confidence' | 'choice' | 'reason'>;

function decisionOf(
  suggestion: Omit<Suggestion, 'rank'>,
  target: string | null | undefined,
  site: MigrationSite,
): Decision {
  if (target === null) return { to: null, confidence: 'none', choice: 'dropped', reason: 'It was dropped by hand.' };
  const suggested = suggestedFor(suggestion, site);
  if (target === undefined) return suggested;
  const to = target.startsWith('/') ? `${site.root}${target.slice(1)}` : target;
  if (site.pages.has(to) || !target.startsWith('/'))
    return { to, confidence: 'sure', choice: 'confirmed', reason: 'It was chosen by hand.' };
  const reason = `The page that was chosen, ${target}, is no longer on the new site. ${suggested.reason}`;
  return { ...suggested, confidence: suggested.to === null ? 'none' : 'likely', reason };
}

function suggestedFor({ from, confidence, reason, pages }: Omit<Suggestion, 'rank'>, site: MigrationSite): Decision {
  const to = confidence === 'none' ? null : pages[0];
  const likely = (to: string, reason: string): Decision => ({ to, confidence: 'likely', choice: null, reason });
  // A redirect would hide the new page at that address.
  if (site.pages.has(from)) {
    if (to === from || (confidence === 'likely' && pages.includes(from)))
      return { to: from, confidence: 'sure', choice: null, reason: 'It stays at its address.' };
    return likely(from, `Another page now has its address.${to === null ? '' : ` The nearest is at ${to}`}`);
  }
  if (to !== null && site.unread.has(from))
    return likely(to, `${reason} But the new site may have a page at the old address, which could not be read.`);
  if (to !== null && site.unread.has(to)) return likely(to, `${reason} But it failed when it was last fetched.`);
  return { to, confidence, choice: null, reason };
}
