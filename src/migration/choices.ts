// A person's word on where an old page goes.
import type { Catalog } from '../catalog/catalog.js';
import { existingCollection } from '../catalog/collections.js';
import { Problem } from '../contract/problem.js';
import type { Successor } from '../store/sites.js';
import { normaliseUrl, originOf, respellings } from '../util/url.js';
import { mapOf, storedTarget, type MapQuery } from './map.js';
import { rowOf } from './migration.js';

const refusal = (cause: string): Problem => new Problem('invalid_request', `to: ${cause}`);

/** Checks a choice, and gives it as it is stored. */
export async function successorFrom(
  catalog: Catalog,
  name: string,
  query: MapQuery,
  { from, to }: { from: string; to: string | null },
): Promise<Successor> {
  const map = await mapOf(catalog, name, query);
  const { from: url } = rowOf(map, name, from);
  if (to === null) return { url, target: null };
  const { root, pages } = map.new;
  const isPath = /^\/(?![/\\])/.test(to) && root !== undefined;
  // On a staging site in a folder, a path may be typed with that folder or as it will be.
  const meant = (isPath ? [originOf(root) + to, root + to.slice(1)] : [to]).flatMap((one) => normaliseUrl(one) ?? []);
  const named = meant.at(0);
  if (named === undefined) throw refusal('must be a path that starts with /, or an address that starts with https://');
  const spellings = meant.flatMap((one) => [one, ...respellings(one)]);
  const page = spellings.find((spelling) => pages.has(spelling));
  if (page !== undefined) return { url, target: storedTarget(page, map.new) };
  // A mistyped address would be a redirect to a 404.
  if (spellings.some((spelling) => storedTarget(spelling, map.new) !== spelling))
    throw refusal(`the new site has no page at ${named}. If it is new, scan that site again.`);
  if (map.old.pages.has(named)) throw refusal(`${named} is a page of the old site. Name a new one.`);
  return { url, target: named };
}

/** Without a `target`, the choice is taken back. */
export function storeSuccessor({ store }: Catalog, name: string, url: string, target?: string | null): Promise<void> {
  return store.writeTo(name, async (writer) => {
    const { key } = await existingCollection(writer, name);
    await (target === undefined
      ? writer.sites.deleteSuccessor(key, url)
      : writer.sites.putSuccessor(key, { url, target }));
  });
}
