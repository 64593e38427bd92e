// What people do with webhooks: add, list, test and delete them, and see their deliveries.
import { randomUUID } from 'node:crypto';
import type { Catalog } from '../catalog/catalog.js';
import { existingCollection, writableCollection } from '../catalog/collections.js';
import { enqueue } from '../catalog/outbox.js';
import { keyAfter, keyBefore, listed, type Paging } from '../catalog/paging.js';
import type { List } from '../contract/answers.js';
import { Problem } from '../contract/problem.js';
import type { Delivery, NewWebhook, Webhook, WebhookRequest } from '../contract/webhooks.js';
import type { Reader } from '../store/store.js';
import type { Hook, NewHook, StoredDelivery } from '../store/webhooks.js';
import { iso } from '../util/time.js';
import { newSecret } from './signature.js';

const MOST_WEBHOOKS = 20;

const described = ({ id, url, events, active, createdAt }: NewHook): Webhook => ({
  id,
  url,
  events,
  active,
  createdAt: iso(createdAt),
});

function describedDelivery({
  id,
  type,
  status,
  attempts,
  createdAt,
  dueAt,
  detail,
}: Omit<StoredDelivery, 'key'>): Delivery {
  const nextAttemptAt = dueAt === null ? null : iso(dueAt);
  return { id, type, status, attempts, createdAt: iso(createdAt), nextAttemptAt, detail };
}

const hooksIn = async (reader: Reader, name: string): Promise<Hook[]> =>
  reader.webhooks.of((await existingCollection(reader, name)).key);

async function existingHook(reader: Reader, name: string, id: string): Promise<Hook> {
  const hook = (await hooksIn(reader, name)).find((one) => one.id === id);
  if (hook === undefined)
    throw new Problem('webhook_not_found', `The collection "${name}" has no webhook with the id "${id}".`);
  return hook;
}

export function createWebhook({ store }: Catalog, name: string, { url, events }: WebhookRequest): Promise<NewWebhook> {
  return store.writeTo(name, async (writer) => {
    const { key: collection } = await writableCollection(writer, name);
    if ((await writer.webhooks.of(collection)).length >= MOST_WEBHOOKS)
      throw new Problem('invalid_request', `A collection has at most ${MOST_WEBHOOKS} webhooks. Delete one first.`);
    const hook = {
      ...{ collection, id: randomUUID(), url: new URL(url).href, events: [...new Set(events)] },
      ...{ secret: newSecret(), active: true, createdAt: Date.now() },
    };
    await writer.webhooks.create(hook);
    return { ...described(hook), secret: hook.secret };
  });
}

export function listWebhooks({ store }: Catalog, name: string, paging: Paging): Promise<List<Webhook>> {
  const after = keyAfter(paging);
  return store.read(async (reader) => {
    const following = (await hooksIn(reader, name)).filter(({ id }) => id > after);
    return listed(following.map(described), paging, ({ id }) => id);
  });
}

/** Its queue goes with it. */
export function deleteWebhook({ store }: Catalog, name: string, id: string): Promise<void> {
  return store.writeTo(name, async (writer) => writer.webhooks.delete((await existingHook(writer, name, id)).key));
}

/** It also makes a webhook active again. */
export function testWebhook({ store }: Catalog, name: string, id: string): Promise<Delivery> {
  return store.writeTo(name, async (writer) => {
    const hook = await existingHook(writer, name, id);
    await writer.webhooks.setActive(hook.key, true);
    return describedDelivery(await enqueue(writer, hook, { type: 'webhook.test', data: { collection: name } }));
  });
}

export function listDeliveries({ store }: Catalog, name: string, id: string, paging: Paging): Promise<List<Delivery>> {
  const before = keyBefore(paging);
  return store.read(async (reader) => {
    const rows = await reader.webhooks.deliveries((await existingHook(reader, name, id)).key, before, paging.limit + 1);
    const { items, next } = listed(rows, paging, ({ key }) => String(key));
    return { items: items.map(describedDelivery), next };
  });
}
