// The suggestions with people's choices, and with the addresses that the new pages will have.
import type { Catalog } from '../catalog/catalog.js';
import { existingCollection } from '../catalog/collections.js';
import type { MigrationRow } from '../contract/migration.js';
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
  const { root } = suggestions.new;
  const launch = launchUrl?.replace(/\/?$/, '/') ?? root;
  const launched = (url: string): string =>
    root !== undefined && `${url}/`.startsWith(root) ? `${launch}${url.slice(root.length)}` : url;
  const site = launch === root ? suggestions.new : moved(suggestions.new, launched);
  const rows = suggestions.rows.map(({ rank, ...suggestion }) => {
    const [{ from }, pages] = [suggestion, suggestion.pages.map(launched)];
    const decision = decisionOf({ ...suggestion, pages }, targets.get(from), site);
    const alternatives = pages.filter((url) => url !== decision.to).slice(0, ALTERNATIVES);
    const { title = null, views = 0, linkRank = 0 } = suggestions.old.pages.get(from) ?? {};
    return { from, ...decision, alternatives, title, views, linkRank, rank };
  });
  return { old: suggestions.old, new: site, rows };
}

const moved = ({ pages, root, redirects, notes }: MigrationSite, launched: (url: string) => string): MigrationSite => ({
  pages: new Map([...pages].map(([url, page]) => [launched(url), page])),
  root: root && launched(root),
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
  if (!site.pages.has(from)) return { to, confidence, choice: null, reason };
  // A redirect would hide the new page at that address.
  return confidence === 'sure' && to !== from
    ? { to: from, confidence: 'likely', choice: null, reason: `Another page now has its address. Its text is at ${to}` }
    : { to: from, confidence: 'sure', choice: null, reason: 'It stays at its address.' };
}
