// A delivery's way through the stored queue. Any number of processes may work on it.
import type { Catalog } from '../catalog/catalog.js';
import { duplicatesOf } from '../catalog/ingest/duplicate-events.js';
import type { WebhookEvent } from '../contract/webhooks.js';
import type { Store, Writer } from '../store/store.js';
import type { Hook, StoredDelivery } from '../store/webhooks.js';
import type { Receipt } from './sender.js';

const [SECOND, MINUTE, HOUR, DAY] = [1000, 60_000, 3_600_000, 86_400_000];

/** The schedule that Standard Webhooks gives as its example: ten attempts over three days. */
export const RETRY_DELAYS_MS = [5 * SECOND, 5 * MINUTE, 30 * MINUTE, ...[2, 5, 10, 14, 20, 24].map((n) => n * HOUR)];
const JITTER = 0.1;
const LONGEST_PAUSE_MS = DAY;

/** An attempt whose process was killed is repeated after this long. */
const CLAIM_MS = MINUTE;

/** Ended deliveries are listed for this long. A receiver that is too slow for its queue gets none older. */
const KEPT_MS = 7 * DAY;
const PRUNED_AT_ONCE = 1000;

/** Takes a webhook's next delivery for one attempt. Undefined if there is none, or if it was ended without one. */
export function claim(catalog: Catalog, hook: Hook): Promise<StoredDelivery | undefined> {
  return catalog.store.writeTo(hook.collectionName, async (writer) => {
    const now = Date.now();
    const due = await writer.webhooks.nextDue(hook.key, now);
    if (due === undefined) return undefined;
    if (due.createdAt < now - KEPT_MS) {
      await writer.webhooks.save({ ...due, status: 'failed', dueAt: null, detail: 'was not sent within a week' });
      return undefined;
    }
    const body = due.attempts === 0 ? await stillTrue(catalog, writer, hook, due.body) : due.body;
    if (body === undefined) return void (await writer.webhooks.drop(due.key));
    const claimed = { ...due, body, attempts: due.attempts + 1, dueAt: now + CLAIM_MS };
    await writer.webhooks.save(claimed);
    return claimed;
  });
}

/** The first pages of a site look alike until its template is learned, and that must raise no alarm. */
async function stillTrue({ texts }: Catalog, writer: Writer, hook: Hook, body: string): Promise<string | undefined> {
  const event = JSON.parse(body) as WebhookEvent;
  if (event.type !== 'duplicate.found') return body;
  const collection = await writer.collection(hook.collectionName);
  const page = await writer.page(hook.collection, event.data.page.id);
  if (collection === undefined || page === undefined) return undefined;
  const found = new Set(event.data.duplicates.map(({ id }) => id));
  const duplicates = (await duplicatesOf(writer, texts, collection, page)).filter(({ id }) => found.has(id));
  return duplicates.length === 0 ? undefined : JSON.stringify({ ...event, data: { ...event.data, duplicates } });
}

/** Stores how an attempt ended, and when the next is due. */
export function settle(
  store: Store,
  hook: Hook,
  delivery: StoredDelivery,
  receipt: Receipt,
  delaysMs: number[],
): Promise<void> {
  const { status = 0, detail, pauseMs } = receipt;
  const delayMs = delaysMs.at(delivery.attempts - 1);
  return store.writeTo(hook.collectionName, async ({ webhooks }) => {
    if (status >= 200 && status < 300) return webhooks.save({ ...delivery, status: 'delivered', dueAt: null, detail });
    if (status === 410) {
      await webhooks.setActive(delivery.hook, false);
      return webhooks.failPending(delivery.hook, `the receiver ${detail}`);
    }
    if (delayMs === undefined) return webhooks.save({ ...delivery, status: 'failed', dueAt: null, detail });
    const waitMs = Math.max(delayMs * (1 + JITTER * Math.random()), Math.min(pauseMs, LONGEST_PAUSE_MS));
    return webhooks.save({ ...delivery, dueAt: Date.now() + Math.round(waitMs), detail });
  });
}

/** For an attempt that a stop cut short, which is not the receiver's failure. */
export const putBack = (store: Store, hook: Hook, delivery: StoredDelivery): Promise<void> =>
  store.writeTo(hook.collectionName, ({ webhooks }) => webhooks.save({ ...delivery, dueAt: Date.now() }));

/** Gives whether there was something to delete. */
export async function prune(store: Store): Promise<boolean> {
  const before = Date.now() - KEPT_MS;
  if (!(await store.read(({ webhooks }) => webhooks.hasEndedBefore(before)))) return false;
  await store.writeTo([], ({ webhooks }) => webhooks.deleteEndedBefore(before, PRUNED_AT_ONCE));
  return true;
}
