// The proxy that the environment names, with the meaning that curl gives those variables.
import { request as httpRequest } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { isIP, type Socket } from 'node:net';
import { unescape } from 'node:querystring';
import ipaddr from 'ipaddr.js';
import { parseWebUrl } from '../../util/url.js';
import { failureOf } from './failures.js';
import { answered } from './replies.js';
import { FetchFailure } from './transport.js';

export interface Destination {
  /** With its colon. */
  protocol: string;
  /** A name, or an address without brackets. */
  host: string;
  port: number;
}

const ADVICE = '; if it takes only names, give the host to --allow-host, and to go round it, to NO_PROXY';

const variable = (name: string): string => (process.env[name.toLowerCase()] || process.env[name] || '').trim();

export const authorityOf = ({ host, port }: Omit<Destination, 'protocol'>): string =>
  `${isIP(host) === 6 ? `[${host}]` : host}:${port}`;

function exempts(entry: string, destination: Destination): boolean {
  const { host } = destination;
  if (ipaddr.isValidCIDR(entry) && isIP(host) !== 0) {
    const [address, range] = [ipaddr.parse(host), ipaddr.parseCIDR(entry)];
    return address.kind() === range[0].kind() && address.match(range);
  }
  const ending = `.${entry.replace(/^\*?\./, '')}`;
  return entry === '*' || [host, authorityOf(destination)].some((name) => `.${name}`.endsWith(ending));
}

/** Undefined if the destination is reached directly. */
export function proxyFor(destination: Destination): URL | undefined {
  const name = destination.protocol === 'https:' ? 'HTTPS_PROXY' : 'HTTP_PROXY';
  const [value, exemptions] = [variable(name), variable('NO_PROXY').toLowerCase()];
  if (value === '' || exemptions.split(/[\s,]+/).some((entry) => exempts(entry, destination))) return undefined;
  const proxy = parseWebUrl(value.includes('://') ? value : `http://${value}`);
  // The value is not repeated, as it may hold a password.
  if (proxy === undefined) throw new FetchFailure('lasting', `${name} is no http or https address`);
  return proxy;
}

/** A connection through the proxy to `authority`. `opened` is given the socket before it connects. */
export function tunnel(
  proxy: URL,
  authority: string,
  timeoutMs: number,
  opened: (socket: Socket) => void,
): Promise<Socket> {
  const { protocol, hostname, username, password, origin } = proxy;
  const login = Buffer.from(unescape(`${username}:${password}`)).toString('base64');
  return new Promise((resolve, reject) => {
    const asking = (protocol === 'https:' ? httpsRequest : httpRequest)(origin, {
      ...{ method: 'CONNECT', path: authority, agent: false, signal: AbortSignal.timeout(timeoutMs) },
      // Node would take the name for the proxy's certificate from the Host header.
      servername: isIP(hostname.replace(/^\[|\]$/g, '')) === 0 ? hostname : '',
      headers: { host: authority, ...(username !== '' && { 'proxy-authorization': `Basic ${login}` }) },
    });
    asking.on('socket', opened);
    asking.on('error', (error) => {
      const { kind, message } = failureOf(
        error.name === 'AbortError' ? Object.assign(error, { code: 'ETIMEDOUT' }) : error,
      );
      reject(new FetchFailure(kind, `the proxy ${origin} failed: ${message}`));
    });
    asking.on('connect', ({ statusCode: status = 0 }, socket) => {
      if (status >= 200 && status < 300) return resolve(socket);
      socket.destroy();
      const detail = `the proxy ${origin} ${answered(status)} to a connection to ${authority}${status === 403 ? ADVICE : ''}`;
      reject(new FetchFailure(status >= 500 ? 'passing' : 'lasting', detail));
    });
    asking.end();
  });
}
