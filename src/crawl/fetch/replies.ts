import { STATUS_CODES } from 'node:http';
import { FetchFailure, type Reply } from './transport.js';

/** As many as Googlebot follows. */
export const MOST_REDIRECTS = 10;

export const ENDLESS_REDIRECTS = `redirects in a loop, or more than ${MOST_REDIRECTS} times`;

export const TOO_LONG_FOR_A_PAGE = 'leads to an address of over 2,048 characters';

/** What RFC 9110 asks a client to take. The signed address of a sitemap in object storage can be longer than a page's. */
const LONGEST_LOCATION = 8000;
const REDIRECT_STATUSES = [301, 302, 303, 307, 308];

export type Get = <Result>(url: string, read: (reply: Reply) => Promise<Result>) => Promise<Result>;

export const answered = (status: number): string => `answered ${status} ${STATUS_CODES[status] ?? ''}`.trim();

/** By RFC 9110, an unknown status means what the first of its class does, and one past 599 is a server's error. */
export const meaningOf = (status: number): number =>
  status in STATUS_CODES ? status : Math.min(status - (status % 100), 500);

/** Whether the body is the whole of what was asked for. */
export const isServed = (status: number): boolean => [200, 203].includes(meaningOf(status));

export const isPermanent = ({ status }: Pick<Reply, 'status'>): boolean => status === 301 || status === 308;

/** Where a redirect leads, spelled as the server spelled it; undefined for any other answer. */
export function locationOf(reply: Reply, url: string): string | undefined {
  if (!REDIRECT_STATUSES.includes(reply.status)) return undefined;
  const location = reply.header('location').at(0) ?? '';
  let target: URL;
  try {
    if (location === '' || location.length > LONGEST_LOCATION) throw new TypeError('no address');
    target = new URL(location, url);
  } catch {
    throw new FetchFailure('lasting', `${answered(reply.status)} without a valid address to go to`, reply.status);
  }
  if (target.protocol !== 'http:' && target.protocol !== 'https:')
    throw new FetchFailure('blocked', `leads to a ${target.protocol} address; only http and https are fetched`);
  return target.origin + target.pathname + target.search;
}

/** Reads the answer at the end of a URL's redirects; undefined if they have no end. `isLasting` says that all were permanent. */
export async function followRedirects<Result>(
  get: Get,
  start: string,
  read: (reply: Reply, url: string, isLasting: boolean) => Promise<Result>,
): Promise<Result | undefined> {
  let url = start;
  let isLasting = true;
  for (let hops = 0; hops <= MOST_REDIRECTS; hops += 1) {
    const step = await get(url, async (reply) => {
      const next = locationOf(reply, url);
      if (next !== undefined) isLasting &&= isPermanent(reply);
      return next === undefined ? { result: await read(reply, url, isLasting) } : { next };
    });
    if (step.next === undefined) return step.result;
    url = step.next;
  }
  return undefined;
}

/** At most `limit` bytes of a body. The rest is never unpacked. */
export async function readStart(body: AsyncIterable<Uint8Array>, limit: number): Promise<Uint8Array> {
  const parts: Uint8Array[] = [];
  let bytes = 0;
  for await (const part of body) {
    parts.push(part);
    bytes += part.length;
    if (bytes >= limit) break;
  }
  return Buffer.concat(parts, Math.min(bytes, limit));
}
