import { isDeepStrictEqual } from 'node:util';
import type { Id, Payload, PayloadInstance } from './host.js';
import { assertNoCopy, claim } from './installation.js';
import { PageReader, type Page } from './pages.js';
import { enqueue, queueLength } from './queue.js';
import { INDEX_TIMEOUT_MS } from './service.js';
import { siteOf, type Site } from './site.js';
import { withdrawIfGone } from './stale.js';

const AT_ONCE = 100;

export interface IndexReport {
  /** Pages: a document has one for each locale with text of its own. */
  stored: number;
  /** Pages of this site's that the index had, and readers no longer see. */
  removed: number;
  errors: { id: string; detail: string }[];
}

/** By id and not by page number, so that a deletion meanwhile makes it skip none. */
async function* idsIn(payload: Payload, collection: string): AsyncGenerator<Id[]> {
  for (let where = {}; ;) {
    const { docs } = await payload.db.find({ collection, where, sort: 'id', limit: AT_ONCE });
    yield docs.map(({ id }) => id);
    if (docs.length < AT_ONCE) return;
    where = { id: { greater_than: docs[docs.length - 1].id } };
  }
}

async function removeStale(site: Site, published: Set<string>): Promise<number> {
  const options = { timeoutMs: INDEX_TIMEOUT_MS };
  let removed = 0;
  for await (const id of site.service.pageIds(options))
    if (!published.has(id) && (await withdrawIfGone(site, id, options))) removed++;
  return removed;
}

/**
 * Makes the index hold what is published, without checking it. It is safe to run again, and while editors work.
 * `moved` says that this is the live site, although its `serverURL` has changed.
 */
export async function indexExisting(instance: PayloadInstance, { moved = false } = {}): Promise<IndexReport> {
  const site = siteOf(instance);
  await (moved ? claim(site) : assertNoCopy(site));
  const { payload, settings, service, indexer, writer } = site;
  const report: IndexReport = { stored: 0, removed: 0, errors: [] };
  const published = new Set<string>();
  // What went out unchecked has to be judged before it is stored.
  await indexer.run();
  for (const collection of Object.keys(settings.collections)) {
    const reader = new PageReader(payload, settings, collection);
    for await (const ids of idsIn(payload, collection)) {
      const sent = new Map<Id, Page[]>();
      for (const id of ids) sent.set(id, await reader.livePages(id));
      const pages = [...sent.values()].flat();
      for (const { id } of pages) published.add(id);
      const { stored, errors } = await service.storeAll(pages);
      report.stored += stored;
      report.errors.push(...errors.map(({ line, detail }) => ({ id: pages[line - 1].id, detail })));
      // The batch may have overwritten what an editor published meanwhile.
      for (const [id, before] of sent) {
        if (before.length > 0 && !isDeepStrictEqual(await reader.livePages(id), before))
          await writer.write(() => enqueue(payload, { collection, id, before }));
      }
    }
  }
  report.removed = await removeStale(site, published);
  await indexer.run();
  return report;
}

/** Sends the queued changes now, and says how many are still waiting. For hosts that stop idle processes. */
export async function catchUp(instance: PayloadInstance): Promise<{ waiting: number }> {
  const { payload, indexer } = siteOf(instance);
  await indexer.run();
  return { waiting: await queueLength(payload) };
}

/** Rejects with a ServiceError unless the service answers, and the key may do all that the plugin needs. */
export async function testConnection(instance: PayloadInstance): Promise<void> {
  const site = siteOf(instance);
  await assertNoCopy(site);
  await site.service.test();
}
