import type { Catalog } from '../catalog.js';
import { existingCollection } from '../collections.js';
import { pagesKnownByUrl } from '../identity.js';
import { existingPage } from '../pages.js';
import { changePages } from './commit.js';

/** With `url`, what a scan stored under that address goes too. */
export function deletePage(catalog: Catalog, name: string, id: string, url?: string): Promise<void> {
  return changePages(catalog, name, existingCollection, async (pages, writer, collection) => {
    const scanned = await pagesKnownByUrl(writer, collection.key, { id, url: url ?? null }, undefined);
    for (const page of scanned) await pages.withdraw(page);
    const page = await (scanned.length > 0 ? writer.page(collection.key, id) : existingPage(writer, collection, id));
    if (page !== undefined) await pages.withdraw(page);
  });
}
