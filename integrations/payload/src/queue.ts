import { randomUUID } from 'node:crypto';
import type { Id, Payload, Scope } from './host.js';
import { internalCollection } from './internal.js';
import type { Page } from './pages.js';

const SLUG = 'pageprint-queue';
const AT_ONCE = 100;

export type Address = Pick<Page, 'id' | 'url'>;

/** A document whose pages the index may not have as they are. It holds no text, so it cannot grow stale. */
export interface Change {
  collection: string;
  id: Id;
  /** The pages that it had until this change. */
  before: Address[];
}

export const previousUrlsOf = (page: Page, before: Address[]): string[] =>
  before.flatMap(({ id, url }) => (id === page.id && url !== undefined && url !== page.url ? [url] : []));

/** In Payload's own database, so that a change is queued in the transaction that makes it. */
export const queueCollection = {
  ...internalCollection(SLUG),
  fields: [
    { name: 'position', type: 'text' as const, required: true, index: true },
    { name: 'change', type: 'json' as const, required: true },
  ],
};

interface Entry {
  id: Id;
  position: string;
  change: Change;
}

let latestTime = 0;

/** Unique, and sorts by time, which a database's ids need not: they may be UUIDs. */
function nextPosition(): string {
  latestTime = Math.max(Date.now(), latestTime + 1);
  return `${latestTime}-${randomUUID()}`;
}

export const timeOf = (position: string): string => new Date(parseInt(position, 10)).toISOString();

export async function enqueue(payload: Payload, { collection, id, before }: Change, req?: Scope): Promise<void> {
  const change: Change = { collection, id, before: before.map((page) => ({ id: page.id, url: page.url })) };
  await payload.db.create({ collection: SLUG, data: { position: nextPosition(), change }, req });
}

/** The oldest first. */
export async function* queued(payload: Payload): AsyncGenerator<Entry> {
  for (let where = {}; ;) {
    const { docs } = await payload.db.find({ collection: SLUG, where, sort: 'position', limit: AT_ONCE });
    const entries = docs as Entry[];
    yield* entries;
    if (entries.length < AT_ONCE) return;
    where = { position: { greater_than: entries[entries.length - 1].position } };
  }
}

export const dequeue = (payload: Payload, id: Id): Promise<void> =>
  payload.db.deleteMany({ collection: SLUG, where: { id: { equals: id } } });

export const queueLength = async (payload: Payload, req?: Scope): Promise<number> =>
  (await payload.db.count({ collection: SLUG, req })).totalDocs;
