import { Problem } from '../contract/problem.js';
import { AddressRule } from '../crawl/fetch/addresses.js';
import { Network } from '../crawl/fetch/network.js';
import { answered, type Get } from '../crawl/fetch/replies.js';
import { FetchFailure } from '../crawl/fetch/transport.js';
import { fetchRobots, robotsUrlOf } from '../crawl/robots/fetch.js';
import { credentialsOf } from '../crawl/scan/plan.js';
import { loginOf, typedUrl } from '../util/typed-url.js';

const WAIT_MS = 30_000;

/** A URL with the robots.txt that governs it. */
export interface SiteRobots {
  url: string;
  bytes: Uint8Array;
  /** Why the site forbids everything, whatever the file may say. */
  refusal?: string;
  /** Why the site counts as having no robots.txt. */
  absence?: string;
}

export async function robotsOfSites(
  addresses: string[],
  userAgent: string,
  allowHost: string[],
): Promise<SiteRobots[]> {
  const urls = addresses.map((address) => {
    const url = typedUrl(address);
    if (url !== undefined) return url;
    throw new Problem('invalid_request', `${address} is no http or https address. To try a file, name it with --file.`);
  });
  const network = new Network(new AddressRule([...allowHost, ...urls.map(({ hostname }) => hostname)]));
  const get: Get = (url, read) => {
    const login = urls
      .filter(({ origin }) => url.startsWith(`${origin}/`))
      .map(loginOf)
      .find(Boolean);
    const headers = { 'user-agent': userAgent, ...credentialsOf({ basicAuth: login }) };
    return network.get(
      { url, headers, signal: new AbortController().signal, silenceMs: WAIT_MS, totalMs: WAIT_MS },
      read,
    );
  };
  try {
    const files = new Map<string, Omit<SiteRobots, 'url'>>();
    const found: SiteRobots[] = [];
    for (const { origin, pathname, search } of urls) {
      const file = files.get(origin) ?? (await robotsOf(get, origin));
      files.set(origin, file);
      found.push({ url: origin + pathname + search, ...file });
    }
    return found;
  } finally {
    await network.close();
  }
}

async function robotsOf(get: Get, origin: string): Promise<Omit<SiteRobots, 'url'>> {
  try {
    const { bytes, status } = await fetchRobots(get, origin);
    if (status !== undefined && status < 300) return { bytes };
    return {
      bytes,
      absence: `robots.txt ${status ? answered(status) : 'redirects for ever'}, which allows everything`,
    };
  } catch (error) {
    if (!(error instanceof FetchFailure)) throw error;
    if (error.status === undefined) throw new Error(`${robotsUrlOf(origin)}: ${error.message}`, { cause: error });
    return { bytes: new Uint8Array(), refusal: `robots.txt ${error.message}, which forbids everything` };
  }
}
