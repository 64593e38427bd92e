import { isUtf8 } from 'node:buffer';
import { lookup } from 'node:dns';
import type { LookupFunction, Socket } from 'node:net';
import { Agent, type Dispatcher } from 'undici';
import { parseWebUrl } from '../../util/url.js';
import type { AddressRule } from './addresses.js';
import { guardedConnector } from './connector.js';
import { failureOf } from './failures.js';
import { RequestTimeouts } from './timeouts.js';
import { FetchFailure, type FetchRequest, type Reply, type Transport } from './transport.js';
import { ACCEPTED_CODINGS, unpack } from './unpack.js';
import { onAbort, unlessAborted } from './waiting.js';

const LARGEST_HEAD = 128 * 1024;

/** Up to here, reading the rest of an unwanted body costs less than a new connection. */
const DRAINED_BYTES = 64 * 1024;
const DRAIN_MS = 250;

/** Fetches over HTTP/1.1 with keep-alive, from the addresses that a rule allows. */
export class Network implements Transport {
  readonly #sockets = new Set<Socket>();
  readonly #agent: Agent;

  /** `lookup` stands in for `dns.lookup`. */
  constructor(rule: AddressRule, options: { lookup?: LookupFunction } = {}) {
    this.#agent = new Agent({
      connect: guardedConnector(rule, options.lookup ?? lookup, this.#sockets),
      maxHeaderSize: LARGEST_HEAD,
      // Each request keeps its own time.
      headersTimeout: 0,
      bodyTimeout: 0,
    });
  }

  async get<Result>(ask: FetchRequest, read: (reply: Reply) => Promise<Result>): Promise<Result> {
    ask.signal.throwIfAborted();
    const url = parseWebUrl(ask.url);
    if (url === undefined) throw new FetchFailure('blocked', 'only http and https URLs are fetched');
    const request = new AbortController();
    const stopWatching = onAbort([ask.signal], (reason) => request.abort(reason));
    const timeouts = new RequestTimeouts(ask, request);
    try {
      const response = await timeouts.wait(this.#send(url, ask, request.signal));
      const { statusCode: status, headers, body } = response;
      // An error may come before anyone reads.
      body.on('error', () => {});
      const packed = received(response);
      const header = (name: string): string[] => (Object.hasOwn(headers, name) ? [headers[name] ?? []].flat() : []);
      const unpacked = unpack(keptOpen(packed), header('content-encoding'), request.signal);
      try {
        return await read({
          status,
          header: (name) => header(name).map(name === 'location' ? asAddress : asText),
          headerNames: Object.keys(headers),
          body: timed(unpacked, timeouts, status),
        });
      } finally {
        unpacked.return(undefined).catch(() => {});
        await drain(packed, request);
      }
    } finally {
      stopWatching();
    }
  }

  /** Ends every connection, also those in use or still being opened. */
  async close(): Promise<void> {
    const destroyed = this.#agent.destroy();
    for (const socket of this.#sockets) socket.destroy(new FetchFailure('passing', 'pageprint is shutting down'));
    await destroyed;
  }

  async #send(url: URL, ask: FetchRequest, signal: AbortSignal): Promise<Dispatcher.ResponseData> {
    const headers: Record<string, string> = { 'accept-encoding': ACCEPTED_CODINGS };
    for (const [name, value] of Object.entries(ask.headers)) headers[name] = Buffer.from(value).toString('latin1');
    try {
      return await this.#agent.request({
        method: ask.method ?? 'GET',
        body: ask.body,
        origin: url.origin,
        path: url.pathname + url.search,
        headers,
        signal,
      });
    } catch (error) {
      throw failureOf(error);
    }
  }
}

/** undici reads a header's bytes as Latin-1. Those that are valid UTF-8 are nearly always meant as that. */
function asText(value: string): string {
  const bytes = Buffer.from(value, 'latin1');
  return isUtf8(bytes) ? bytes.toString() : value;
}

/** An address in a legacy encoding keeps its bytes. As text, they would be sent back in UTF-8. */
function asAddress(value: string): string {
  if (isUtf8(Buffer.from(value, 'latin1'))) return asText(value);
  return value.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
}

/** Every byte that arrived, and then a failure if some are missing. */
async function* received({ statusCode: status, headers, body }: Dispatcher.ResponseData): AsyncGenerator<Uint8Array> {
  let bytes = 0;
  try {
    for await (const part of body as AsyncIterable<Uint8Array>) {
      bytes += part.length;
      yield part;
    }
  } catch {
    // Without a size, Node 26 gives only the first chunk.
    const buffered = (body.read(body.readableLength) as Buffer | null) ?? Buffer.alloc(0);
    if (buffered.length > 0) yield buffered;
    // undici fails a whole body if the server hangs up while its reader is busy, and a 304 that states a length.
    const isWhole = status === 204 || status === 304 || bytes + buffered.length === Number(headers['content-length']);
    if (!isWhole) throw new FetchFailure('passing', 'the answer broke off before its end', status);
  }
}

/** A reader who stops early leaves the iterator open, so that it can still be drained. */
const keptOpen = (parts: AsyncIterator<Uint8Array>): AsyncIterable<Uint8Array> => ({
  [Symbol.asyncIterator]: () => ({ next: () => parts.next() }),
});

async function* timed(
  parts: AsyncIterator<Uint8Array>,
  timeouts: RequestTimeouts,
  status: number,
): AsyncGenerator<Uint8Array> {
  for (;;) {
    const part = await timeouts.wait(parts.next(), status);
    if (part.done) return;
    yield part.value;
  }
}

/** Reads a short rest of a body, which frees its connection. A longer one is aborted, which closes it. */
async function drain(packed: AsyncIterator<Uint8Array>, request: AbortController): Promise<void> {
  const timer = setTimeout(() => request.abort(), DRAIN_MS);
  try {
    for (let bytes = 0; bytes <= DRAINED_BYTES;) {
      const part = await unlessAborted(packed.next(), [request.signal]);
      if (part.done) return;
      bytes += part.value.length;
    }
    request.abort();
  } catch {
    // No one wanted the rest.
  } finally {
    clearTimeout(timer);
  }
}
