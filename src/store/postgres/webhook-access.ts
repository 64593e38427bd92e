import { eq, getTableColumns, sql, type SQL } from 'drizzle-orm';
import type { Hook, NewHook, StoredDelivery, WebhookWriter } from '../webhooks.js';
import { apart } from './columns.js';
import type { Connection } from './connection.js';
import { collections } from './schema/pages.js';
import { deliveries, webhooks } from './schema/webhooks.js';
import {
  collection,
  db,
  given,
  limit,
  most,
  parametersFor,
  selection,
  statement,
  type Statement,
} from './statement.js';

const [hook, now] = [given('hook', 'bigint'), given('now', 'float8')];

const { key: _ofHook, ...newHook } = getTableColumns(webhooks);
const { key: _ofDelivery, ...newDelivery } = getTableColumns(deliveries);
const { status, attempts, detail, dueAt, body } = newDelivery;

const isHook = eq(webhooks.key, hook);
const isDelivery = eq(deliveries.key, given('key', 'bigint'));
const isPending = sql`${apart('hook')} = ${hook} AND due_at IS NOT NULL`;
const endedRows = sql`FROM ${deliveries} WHERE due_at IS NULL AND created_at < ${given('createdAt', 'float8')}`;

const hooksWhere = (condition: SQL): Statement<Hook> =>
  selection(
    db
      .select({ ...getTableColumns(webhooks), collectionName: collections.name })
      .from(webhooks)
      .innerJoin(collections, eq(collections.key, webhooks.collection))
      .where(condition)
      .orderBy(webhooks.collection, webhooks.id),
  );

const statements = {
  of: hooksWhere(eq(webhooks.collection, collection)),
  withDue: hooksWhere(
    sql`active AND (SELECT true FROM ${deliveries} WHERE ${apart('hook')} = webhooks.key AND due_at <= ${now} LIMIT 1)`,
  ),
  nextDue: selection(
    db
      .select()
      .from(deliveries)
      .where(sql`${isPending} AND due_at <= ${now}`)
      .orderBy(dueAt, apart('key'))
      .limit(1),
  ),
  deliveries: selection(
    db
      .select()
      .from(deliveries)
      .where(sql`hook = ${hook} AND ${apart('key')} < ${given('before', 'bigint')}`)
      .orderBy(sql`${apart('key')} DESC`)
      .limit(limit),
  ),
  ended: statement(sql`SELECT ${endedRows} LIMIT 1`),
  create: statement(db.insert(webhooks).values(parametersFor(newHook))),
  setActive: statement(
    db
      .update(webhooks)
      .set({ active: given('active', 'boolean') })
      .where(isHook),
  ),
  delete: [
    statement(db.delete(deliveries).where(eq(deliveries.hook, hook))),
    statement(db.delete(webhooks).where(isHook)),
  ],
  enqueue: statement(db.insert(deliveries).values(parametersFor(newDelivery))),
  save: statement(
    db.update(deliveries).set(parametersFor({ status, attempts, detail, dueAt, body })).where(isDelivery),
  ),
  drop: statement(db.delete(deliveries).where(isDelivery)),
  release: statement(
    db
      .update(deliveries)
      .set({ dueAt: now })
      .where(sql`${isPending} AND due_at > ${now} AND attempts = 0`),
  ),
  failPending: statement(
    db
      .update(deliveries)
      .set({ status: 'failed', dueAt: null, body: '', ...parametersFor({ detail }) })
      .where(isPending),
  ),
  // It holds no collection's lock, so it must not wait for a row.
  deleteEnded: statement(
    db.delete(deliveries).where(sql`key = ANY (ARRAY(SELECT key ${endedRows} LIMIT ${most} FOR UPDATE SKIP LOCKED))`),
  ),
};

export class PostgresWebhooks implements WebhookWriter {
  readonly #db: Connection;

  constructor(db: Connection) {
    this.#db = db;
  }

  of(collection: number): Promise<Hook[]> {
    return this.#db.all(statements.of, { collection });
  }

  withDue(now: number): Promise<Hook[]> {
    return this.#db.all(statements.withDue, { now });
  }

  nextDue(hook: number, now: number): Promise<StoredDelivery | undefined> {
    return this.#db.first(statements.nextDue, { hook, now });
  }

  deliveries(hook: number, before: number, limit: number): Promise<StoredDelivery[]> {
    return this.#db.all(statements.deliveries, { hook, before, limit });
  }

  async hasEndedBefore(createdAt: number): Promise<boolean> {
    return (await this.#db.count(statements.ended, { createdAt })) > 0;
  }

  create(hook: NewHook): Promise<void> {
    return this.#db.send(statements.create, { ...hook, events: JSON.stringify(hook.events) });
  }

  setActive(hook: number, active: boolean): Promise<void> {
    return this.#db.send(statements.setActive, { hook, active });
  }

  delete(hook: number): Promise<void> {
    return this.#db.sendEach(statements.delete, { hook });
  }

  enqueue(delivery: Omit<StoredDelivery, 'key'>): Promise<void> {
    return this.#db.send(statements.enqueue, delivery);
  }

  save(delivery: StoredDelivery): Promise<void> {
    return this.#db.send(statements.save, { ...delivery, body: delivery.dueAt === null ? '' : delivery.body });
  }

  drop(key: number): Promise<void> {
    return this.#db.send(statements.drop, { key });
  }

  release(hook: number, now: number): Promise<void> {
    return this.#db.send(statements.release, { hook, now });
  }

  failPending(hook: number, detail: string): Promise<void> {
    return this.#db.send(statements.failPending, { hook, detail });
  }

  deleteEndedBefore(createdAt: number, limit: number): Promise<void> {
    return this.#db.send(statements.deleteEnded, { createdAt, limit });
  }
}
