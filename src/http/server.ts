import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import type { Logger } from 'pino';
import { hasKeys } from '../auth/keys.js';
import type { Catalog } from '../catalog/catalog.js';
import { Problem } from '../contract/problem.js';
import type { Scanner } from '../crawl/scan/scanner.js';
import type { Watcher } from '../crawl/watch/watcher.js';
import { webPage } from '../ui/app.js';
import { Admission } from './admission.js';
import { PROBLEM_TYPE, createApp } from './app.js';
import { KeyAuthenticator } from './authentication.js';
import { isLoopback, localOnly } from './guards.js';
import { Metrics } from './metrics.js';
import { requestLog } from './request-log.js';

/** Within the ten seconds that Docker waits before it kills. */
const STOP_GRACE_MS = 8000;

/** A connection on which nothing has moved for this long is dropped. */
const SILENCE_MS = 10 * 60_000;

/** Longer than the minute for which proxies keep an idle connection, so that they never send on a closing one. */
const KEEP_ALIVE_MS = 75_000;

/** Room for every field of a page at its longest, percent-encoded in the address. */
const LONGEST_HEAD = 256 * 1024;

interface ServerOptions {
  host: string;
  port: number;
  /** Keys that may do everything, beside the stored ones. */
  keys: string[];
  publicUrl?: URL;
  log: Logger;
  scanner: Scanner;
  watcher: Watcher;
  admission?: Admission;
}

interface RunningServer {
  url: string;
  /** Takes no new request, and lets those under way finish. */
  stop(): Promise<void>;
}

export function assertSafeToListen(host: string, needsKey: boolean): void {
  if (isLoopback(host) || needsKey) return;
  throw new Problem(
    'invalid_request',
    `Others can reach "${host}", so an API key is needed: set PAGEPRINT_API_KEY, make one with "pageprint keys create", or listen on 127.0.0.1.`,
  );
}

export async function startServer(catalog: Catalog, options: ServerOptions): Promise<RunningServer> {
  const { host, port, keys, publicUrl, log, scanner, watcher, admission = new Admission() } = options;
  assertSafeToListen(host, keys.length > 0 || (await hasKeys(catalog)));
  const authenticator = new KeyAuthenticator(catalog, keys);
  const metrics = new Metrics(catalog, admission);
  const app = createApp(catalog, {
    identify: (c) => authenticator.byHeader(c),
    scanner,
    watcher,
    admission,
    metrics,
    middleware: [requestLog(log), metrics.middleware, ...(isLoopback(host) ? [localOnly(publicUrl)] : [])],
  });
  app.route('/', webPage({ authenticator, publicUrl, fetch: (request, caller) => app.fetch(request, { caller }) }));
  const listener = getRequestListener(app.fetch, { errorHandler: unreadableRequest });
  // A batch may take longer to send than Node's five minutes for a whole request.
  const server = createServer(
    { requestTimeout: 0, headersTimeout: 60_000, keepAliveTimeout: KEEP_ALIVE_MS, maxHeaderSize: LONGEST_HEAD },
    (request, response) => void listener(request, response),
  );
  server.setTimeout(SILENCE_MS);
  await once(server.listen(port, host), 'listening');
  const bound = server.address() as AddressInfo;
  return {
    url: `http://${bound.family === 'IPv6' ? `[${bound.address}]` : bound.address}:${bound.port}`,
    stop: () => stop(server),
  };
}

function unreadableRequest(): Response {
  const document = new Problem('malformed_request', 'The Host header or the address is not valid.').toDocument();
  return new Response(JSON.stringify(document), { status: document.status, headers: PROBLEM_TYPE });
}

async function stop(server: Server): Promise<void> {
  // A kept-alive connection becomes idle only once its answer is out.
  const sweep = setInterval(() => server.closeIdleConnections(), 50);
  const deadline = setTimeout(() => server.closeAllConnections(), STOP_GRACE_MS);
  await once(server.close(), 'close');
  clearInterval(sweep);
  clearTimeout(deadline);
}
