import { LRUCache } from 'lru-cache';
import { LOGIN_ADVICE } from '../../../contract/scan.js';
import { normaliseUrl, originOf } from '../../../util/url.js';
import { LONGEST_WAIT_MS } from '../../fetch/host-gate.js';
import type { PoliteTransport } from '../../fetch/polite.js';
import type { Get } from '../../fetch/replies.js';
import { FetchFailure, type FetchRequest, type Reply } from '../../fetch/transport.js';
import type { PageFetch } from '../../render/resources.js';
import { fetchRobots, robotsUrlOf } from '../../robots/fetch.js';
import { policyFor, type RobotsPolicy } from '../../robots/match.js';
import { parseRobots } from '../../robots/parse.js';
import type { ScanJob } from '../job.js';
import type { Credentials } from '../plan.js';
import { isSameSite, isSubsite } from '../scope.js';
import { IS_ACTION, isAction } from './actions.js';
import { ScanCookies, joinedCookies, type Jars } from './cookies.js';

type RequestKind = Pick<FetchRequest, 'silenceMs' | 'totalMs' | 'isOptional'> & { accept: string };

export const AS_PAGE: RequestKind = {
  accept: 'text/html,application/xhtml+xml;q=0.9,*/*;q=0.1',
  silenceMs: 30_000,
  totalMs: 90_000,
};

/** Sitemaps are large, and often built while the request waits. */
export const AS_SITEMAP: RequestKind = { accept: '*/*', silenceMs: 60_000, totalMs: 300_000 };

const AS_ROBOTS: RequestKind = { ...AS_PAGE, accept: 'text/plain,*/*;q=0.1' };

/** A page waits for these, so they get less time. */
const AS_RESOURCE = { silenceMs: 15_000, totalMs: 25_000 };
const AS_STRANGERS_ROBOTS: RequestKind = { ...AS_ROBOTS, silenceMs: 5000, totalMs: 10_000, isOptional: true };

/** RFC 9309 lets a robots.txt be used for a day. One that was unreachable is asked for again soon. */
const ROBOTS_KEPT_MS = 24 * 3600_000;
const UNREACHABLE_KEPT_MS = 60_000;
const KNOWN_ORIGINS = 200;
const MOST_FILE_HOSTS = 10;

type Headers = FetchRequest['headers'];
type Read<Result> = (reply: Reply) => Promise<Result>;

type SiteRules = { policy: RobotsPolicy; sitemaps: string[] } | { failure: FetchFailure };

/** A scan's requests: under its user agent, with its credentials for their one origin, and as robots.txt allows. */
export class Fetcher {
  readonly cookies: ScanCookies;
  readonly #job: ScanJob;
  readonly #transport: PoliteTransport;
  readonly #credentials: Credentials;
  readonly #signal: AbortSignal;
  readonly #rules = new LRUCache<string, Promise<SiteRules>>({ max: KNOWN_ORIGINS, ttl: ROBOTS_KEPT_MS });
  readonly #fileHosts = new Set<string>();

  constructor(job: ScanJob, transport: PoliteTransport, credentials: Credentials, signal: AbortSignal) {
    this.#job = job;
    this.#transport = transport;
    this.#credentials = credentials;
    this.#signal = signal;
    this.cookies = new ScanCookies(credentials && job.plan.origin, () => job.progress.phase === 'finding');
  }

  /** Makes single requests. One that robots.txt forbids is a FetchFailure. */
  getter(kind: RequestKind, conditions: Headers = {}): Get {
    const send = async <Result>(url: string, read: Read<Result>, onTrial?: Jars): Promise<Result> => {
      if (onTrial && this.isSignedInAt(url) && isAction(url, undefined)) throw new FetchFailure('lasting', IS_ACTION);
      await this.#assertAllowed(url);
      return this.#unruled(kind, onTrial ? {} : conditions, onTrial)(url, read);
    };
    return (url, read) => this.cookies.get(send, url, read);
  }

  /** Makes the requests of a page that is being rendered. One of another origin cannot borrow the credentials. */
  readonly forPage: PageFetch = async (page, { headers, signal = this.#signal, ...request }, read) => {
    const { url, method } = request;
    const isOwn = originOf(url) === originOf(page);
    if (isOwn && this.isSignedInAt(url) && !/\.(?:m?js|css)(?:\?|$)/.test(url) && isAction(url, undefined))
      throw new FetchFailure('lasting', IS_ACTION);
    await this.#assertAllowed(url, !isSubsite(url, page));
    const sent = (): Headers => (isOwn || !this.isSignedInAt(url) ? this.#headersFor(url, headers) : headers);
    return this.#send({ ...request, ...AS_RESOURCE, signal, isOptional: method === 'POST' }, sent, read);
  };

  /** The sitemaps that the robots.txt of a URL's origin names, as they are written. */
  async sitemapsNamedFor(url: string): Promise<string[]> {
    const rules = await this.#rulesFor(url);
    return 'failure' in rules ? [] : rules.sitemaps;
  }

  /** Stores the robots.txt of the site's other hosts that serve a page's files. Those of strangers are not its owner's to fix. */
  async learnRobotsOf(resources: string[], page: string): Promise<void> {
    for (const url of resources) {
      const origin = originOf(url);
      if (origin === originOf(page) || !isSubsite(url, page) || this.#fileHosts.has(origin)) continue;
      if (this.#fileHosts.size === MOST_FILE_HOSTS) return;
      this.#fileHosts.add(origin);
      await this.#robotsAt(url, false).catch((error: unknown) => {
        if (!(error instanceof FetchFailure)) throw error;
      });
    }
  }

  isSignedInAt(url: string): boolean {
    return this.#credentials !== null && originOf(url) === this.#job.plan.origin;
  }

  /** What may explain an answer of 401 or 403. */
  adviceFor(url: string, status: number): string {
    const { origin } = this.#job.plan;
    if (status !== 401 && status !== 403) return '';
    if (this.#credentials === null) return status === 401 ? LOGIN_ADVICE : '';
    return originOf(url) === origin ? ' to the credentials that were given' : `; credentials go only to ${origin}`;
  }

  #unruled({ accept, ...waits }: RequestKind, conditions: Headers, onTrial?: Jars): Get {
    return (url, read) => {
      const headers = (): Headers => ({ accept, ...this.#headersFor(url, conditions, onTrial) });
      return this.#send({ url, signal: this.#signal, ...waits }, headers, read);
    };
  }

  #headersFor(url: string, own: Headers, onTrial?: Jars): Headers {
    const credentials = this.isSignedInAt(url) ? this.#credentials : null;
    const [kept, tried] = [this.cookies.kept.headerFor(url), onTrial?.headerFor(url)];
    const cookie = joinedCookies([credentials?.cookie, kept, tried, own.cookie]);
    return { ...credentials, ...own, ...(cookie !== undefined && { cookie }) };
  }

  #send<Result>(request: Omit<FetchRequest, 'headers'>, headers: () => Headers, read: Read<Result>): Promise<Result> {
    const { userAgent } = this.#job.plan;
    const ask = {
      ...request,
      // A cookie may change while the request waits for its turn.
      get headers(): Headers {
        return { ...headers(), 'user-agent': userAgent };
      },
    };
    return this.#transport.get(ask, (reply) => {
      this.cookies.note(reply, request.url);
      return read(reply);
    });
  }

  #isExempt(url: string): boolean {
    const { ignoreRobots, origin } = this.#job.plan;
    return ignoreRobots && isSameSite(url, `${origin}/`);
  }

  async #assertAllowed(url: string, isStranger = false): Promise<void> {
    if (this.#isExempt(url)) return;
    const rules = await this.#rulesFor(url, isStranger);
    if ('failure' in rules) throw rules.failure;
    const { allowed, rule, line } = rules.policy.decide(normaliseUrl(url) ?? url);
    if (!allowed) throw new FetchFailure('blocked', `is forbidden by robots.txt, line ${line}: ${rule}`);
  }

  /** A stranger only serves files to the site's pages. Its robots.txt is obeyed, but is not the owner's to fix. */
  #rulesFor(url: string, isStranger = false): Promise<SiteRules> {
    const key = `${originOf(url)} ${isStranger}`;
    const rules = this.#rules.get(key) ?? this.#loadRules(url, isStranger, key);
    if (!this.#rules.has(key)) this.#rules.set(key, rules);
    return rules;
  }

  /** A watch has many rounds in a day, which share the reading of its last listing. */
  async #robotsAt(url: string, isStranger: boolean): Promise<Uint8Array> {
    if (isStranger) return (await fetchRobots(this.#unruled(AS_STRANGERS_ROBOTS, {}), url)).bytes;
    const { catalog, collection, isRound, progress } = this.#job;
    const origin = originOf(url);
    const mayBeKept = isRound && progress.phase !== 'finding';
    const kept = mayBeKept ? await catalog.store.read(({ sites }) => sites.robots(collection, origin)) : undefined;
    if (kept !== undefined && kept.fetchedAt > Date.now() - ROBOTS_KEPT_MS) return kept.bytes;
    const { bytes } = await fetchRobots(this.#unruled(AS_ROBOTS, {}), url);
    await this.#job.change(({ writer }) => writer.sites.putRobots(collection, origin, bytes, Date.now()));
    return bytes;
  }

  async #loadRules(url: string, isStranger: boolean, key: string): Promise<SiteRules> {
    try {
      const robots = parseRobots(await this.#robotsAt(url, isStranger));
      const policy = policyFor(robots, this.#job.plan.userAgent);
      const delay = this.#isExempt(url) ? undefined : policy.crawlDelay;
      if (delay !== undefined && delay * 1000 > LONGEST_WAIT_MS)
        throw new FetchFailure('lasting', `asks for ${delay} s between requests, which is too long to wait`, 200);
      this.#transport.setCrawlDelay(url, delay);
      if (delay) this.#job.note(`${robotsUrlOf(url)} asks for ${delay} s between requests.`);
      return { policy, sitemaps: robots.sitemaps };
    } catch (error) {
      if (!(error instanceof FetchFailure)) throw error;
      if (error.status !== undefined && !this.#isExempt(url) && !isStranger)
        this.#job.error(robotsUrlOf(url), `${error.message}, so nothing there was fetched`);
      const rules = { failure: unreachable(error) };
      this.#rules.set(key, Promise.resolve(rules), { ttl: UNREACHABLE_KEPT_MS });
      return rules;
    }
  }
}

function unreachable(failure: FetchFailure): FetchFailure {
  const { kind, status, message } = failure;
  if (kind === 'blocked') return failure;
  // Where no server answered, the cause is the site's and not the file's.
  return status === undefined
    ? new FetchFailure(kind, `${message} (on asking for robots.txt)`)
    : new FetchFailure('blocked', `is forbidden, because robots.txt ${message}`, status);
}
