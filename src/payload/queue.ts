import type { Id, Payload, Scope } from './host.js';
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

const nobody = (): boolean => false;

/** In Payload's own database, so that a change is queued in the transaction that makes it. */
export const queueCollection = {
  slug: SLUG,
  admin: { hidden: true },
  access: { create: nobody, read: nobody, update: nobody, delete: nobody },
  endpoints: false as const,
  graphQL: false as const,
  lockDocuments: false as const,
  timestamps: false,
  fields: [{ name: 'change', type: 'json' as const, required: true }],
};

export async function enqueue(payload: Payload, { collection, id, before }: Change, req?: Scope): Promise<void> {
  const change: Change = { collection, id, before: before.map((page) => ({ id: page.id, url: page.url })) };
  await payload.db.create({ collection: SLUG, data: { change }, req });
}

export async function* queued(payload: Payload): AsyncGenerator<{ id: Id; change: Change }> {
  for (let where = {}; ;) {
    const { docs } = await payload.db.find({ collection: SLUG, where, sort: 'id', limit: AT_ONCE });
    yield* docs as { id: Id; change: Change }[];
    if (docs.length < AT_ONCE) return;
    where = { id: { greater_than: docs[docs.length - 1].id } };
  }
}

export const dequeue = (payload: Payload, id: Id): Promise<void> =>
  payload.db.deleteMany({ collection: SLUG, where: { id: { equals: id } } });

export const queueLength = async (payload: Payload): Promise<number> =>
  (await payload.db.count({ collection: SLUG })).totalDocs;
