import { desc, eq, sql, type SQL } from 'drizzle-orm';
import type { Hook, WebhookWriter } from '../webhooks.js';
import type { SqlDialect } from './dialect.js';
import type { Engine } from './engine.js';
import { collection, given, insertInto, limit, parametersFor, pick, columnsWithout } from './sql.js';
import { sendEach, type Queries, type RowQuery } from './transaction.js';

const [hook, key, now, before] = ['hook', 'key', 'now', 'before'].map(given);

const isPending = ({ apart }: SqlDialect): SQL => sql`${apart('hook')} = ${hook} AND due_at IS NOT NULL`;
const someEnded = ({ deliveries }: SqlDialect): SQL =>
  sql`SELECT key FROM ${deliveries} WHERE due_at IS NULL AND created_at < ${given('createdAt')} LIMIT ${limit}`;

const hooksWhere = ({ db, webhooks, collections }: SqlDialect, condition: SQL): ReturnType<RowQuery<Hook>> =>
  db
    .select({ ...columnsWithout(webhooks), collectionName: collections.name })
    .from(webhooks)
    .innerJoin(collections, eq(collections.key, webhooks.collection))
    .where(condition)
    .orderBy(webhooks.collection, webhooks.id);

const queries = {
  of: (dialect) => hooksWhere(dialect, eq(dialect.webhooks.collection, collection)),
  withDue: (dialect) =>
    hooksWhere(
      dialect,
      sql`active AND (SELECT true FROM ${dialect.deliveries}
        WHERE ${dialect.apart('hook')} = webhooks.key AND due_at <= ${now} LIMIT 1)`,
    ),
  create: ({ webhooks }) => insertInto(webhooks, columnsWithout(webhooks, 'key')),
  setActive: ({ db, webhooks }) =>
    db
      .update(webhooks)
      .set(parametersFor(pick(webhooks, 'active')))
      .where(eq(webhooks.key, hook)),
  delete: ({ db, webhooks }) => db.delete(webhooks).where(eq(webhooks.key, hook)),

  nextDue: ({ db, deliveries, apart }) =>
    db
      .select()
      .from(deliveries)
      .where(sql`${apart('hook')} = ${hook} AND due_at <= ${now}`)
      .orderBy(deliveries.dueAt, apart('key'))
      .limit(limit),
  deliveries: ({ db, deliveries, apart }) =>
    db
      .select()
      .from(deliveries)
      .where(sql`hook = ${hook} AND ${apart('key')} < ${before}`)
      .orderBy(desc(apart('key')))
      .limit(limit),
  enqueue: ({ deliveries }) => insertInto(deliveries, columnsWithout(deliveries, 'key')),
  save: ({ db, deliveries }) =>
    db
      .update(deliveries)
      .set(parametersFor(pick(deliveries, 'status', 'attempts', 'detail', 'dueAt', 'body')))
      .where(eq(deliveries.key, key)),
  drop: ({ db, deliveries }) => db.delete(deliveries).where(eq(deliveries.key, key)),
  dropAll: ({ db, deliveries }) => db.delete(deliveries).where(eq(deliveries.hook, hook)),
  release: (dialect) =>
    sql`UPDATE ${dialect.deliveries} SET due_at = ${now} WHERE ${isPending(dialect)} AND due_at > ${now} AND attempts = 0`,
  failPending: (dialect) => sql`
    UPDATE ${dialect.deliveries} SET status = 'failed', due_at = NULL, body = '', detail = ${given('detail')}
    WHERE ${isPending(dialect)}`,
  // It holds no collection's lock, so it must not wait for a row.
  deleteEnded: (dialect) =>
    sql`DELETE FROM ${dialect.deliveries} WHERE ${dialect.isIn(sql`key`, sql`${someEnded(dialect)} ${dialect.skipLocked}`)}`,
} satisfies Queries;

export const webhookRecords = ({ tx }: Engine): WebhookWriter => ({
  of: (collection) => tx.all(queries.of, { collection }),
  withDue: (now) => tx.all(queries.withDue, { now }),
  create: (hook) => tx.send(queries.create, hook),
  setActive: (hook, active) => tx.send(queries.setActive, { hook, active }),
  delete: (hook) => sendEach(tx, [queries.dropAll, queries.delete], { hook }),

  nextDue: (hook, now) => tx.first(queries.nextDue, { hook, now, limit: 1 }),
  deliveries: (hook, before, limit) => tx.all(queries.deliveries, { hook, before, limit }),
  hasEndedBefore: async (createdAt) => (await tx.all(someEnded, { createdAt, limit: 1 })).length > 0,
  enqueue: (delivery) => tx.send(queries.enqueue, delivery),
  save: (delivery) => tx.send(queries.save, { ...delivery, body: delivery.dueAt === null ? '' : delivery.body }),
  drop: (key) => tx.send(queries.drop, { key }),
  release: (hook, now) => tx.send(queries.release, { hook, now }),
  failPending: (hook, detail) => tx.send(queries.failPending, { hook, detail }),
  deleteEndedBefore: (createdAt, limit) => tx.send(queries.deleteEnded, { createdAt, limit }),
});
