import { LRUCache } from 'lru-cache';
import type { Catalog } from '../catalog/catalog.js';
import type { AddressRule } from '../crawl/fetch/addresses.js';
import { underLease } from '../store/lease.js';
import type { Hook } from '../store/webhooks.js';
import { Background } from '../util/background.js';
import { RETRY_DELAYS_MS, claim, prune, putBack, settle } from './queue.js';
import { WebhookSender } from './sender.js';

const TIMEOUT_MS = 15_000;
const RECEIVERS_AT_ONCE = 128;

/** Those whose last attempt was slow leave the other places free. */
const SLOW_RECEIVERS_AT_ONCE = 32;
const SLOW_SHARE_OF_TIMEOUT = 1 / 3;
const KNOWN_RECEIVERS = 10_000;

/** Sends what is due: one delivery at a time to each webhook, from all replicas. A slow receiver holds up no other. */
export class Dispatcher {
  readonly #catalog: Catalog;
  readonly #sender: WebhookSender;
  readonly #retryDelaysMs: number[];
  readonly #background = new Background(() => this.#startDue());
  readonly #sending = new Map<number, Promise<void>>();
  readonly #lastAttempts = new LRUCache<number, { endedAt: number; wasSlow: boolean }>({ max: KNOWN_RECEIVERS });
  readonly #slowMs: number;
  #onError: (error: unknown) => void = () => {};
  #isStopping = false;

  constructor(catalog: Catalog, rule: AddressRule, { retryDelaysMs = RETRY_DELAYS_MS, timeoutMs = TIMEOUT_MS } = {}) {
    this.#catalog = catalog;
    this.#sender = new WebhookSender(rule, timeoutMs);
    this.#retryDelaysMs = retryDelaysMs;
    this.#slowMs = timeoutMs * SLOW_SHARE_OF_TIMEOUT;
  }

  start(onError: (error: unknown) => void): void {
    this.#onError = onError;
    this.#background.start(onError);
  }

  /** Looks at the queue now, and not at the next poll. */
  wake(): void {
    this.#background.wake();
  }

  /** Leaves the queue for the next start. */
  async stop(): Promise<void> {
    this.#isStopping = true;
    await this.#background.stop();
    await Promise.all([this.#sender.close(), ...this.#sending.values()]);
  }

  async #startDue(): Promise<boolean> {
    const { store } = this.#catalog;
    const waiting = await store.read(({ webhooks }) => webhooks.withDue(Date.now()));
    const turnOf = ({ key }: Hook): number => this.#lastAttempts.get(key)?.endedAt ?? 0;
    let slowPlaces = SLOW_RECEIVERS_AT_ONCE - [...this.#sending.keys()].filter((key) => this.#isSlow(key)).length;
    for (const hook of waiting.filter(({ key }) => !this.#sending.has(key)).sort((a, b) => turnOf(a) - turnOf(b))) {
      if (this.#sending.size >= RECEIVERS_AT_ONCE) break;
      if (this.#isSlow(hook.key) && slowPlaces-- <= 0) continue;
      const sending = this.#sendDue(hook).finally(() => this.#sending.delete(hook.key));
      // After a failure of the store, or while another replica sends, the next poll is soon enough.
      this.#sending.set(
        hook.key,
        sending.then((hasSent) => {
          if (hasSent) this.wake();
        }, this.#onError),
      );
    }
    return prune(store);
  }

  #isSlow(key: number): boolean {
    return this.#lastAttempts.get(key)?.wasSlow ?? false;
  }

  /** The lease is kept from one delivery to the next, as a replica that asked between them would not be back soon. */
  #sendDue({ key }: Hook): Promise<boolean> {
    const { store } = this.#catalog;
    return underLease(store.coordinator, `webhook ${key}`, async (lease) => {
      do {
        // Its collection may have been renamed, or the webhook stopped.
        const hook = (await store.read(({ webhooks }) => webhooks.withDue(Date.now()))).find((due) => due.key === key);
        if (hook === undefined || this.#isStopping || !lease.isHeld) return;
        await this.#sendNext(hook);
      } while (this.#sending.size < RECEIVERS_AT_ONCE && !this.#isSlow(key));
    });
  }

  async #sendNext(hook: Hook): Promise<void> {
    const { store } = this.#catalog;
    const delivery = await this.#catalog.workers.write(claim, hook);
    if (delivery === undefined) return;
    const start = performance.now();
    const receipt = await this.#sender.post(hook, delivery);
    const endedAt = performance.now();
    this.#lastAttempts.set(hook.key, { endedAt, wasSlow: endedAt - start > this.#slowMs });
    if (this.#isStopping && receipt.status === undefined) return putBack(store, hook, delivery);
    await settle(store, hook, delivery, receipt, this.#retryDelaysMs);
  }
}
