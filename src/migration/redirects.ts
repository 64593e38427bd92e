// A migration's sure and confirmed rows as a file for a web server.
import type { Catalog } from '../catalog/catalog.js';
import type { RedirectFormat } from '../contract/redirects.js';
import { redirectFile } from '../findings/redirects/file.js';
import type { Redirect } from '../findings/redirects/plan.js';
import { counted } from '../util/figures.js';
import { originOf } from '../util/url.js';
import { mapOf, type MapQuery } from './map.js';

export async function exportMigrationRedirects(
  catalog: Catalog,
  name: string,
  query: MapQuery & { format: RedirectFormat },
): Promise<string> {
  const { old, new: site, rows } = await mapOf(catalog, name, query);
  const moves = rows.flatMap(({ from, to, confidence }) =>
    confidence === 'sure' && to !== null && to !== from ? { from, to } : [],
  );
  const redirects = moves.filter(({ from }) => !site.pages.has(from));
  const [ends, origins] = [
    new Map(redirects.map(({ from, to }) => [from, to])),
    new Set([...site.pages.keys()].map(originOf)),
  ];
  const existing: Redirect[] = [];
  for (const { from, to } of old.redirects.filter(({ from }) => !site.pages.has(from) && !old.pages.has(from))) {
    // It may be a login's or a language's. That matters only on a host that goes on serving pages.
    const end = origins.has(originOf(from)) ? undefined : ends.get(to);
    if (end === undefined) existing.push({ from, to });
    else redirects.push({ from, to: end });
  }
  // After the launch, the new site's scans meet the rules of an earlier export, which this one replaces.
  const sources = new Set(redirects.map(({ from }) => from));
  const others = site.redirects.filter(({ from }) => !sources.has(from) && !site.pages.has(from));
  const undecided = rows.filter(({ confidence }) => confidence === 'likely').length;
  return redirectFile(query.format, redirects, [...site.pages.keys(), ...old.pages.keys()], existing.concat(others), {
    areGone: true,
    ifNone: 'No page is sure or confirmed to have moved.',
    remarks: undecided > 0 ? [`Not in this file: ${counted(undecided, 'likely row')} that no one has confirmed.`] : [],
    leftOut: moves.flatMap((move) =>
      site.pages.has(move.from) ? { ...move, reason: 'the new site has a page there' } : [],
    ),
  });
}
