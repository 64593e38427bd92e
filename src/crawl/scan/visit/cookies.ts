// A scan keeps the cookies that let it in. It keeps no others: one link to `?lang=de` would turn every later page German.
import { LRUCache } from 'lru-cache';
import { Cookie, CookieJar } from 'tough-cookie';
import { originOf } from '../../../util/url.js';
import { MOST_REDIRECTS, locationOf } from '../../fetch/replies.js';
import { FetchFailure, type Reply } from '../../fetch/transport.js';

const KNOWN_REDIRECTS = 1000;
const MOST_SENT = 100;

interface SetCookie {
  url: string;
  cookie: Cookie;
}

interface Hop {
  to: string | undefined;
  cookies: SetCookie[];
}

/** Makes one request, with the cookies of `onTrial` too. */
type Send = <Result>(url: string, read: (reply: Reply) => Promise<Result>, onTrial?: Jars) => Promise<Result>;

const cookiesSetBy = (reply: Reply, url: string): SetCookie[] =>
  reply.header('set-cookie').flatMap((line) => {
    const cookie = Cookie.parse(line, { loose: true });
    return cookie === undefined ? [] : { url, cookie };
  });

/** A jar would send a session's cookie to other ports and hosts, so the origin with credentials has one to itself. */
export class Jars {
  readonly #jars = new Map<boolean, CookieJar>();
  readonly #signedInAt: string | null;

  constructor(signedInAt: string | null) {
    this.#signedInAt = signedInAt;
  }

  add(cookies: SetCookie[]): void {
    for (const { url, cookie } of cookies) {
      const isOwn = originOf(url) === this.#signedInAt;
      const jar = this.#jars.get(isOwn) ?? new CookieJar(undefined, { looseMode: true });
      this.#jars.set(isOwn, jar);
      jar.setCookieSync(cookie, url, { ignoreError: true });
    }
  }

  headerFor(url: string): string | undefined {
    return this.#jars.get(originOf(url) === this.#signedInAt)?.getCookieStringSync(url);
  }
}

/** Several `Cookie` headers as one. A later header's value replaces an earlier one's. */
export function joinedCookies(headers: (string | undefined)[]): string | undefined {
  const given = headers.flatMap((header) => header || []);
  if (given.length < 2) return given.at(0);
  const pairs = given.flatMap((header) => header.split(/;\s*/).filter(Boolean));
  return [...new Map(pairs.map((pair) => [pair.split('=', 1)[0], pair])).values()].slice(-MOST_SENT).join('; ');
}

export class ScanCookies {
  readonly kept: Jars;
  /** How often a redirect's cookies have proved to be needed. Redirects that came before may no longer hold. */
  admissions = 0;
  readonly #signedInAt: string | null;
  readonly #isAtStart: () => boolean;
  readonly #redirecting = new LRUCache<string, true>({ max: KNOWN_REDIRECTS });
  readonly #triedNames = new LRUCache<string, true>({ max: KNOWN_REDIRECTS });

  /** All the cookies of the start page and the sitemaps are kept. */
  constructor(signedInAt: string | null, isAtStart: () => boolean) {
    this.kept = new Jars(signedInAt);
    this.#signedInAt = signedInAt;
    this.#isAtStart = isAtStart;
  }

  /** Call it with every answer. A site may renew the session that the scan was given. */
  note(reply: Reply, url: string): void {
    const [isAtStart, isSignedIn] = [this.#isAtStart(), originOf(url) === this.#signedInAt];
    if (isAtStart || isSignedIn)
      this.kept.add(cookiesSetBy(reply, url).filter(({ cookie }) => isAtStart || cookie.httpOnly));
  }

  /** A redirect that sets cookies is first followed on trial, and they are kept if they open a URL that was closed. */
  async get<Result>(send: Send, url: string, read: (reply: Reply) => Promise<Result>): Promise<Result> {
    const first = await send(url, async (reply) => {
      const hop = this.#hopOf(reply, url);
      return this.#isWorthTrying(hop) ? { hop } : { result: await read(reply) };
    });
    if (first.hop === undefined) return first.result;
    await this.#try(send, first.hop).catch((error: unknown) => {
      if (!(error instanceof FetchFailure)) throw error;
    });
    return send(url, read);
  }

  #hopOf(reply: Reply, url: string): Hop {
    const to = locationOf(reply, url);
    if (to !== undefined) this.#redirecting.set(url, true);
    return { to, cookies: to === undefined ? [] : cookiesSetBy(reply, url) };
  }

  /** A load balancer sets its cookie with every answer, so a name is tried again only where a loop closes. */
  #isWorthTrying({ to, cookies }: Hop): boolean {
    if (to === undefined || cookies.length === 0 || this.#isAtStart()) return false;
    const untried = cookies.filter(({ cookie }) => !this.#triedNames.has(cookie.key));
    for (const { cookie } of untried) this.#triedNames.set(cookie.key, true);
    return untried.length > 0 || this.#redirecting.has(to);
  }

  async #try(send: Send, first: Hop): Promise<void> {
    const [onTrial, set] = [new Jars(this.#signedInAt), [] as SetCookie[]];
    for (let [hop, hops] = [first, 0]; hop.to !== undefined && hops < MOST_REDIRECTS; hops += 1) {
      const url = hop.to;
      onTrial.add(hop.cookies);
      set.push(...hop.cookies);
      hop = await send(url, async (reply) => this.#hopOf(reply, url), onTrial);
      if (hop.to !== undefined || !this.#redirecting.has(url)) continue;
      this.kept.add(set);
      this.admissions += 1;
    }
  }
}
