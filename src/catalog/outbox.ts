// Events are queued in the transaction that causes them, so that none is lost and none tells of an undone change.
import { randomUUID } from 'node:crypto';
import type { EventType, WebhookEvent } from '../contract/webhooks.js';
import type { Reader, Writer } from '../store/store.js';
import type { Hook, StoredDelivery } from '../store/webhooks.js';

export async function listenersOf(reader: Reader, collection: number, type: EventType): Promise<Hook[]> {
  return (await reader.webhooks.of(collection)).filter(({ active, events }) => active && events.includes(type));
}

type Untimed<Event> = Event extends unknown ? Omit<Event, 'timestamp'> : never;

export async function enqueue(
  writer: Writer,
  hook: Hook,
  { type, data }: Untimed<WebhookEvent>,
  delayMs = 0,
): Promise<Omit<StoredDelivery, 'key'>> {
  const now = Date.now();
  const delivery = {
    hook: hook.key,
    id: `msg_${randomUUID().replaceAll('-', '')}`,
    type,
    status: 'pending',
    attempts: 0,
    detail: null,
    createdAt: now,
    dueAt: now + delayMs,
    body: JSON.stringify({ type, timestamp: new Date(now).toISOString(), data }),
  } as const;
  await writer.webhooks.enqueue(delivery);
  return delivery;
}
