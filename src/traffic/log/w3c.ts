// The W3C extended format. IIS separates its fields by spaces, and CloudFront by tabs, or writes them as JSON.
import type { FileLine } from '../lines.js';
import { orEmpty, type ParsedLine } from './request.js';
import { secondOf } from './time.js';

/** By their names in lower case. */
type Fields = ReadonlyMap<string, string>;

/** Those that are read, and in which a cut would not show. */
const FREE_TEXT = /^(?:cs-uri|cs\((?:user-agent|referer|host)\)|cs-host|x-host-header|c-ip|x-edge-request-id)/;
/** What CloudFront escapes though a browser sends it as it is, and the percent signs of the browser's own escapes. */
const CLOUDFRONT_ESCAPE = /%(?:25(?=[\da-f]{2})|27|5[BDE]|60|7[B-E])/gi;
const SCHEMES = new Map(Object.entries({ https: 'https://', 443: 'https://', http: 'http://', 80: 'http://' }));

export const isDirective = (text: string): boolean => /^#[\w-]+:/.test(text);

/** The names in a `#Fields:` directive, if the line is one. */
export const fieldNamesIn = (text: string): string[] | undefined =>
  /^#Fields:/i.test(text) ? text.toLowerCase().slice('#fields:'.length).trim().split(/\s+/) : undefined;

export function parseW3cLine({ text, flaw }: FileLine, names: string[]): ParsedLine {
  const trimmed = text.trim();
  const hasTabs = trimmed.includes('\t');
  const values = trimmed.split(hasTabs ? '\t' : / +/);
  if (values.length !== names.length)
    return { flaw: `has ${values.length} fields, and the #Fields line before it names ${names.length}` };
  // Counted now, it would be counted again once the file has grown and the line is whole.
  if (flaw === 'open' && FREE_TEXT.test(names[names.length - 1]))
    return { flaw: 'has no line break after it, so its last field may be cut' };
  const fields = new Map(names.map((name, index) => [name, orEmpty(values[index])]));
  return hasTabs ? cloudFrontRequestOf(fields) : iisRequestOf(fields);
}

export const parseCloudFrontEntry = (entry: object): ParsedLine =>
  cloudFrontRequestOf(
    new Map(
      Object.entries(entry).map(([name, value]: [string, unknown]) => [
        name.toLowerCase(),
        typeof value === 'string' || typeof value === 'number' ? orEmpty(String(value)) : '',
      ]),
    ),
  );

function iisRequestOf(fields: Fields): ParsedLine {
  // IIS logs the path decoded.
  const stem = fields.get('cs-uri-stem')?.replace(/[#?]/g, encodeURIComponent);
  const request = requestOf(fields, stem, fields.get('cs-host') ?? fields.get('cs(host)'));
  if ('second' in request) return { ...request, agent: request.agent?.replaceAll('+', ' '), plusMayBeSpace: true };
  return request;
}

function cloudFrontRequestOf(fields: Fields): ParsedLine {
  const request = requestOf(fields, fields.get('cs-uri-stem'), fields.get('x-host-header'));
  if (!('second' in request)) return request;
  return {
    ...request,
    target: request.target.replace(CLOUDFRONT_ESCAPE, decodeURIComponent),
    // Older logs have a space escaped twice.
    agent: request.agent?.replace(/%(?:25)?20/g, ' '),
    // This is the distribution's own name, whatever name the visitor asked for.
    possibleHost: fields.get('cs(host)') || undefined,
    id: fields.get('x-edge-request-id') || undefined,
  };
}

function requestOf(fields: Fields, stem: string | undefined, host: string | undefined): ParsedLine {
  const second = secondOf(fields.get('timestamp(ms)') ?? `${fields.get('date')} ${fields.get('time')}`);
  const [method, query, status] = ['cs-method', 'cs-uri-query', 'sc-status'].map((name) => fields.get(name));
  if (second === undefined) return { flaw: 'has no valid "date" and "time"' };
  if (method === undefined || stem === undefined) return { flaw: 'has no "cs-method" or no "cs-uri-stem"' };
  if (!/^(?:\d{3}|0)$/.test(status ?? '')) return { flaw: 'has no valid "sc-status"' };
  const scheme = SCHEMES.get(fields.get('cs-protocol') ?? fields.get('s-port') ?? '') ?? '';
  return {
    second,
    method,
    target: query ? `${stem}?${query}` : stem,
    status: Number(status),
    referrer: fields.get('cs(referer)') ?? '',
    agent: fields.get('cs(user-agent)'),
    address: fields.get('c-ip') ?? '',
    host: host ? scheme + host : undefined,
  };
}
