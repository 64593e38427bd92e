import { parseWebUrl } from '../../util/url.js';
import { LONGEST_WAIT_MS, LongPause, hostKeyOf, type HostGates, type Ending, type Slot } from './host-gate.js';
import { Outages, type Tolerance } from './outages.js';
import { RATE_LIMIT_DELAYS_MS, RateLimit } from './rate-limit.js';
import { answered, meaningOf } from './replies.js';
import { retryAfterMs } from './retry-after.js';
import { FetchFailure, type FetchRequest, type Reply, type Transport } from './transport.js';
import { waitInWords, sleep } from './waiting.js';

interface Politeness extends Partial<Tolerance> {
  /** The most requests at one host at once. */
  concurrency: number;
  /** The wait before each further attempt. */
  retryDelaysMs?: number[];
  /** Its requests pass those that wait for the same host. */
  goesFirst?: boolean;
}

const DEFAULTS = { retryDelaysMs: [500, 2000], giveUpAfterFailures: 10, giveUpAfterMs: 30_000, goesFirst: false };
const JITTER = 0.25;

/** 52x is how a CDN says that it cannot reach the site. A 500 is often one page's fault, and so is no outage. */
const isOutage = (status: number): boolean =>
  status === 429 || (status >= 502 && status <= 504) || (status >= 520 && status <= 529);
const isRetried = (status: number): boolean => status === 408 || meaningOf(status) === 500 || isOutage(status);

/** What one scan knows of a host. */
interface Host {
  name: string;
  crawlDelayMs: number;
  outages: Outages;
  rateLimit: RateLimit;
  /** Whether its last answer was a 503 that asked for too long a pause. */
  isSaidToBeAway: boolean;
  /** Aborted with the failure that all further requests get. */
  givenUp: AbortController;
}

interface Attempt {
  host: Host;
  url: URL;
  slot: Slot;
  isFirst: boolean;
}

/** The answer asked for a longer pause than a scan waits. */
class Away extends FetchFailure {}

/** One scan's requests: each waits for its turn at the host, and is tried again after a passing failure. */
export class PoliteTransport implements Transport {
  readonly #inner: Transport;
  readonly #gates: HostGates;
  readonly #politeness: Required<Politeness>;
  readonly #hosts = new Map<string, Host>();

  constructor(inner: Transport, gates: HostGates, options: Politeness) {
    this.#inner = inner;
    this.#gates = gates;
    this.#politeness = { ...DEFAULTS, ...options };
  }

  /** For the host of this URL. */
  setCrawlDelay(url: string, seconds: number | undefined): void {
    this.#hostAt(new URL(url)).crawlDelayMs = seconds !== undefined && seconds > 0 ? seconds * 1000 : 0;
  }

  /** `read` may be called once for each attempt. It holds the host's slot, so it must not wait for another `get`. */
  async get<Result>(ask: FetchRequest, read: (reply: Reply) => Promise<Result>): Promise<Result> {
    const url = parseWebUrl(ask.url);
    if (url === undefined) return this.#inner.get(ask, read);
    const host = this.#hostAt(url);
    for (let attempts = 1; ; attempts += 1) {
      const slot = await this.#enter(host, url, ask.signal);
      ask.onTurn?.();
      try {
        return await this.#attempt({ host, url, slot, isFirst: attempts === 1 }, ask, read);
      } catch (error) {
        ask.signal.throwIfAborted();
        if (!(error instanceof FetchFailure) || error.kind !== 'passing') throw error;
        const delayMs = this.#retryDelaysMs(host, error).at(attempts - 1);
        if (delayMs === undefined || ask.isOptional || host.givenUp.signal.aborted || error instanceof Away)
          throw attempts === 1
            ? error
            : new FetchFailure('passing', `${error.message}, ${attempts} times`, error.status);
        await sleep(delayMs * (1 + JITTER * (2 * Math.random() - 1)), [ask.signal, host.givenUp.signal]);
      }
    }
  }

  #retryDelaysMs(host: Host, { status }: FetchFailure): number[] {
    const { retryDelaysMs } = this.#politeness;
    return status === 429 && host.rateLimit.isLikely ? [...retryDelaysMs, ...RATE_LIMIT_DELAYS_MS] : retryDelaysMs;
  }

  #hostAt(url: URL): Host {
    const name = hostKeyOf(url);
    const host = this.#hosts.get(name) ?? {
      ...{ name, crawlDelayMs: 0, isSaidToBeAway: false },
      ...{ outages: new Outages(this.#politeness), rateLimit: new RateLimit(), givenUp: new AbortController() },
    };
    this.#hosts.set(name, host);
    return host;
  }

  async #enter(host: Host, url: URL, signal: AbortSignal): Promise<Slot> {
    const lostBefore = host.outages.failureFor(url);
    if (lostBefore !== undefined) throw lostBefore;
    const request = {
      concurrency: this.#politeness.concurrency,
      goesFirst: this.#politeness.goesFirst,
      crawlDelayMs: (): number => host.crawlDelayMs,
      signals: [signal, host.givenUp.signal],
    };
    const slot = await this.#gates.enter(host.name, request).catch((error: unknown) => {
      if (error instanceof LongPause) host.givenUp.abort(error);
      throw error;
    });
    const lostMeanwhile = host.outages.failureFor(url);
    if (lostMeanwhile === undefined) return slot;
    slot.leave('unknown');
    throw lostMeanwhile;
  }

  async #attempt<Result>(
    { host, url, slot, isFirst }: Attempt,
    ask: FetchRequest,
    read: (reply: Reply) => Promise<Result>,
  ): Promise<Result> {
    let outcome = 'unknown' as Ending;
    let refusal: FetchFailure | undefined;
    try {
      return await this.#inner.get(ask, async (reply) => {
        const { status } = reply;
        const pauseMs = retryAfterMs(reply, Date.now());
        this.#notePause(host, slot, status, pauseMs);
        outcome = isOutage(status) ? 'outage' : status >= 500 || isRetried(status) ? 'error' : 'good';
        if (status === 429) host.rateLimit.refused(url.href);
        if (outcome === 'good') host.rateLimit.served(url.href);
        // One page that always answers 429 must not slow the scan down again at each attempt.
        if (status === 429 && pauseMs === 0 && (isFirst || host.rateLimit.isUsedUp)) outcome = 'throttled';
        if (!isRetried(status)) return read(reply);
        refusal = failureFor(status, pauseMs);
        throw refusal;
      });
    } catch (error) {
      if (error instanceof FetchFailure && error.kind === 'passing' && !ask.signal.aborted) {
        if (error !== refusal) outcome = 'outage';
        const lost = outcome === 'error' ? undefined : host.outages.count(url, error);
        if (lost !== undefined) host.givenUp.abort(lost);
      }
      throw error;
    } finally {
      if (outcome === 'good' || outcome === 'error') host.outages.end();
      slot.leave(outcome);
    }
  }

  /** A single page may be down for maintenance, so a long pause after a 503 is the host's only if the next says so too. */
  #notePause(host: Host, slot: Slot, status: number, pauseMs: number): void {
    const isLong = pauseMs > LONGEST_WAIT_MS;
    const isOnePage = isLong && status === 503 && !host.isSaidToBeAway;
    host.isSaidToBeAway = isLong;
    slot.answered(isOnePage ? 0 : pauseMs);
    if (isLong && !isOnePage) host.givenUp.abort(new LongPause(pauseMs));
  }
}

function failureFor(status: number, pauseMs: number): FetchFailure {
  return pauseMs > LONGEST_WAIT_MS
    ? new Away(
        'passing',
        `${answered(status)} and asked for a pause of ${waitInWords(pauseMs)} with Retry-After`,
        status,
      )
    : new FetchFailure('passing', answered(status), status);
}
