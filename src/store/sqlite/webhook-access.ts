import {
  and,
  asc,
  desc,
  eq,
  exists,
  getTableColumns,
  gt,
  inArray,
  isNotNull,
  isNull,
  lt,
  lte,
  type SQL,
} from 'drizzle-orm';
import type { Hook, NewHook, StoredDelivery, WebhookWriter } from '../webhooks.js';
import { given, parametersNamed, type Db } from './parameters.js';
import { collections } from './schema.js';
import { deliveries, webhooks } from './webhook-schema.js';

const isEndedBefore = (createdAt: number): SQL | undefined =>
  and(isNull(deliveries.dueAt), lt(deliveries.createdAt, createdAt));

/** Only what runs at each write of a page is prepared. */
// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- Drizzle infers each statement's type.
function prepare(db: Db) {
  // eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- As above.
  const hooksWhere = (condition: SQL | undefined) =>
    db
      .select({ ...getTableColumns(webhooks), collectionName: collections.name })
      .from(webhooks)
      .innerJoin(collections, eq(collections.key, webhooks.collection))
      .where(condition);
  const due = db
    .select({ key: deliveries.key })
    .from(deliveries)
    .where(and(eq(deliveries.hook, webhooks.key), lte(deliveries.dueAt, given('now'))));
  return {
    of: hooksWhere(eq(webhooks.collection, given('collection')))
      .orderBy(asc(webhooks.id))
      .prepare(),
    withDue: hooksWhere(and(eq(webhooks.active, true), exists(due))).prepare(),
    enqueue: db
      .insert(deliveries)
      .values(parametersNamed('hook', 'id', 'type', 'status', 'attempts', 'detail', 'createdAt', 'dueAt', 'body'))
      .prepare(),
  };
}

export class SqliteWebhooks implements WebhookWriter {
  readonly #db: Db;
  readonly #prepared: ReturnType<typeof prepare>;

  constructor(db: Db) {
    this.#db = db;
    this.#prepared = prepare(db);
  }

  async of(collection: number): Promise<Hook[]> {
    return this.#prepared.of.all({ collection });
  }

  async withDue(now: number): Promise<Hook[]> {
    return this.#prepared.withDue.all({ now });
  }

  async nextDue(hook: number, now: number): Promise<StoredDelivery | undefined> {
    const isDue = and(eq(deliveries.hook, hook), lte(deliveries.dueAt, now));
    return this.#db
      .select()
      .from(deliveries)
      .where(isDue)
      .orderBy(asc(deliveries.dueAt), asc(deliveries.key))
      .limit(1)
      .get();
  }

  async deliveries(hook: number, beforeKey: number, limit: number): Promise<StoredDelivery[]> {
    const isBefore = and(eq(deliveries.hook, hook), lt(deliveries.key, beforeKey));
    return this.#db.select().from(deliveries).where(isBefore).orderBy(desc(deliveries.key)).limit(limit).all();
  }

  async hasEndedBefore(createdAt: number): Promise<boolean> {
    return (
      this.#db.select({ key: deliveries.key }).from(deliveries).where(isEndedBefore(createdAt)).limit(1).get() !==
      undefined
    );
  }

  async create(hook: NewHook): Promise<void> {
    this.#db.insert(webhooks).values(hook).run();
  }

  async setActive(hook: number, active: boolean): Promise<void> {
    this.#db.update(webhooks).set({ active }).where(eq(webhooks.key, hook)).run();
  }

  async delete(hook: number): Promise<void> {
    this.#db.delete(deliveries).where(eq(deliveries.hook, hook)).run();
    this.#db.delete(webhooks).where(eq(webhooks.key, hook)).run();
  }

  async enqueue(delivery: Omit<StoredDelivery, 'key'>): Promise<void> {
    this.#prepared.enqueue.run(delivery);
  }

  async save({ key, status, attempts, detail, dueAt, body }: StoredDelivery): Promise<void> {
    this.#db
      .update(deliveries)
      .set({ status, attempts, detail, dueAt, body: dueAt === null ? '' : body })
      .where(eq(deliveries.key, key))
      .run();
  }

  async drop(delivery: number): Promise<void> {
    this.#db.delete(deliveries).where(eq(deliveries.key, delivery)).run();
  }

  async release(hook: number, now: number): Promise<void> {
    const isHeld = and(eq(deliveries.hook, hook), gt(deliveries.dueAt, now), eq(deliveries.attempts, 0));
    this.#db.update(deliveries).set({ dueAt: now }).where(isHeld).run();
  }

  async failPending(hook: number, detail: string): Promise<void> {
    const isPending = and(eq(deliveries.hook, hook), isNotNull(deliveries.dueAt));
    this.#db.update(deliveries).set({ status: 'failed', dueAt: null, body: '', detail }).where(isPending).run();
  }

  async deleteEndedBefore(createdAt: number, limit: number): Promise<void> {
    const some = this.#db.select({ key: deliveries.key }).from(deliveries).where(isEndedBefore(createdAt)).limit(limit);
    this.#db.delete(deliveries).where(inArray(deliveries.key, some)).run();
  }
}
