// Pages in the index whose documents left the site while no hook could see it.
import type { CallOptions } from 'pageprint/client';
import type { Connection } from './connection.js';
import type { Id, Payload } from './host.js';
import { isCopy } from './installation.js';
import { PageReader, messageOf } from './pages.js';
import { enqueue } from './queue.js';

const slugOf = (pageId: string): string => pageId.slice(0, Math.max(0, pageId.indexOf(':')));

/** Whether the plugin stored it, and not a scan or an import. */
const isSitePage = (payload: Payload, pageId: string): boolean => Object.hasOwn(payload.collections, slugOf(pageId));

/** The id of the document that shows a page now. */
async function documentShowing({ payload, settings }: Connection, pageId: string): Promise<Id | undefined> {
  const slug = slugOf(pageId);
  if (!Object.hasOwn(settings.collections, slug)) return undefined;
  const reader = new PageReader(payload, settings, slug);
  const rest = pageId.slice(slug.length + 1);
  const isNumeric = (payload.collections[slug].customIDType ?? payload.db.defaultIDType) === 'number';
  // What follows the last colon is a locale, or part of an id that the site chose.
  for (const written of new Set([rest.replace(/:[^:]*$/, ''), rest])) {
    const id = isNumeric ? Number(written) : written;
    if (!Number.isNaN(id) && (await reader.livePages(id)).some((page) => page.id === pageId)) return id;
  }
  return undefined;
}

/** Removes a page of this site's from the index if readers no longer see it, and says whether it did. */
export async function withdrawIfGone(connection: Connection, pageId: string, options?: CallOptions): Promise<boolean> {
  const { payload, service, writer } = connection;
  if (!isSitePage(payload, pageId)) return false;
  try {
    if ((await documentShowing(connection, pageId)) !== undefined || (await isCopy(connection))) return false;
  } catch (error) {
    payload.logger.warn(`pageprint: ${pageId} could not be read. ${messageOf(error)}`);
    return false;
  }
  await service.remove(pageId, undefined, options);
  // It may have been published again meanwhile.
  const id = await documentShowing(connection, pageId);
  if (id !== undefined) await writer.write(() => enqueue(payload, { collection: slugOf(pageId), id, before: [] }));
  return id === undefined;
}
