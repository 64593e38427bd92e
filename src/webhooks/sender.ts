import { lookup } from 'node:dns';
import type { Socket } from 'node:net';
import { Agent } from 'undici';
import { VERSION } from '../contract/version.js';
import type { AddressRule } from '../crawl/fetch/addresses.js';
import { guardedConnector } from '../crawl/fetch/connector.js';
import { failureOf } from '../crawl/fetch/failures.js';
import { answered } from '../crawl/fetch/replies.js';
import { retryAfterMs } from '../crawl/fetch/retry-after.js';
import { unlessAborted } from '../crawl/fetch/waiting.js';
import type { Hook, StoredDelivery } from '../store/webhooks.js';
import { signedHeaders } from './signature.js';

const DRAINED_BYTES = 64 * 1024;

export interface Receipt {
  /** Undefined if no answer came. */
  status?: number;
  detail: string;
  /** The wait that the receiver asked for. */
  pauseMs: number;
}

/** Posts deliveries to the addresses that a rule allows. It follows no redirect, and keeps nothing of an answer's body. */
export class WebhookSender {
  readonly #sockets = new Set<Socket>();
  readonly #agent: Agent;
  readonly #timeoutMs: number;

  constructor(rule: AddressRule, timeoutMs: number) {
    this.#agent = new Agent({ connect: guardedConnector(rule, lookup, this.#sockets) });
    this.#timeoutMs = timeoutMs;
  }

  async post({ url, secret }: Hook, { id, body }: StoredDelivery): Promise<Receipt> {
    const { origin, pathname, search } = new URL(url);
    const signal = AbortSignal.timeout(this.#timeoutMs);
    const headers = {
      'content-type': 'application/json',
      'user-agent': `pageprint/${VERSION}`,
      ...signedHeaders(secret, id, body, Date.now()),
    };
    try {
      const request = this.#agent.request({ method: 'POST', origin, path: pathname + search, headers, body, signal });
      const { statusCode: status, headers: stated, body: rest } = await unlessAborted(request, [signal]);
      await rest.dump({ limit: DRAINED_BYTES }).catch(() => {});
      const header = (name: string): string[] => [stated[name] ?? []].flat();
      return { status, detail: answered(status), pauseMs: retryAfterMs({ status, header }, Date.now()) };
    } catch (error) {
      const detail = signal.aborted
        ? `timed out: no answer within ${this.#timeoutMs / 1000} s`
        : failureOf(error).message;
      return { detail, pauseMs: 0 };
    }
  }

  /** Ends the requests that are under way. */
  async close(): Promise<void> {
    const destroyed = this.#agent.destroy();
    for (const socket of this.#sockets) socket.destroy(new Error('pageprint is shutting down'));
    await destroyed;
  }
}
