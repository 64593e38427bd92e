// Caddy's log, from its JSON and console encoders. Its other loggers may write to the same file.
import { entryOf, isEntry, valueOf, type JsonEntry } from './entry.js';
import { NO_REQUEST, type ParsedLine } from './request.js';
import { secondOf } from './time.js';

/** The time, after any prefix of syslog or Docker Compose; the level, perhaps in colour; and the logger. */
const CONSOLE_LINE = /^(?:[^\t]{1,200}[:|] +)?([^\t]{10,40})\t\S{0,5}(?:DEBUG|INFO|WARN|ERROR|FATAL)\S{0,4}\t([^\t]*)/i;
const ACCESS_LOGGER = 'http.log.access';

/** Undefined for a line of another format. */
export function parseConsoleLine(text: string): ParsedLine | undefined {
  const [, time = '', logger = ''] = CONSOLE_LINE.exec(text) ?? [];
  // A time in seconds is written as 1.7672256e+09.
  const ts = Number(time) ? String(Number(time)) : time;
  if (secondOf(ts) === undefined) return undefined;
  if (!logger.startsWith(ACCESS_LOGGER)) return NO_REQUEST;
  const entry = entryOf(text.slice(text.lastIndexOf('\t') + 1));
  return entry === undefined ? { flaw: 'does not end in valid JSON' } : parseCaddyEntry({ ...entry, ts, logger });
}

export const isCaddyEntry = (entry: JsonEntry): boolean =>
  (isEntry(entry.request) && 'uri' in entry.request) || ('level' in entry && 'ts' in entry && 'msg' in entry);

export function parseCaddyEntry(entry: JsonEntry): ParsedLine {
  const { request } = entry;
  const status = valueOf(entry, ['status']) ?? '';
  // The loggers of errors and of the reverse proxy repeat a request, with its status.
  if (!isEntry(request) || valueOf(entry, ['logger'])?.startsWith(ACCESS_LOGGER) === false) return NO_REQUEST;
  const second = secondOf(valueOf(entry, ['ts']) ?? '');
  if (second === undefined) return { flaw: 'has no "ts" in one of the time formats that Caddy has a name for' };
  const [method, target, host] = ['method', 'uri', 'host'].map((key) => valueOf(request, [key]));
  if (method === undefined || target === undefined || !/^\d{1,3}$/.test(status))
    return { flaw: 'has no "status", or no "method" and "uri" in its "request"' };
  const { headers } = request;
  return {
    second,
    method,
    target,
    status: Number(status),
    referrer: isEntry(headers) ? firstOf(headers.Referer) : '',
    agent: isEntry(headers) ? firstOf(headers['User-Agent']) : undefined,
    address: valueOf(request, ['client_ip', 'remote_ip', 'remote_addr']) ?? '',
    // Without TLS the scheme is unknown, as a proxy may stand in front.
    host: host && 'tls' in request ? `https://${host}` : host || undefined,
  };
}

const firstOf = (values: unknown): string => (Array.isArray(values) && typeof values[0] === 'string' ? values[0] : '');
