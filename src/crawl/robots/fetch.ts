import { answered, followRedirects, readStart, type Get } from '../fetch/replies.js';
import { FetchFailure } from '../fetch/transport.js';
import { ROBOTS_LIMIT_BYTES } from './parse.js';

interface RobotsFile {
  /** Empty where the site has none, which allows everything. */
  bytes: Uint8Array;
  status: number | undefined;
}

export const robotsUrlOf = (url: string): string => `${new URL(url).origin}/robots.txt`;

/** A site's robots.txt. A FetchFailure means that it is unreachable, which by RFC 9309 forbids everything. */
export async function fetchRobots(get: Get, url: string): Promise<RobotsFile> {
  const file = await followRedirects(get, robotsUrlOf(url), async ({ status, body }) => {
    // Google reads 429 as a server's error, not as one of the 4xx that mean "there is none".
    if (status >= 500 || status === 429) throw new FetchFailure('lasting', answered(status), status);
    // One byte past the limit tells the parser that the last line may be cut.
    return { bytes: status < 300 ? await readStart(body, ROBOTS_LIMIT_BYTES + 1) : new Uint8Array(), status };
  }).catch((error: unknown) => {
    // A 408 is tried again, but in the end it is a 4xx like the others.
    if (error instanceof FetchFailure && error.status === 408) return { bytes: new Uint8Array(), status: 408 };
    throw error;
  });
  return file ?? { bytes: new Uint8Array(), status: undefined };
}
