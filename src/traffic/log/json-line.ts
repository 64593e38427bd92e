import { isCaddyEntry, parseCaddyEntry } from './caddy.js';
import { entryOf, valueOf, type JsonEntry } from './entry.js';
import { splitRequest, type ParsedLine } from './request.js';
import { secondOf } from './time.js';
import { parseCloudFrontEntry } from './w3c.js';

/** nginx's variables, and then what people commonly call them. */
const KEYS = {
  time: ['time_iso8601', 'time_local', 'msec', 'time', 'timestamp', '@timestamp', 'ts'],
  method: ['request_method', 'method', 'verb'],
  // $uri is the path after internal redirects, such as /index.php, so it comes last.
  target: ['request_uri', 'request', 'url', 'uri', 'path'],
  query: ['args', 'query_string', 'query'],
  status: ['status', 'status_code', 'response_status', 'response'],
  referrer: ['http_referer', 'http_referrer', 'referer', 'referrer'],
  agent: ['http_user_agent', 'user_agent', 'user-agent', 'useragent', 'userAgent', 'agent', 'ua'],
  address: ['remote_addr', 'remote_ip', 'remoteIP', 'client_ip', 'clientip', 'ip'],
  host: ['http_host', 'host', 'vhost', 'server_name'],
  scheme: ['scheme'],
};

/** `parseWrapped` reads a line that this one only carries. */
export function parseJsonLine(text: string, parseWrapped: (line: string) => ParsedLine): ParsedLine {
  const entry = entryOf(text);
  if (entry === undefined) return { flaw: 'is not valid JSON' };
  // Docker wraps each line that a container prints.
  if (typeof entry.log === 'string' && 'stream' in entry) return parseWrapped(entry.log.trimEnd());
  if ('cs-uri-stem' in entry) return parseCloudFrontEntry(entry);
  const parsed = parseFlatEntry(entry);
  return 'flaw' in parsed && isCaddyEntry(entry) ? parseCaddyEntry(entry) : parsed;
}

function parseFlatEntry(entry: JsonEntry): ParsedLine {
  // Apache's %t brings its brackets.
  const second = secondOf((valueOf(entry, KEYS.time) ?? '').replace(/^\[(.*)\]$/, '$1'));
  if (second === undefined) return { flaw: 'has no valid "time_local", "time_iso8601" or "msec"' };
  const status = valueOf(entry, KEYS.status) ?? '';
  if (!/^\d{1,3}$/.test(status)) return { flaw: 'has no valid "status"' };
  const request = requestOf(entry);
  if (request === undefined) return { flaw: 'has neither "request", nor "request_method" and "request_uri"' };
  return {
    second,
    method: request.method,
    target: request.target,
    status: Number(status),
    referrer: valueOf(entry, KEYS.referrer) ?? '',
    agent: valueOf(entry, KEYS.agent),
    address: valueOf(entry, KEYS.address) ?? '',
    host: hostOf(entry),
  };
}

function requestOf(entry: JsonEntry): { method: string; target: string } | undefined {
  const line = valueOf(entry, ['request']);
  const whole = splitRequest(line ?? '');
  if (whole.method !== '') return whole;
  const [method, target, query] = [KEYS.method, KEYS.target, KEYS.query].map((keys) => valueOf(entry, keys));
  if (method === undefined || target === undefined)
    return line === undefined || line.startsWith('/') ? undefined : whole;
  return { method, target: query && !target.includes('?') ? `${target}?${query.replace(/^\?/, '')}` : target };
}

function hostOf(entry: JsonEntry): string | undefined {
  const [host, scheme] = [valueOf(entry, KEYS.host), valueOf(entry, KEYS.scheme)];
  // "_" is the usual name of a server for any host.
  if (!host || host === '_') return undefined;
  return scheme ? `${scheme}://${host}` : host;
}
