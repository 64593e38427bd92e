import { Problem, parse } from '../../contract/problem.js';
import { ScanRequest } from '../../contract/scan.js';
import type { WatchInput } from '../../contract/watch.js';
import type { Target } from './target.js';

export interface RequestOptions {
  include?: string[];
  exclude?: string[];
  maxPages?: number;
  concurrency?: number;
  followLinks?: boolean;
  userAgent?: string;
  header?: string[];
  basicAuth?: string;
  ignoreRobots?: boolean;
}

/** Commander would quote a value that it refuses, so the flags that hold secrets are checked here. */
function splitAtColon(text: string, flag: string, form: string): [string, string] {
  const colon = text.indexOf(':');
  if (colon < 0) throw new Problem('invalid_request', `${flag}: must be written as "${form}".`);
  return [text.slice(0, colon), text.slice(colon + 1)];
}

/** What a scan and a watch have in common. */
export function crawlInputOf(options: RequestOptions): Omit<WatchInput, 'url'> {
  const { include, exclude, concurrency, followLinks, userAgent, header = [], ignoreRobots } = options;
  const headers = new Map<string, string>();
  for (const line of header.flatMap((lines) => lines.split(/\r?\n/)).filter(Boolean)) {
    const [name, value] = splitAtColon(line, '--header', 'Name: value').map((part) => part.trim());
    const earlier = headers.get(name.toLowerCase());
    const separator = name.toLowerCase() === 'cookie' ? '; ' : ', ';
    headers.set(name.toLowerCase(), earlier === undefined ? value : earlier + separator + value);
  }
  const login =
    options.basicAuth === undefined ? undefined : splitAtColon(options.basicAuth, '--basic-auth', 'user:password');
  return {
    ...{ include, exclude, concurrency, followLinks, userAgent, ignoreRobots },
    headers: Object.fromEntries(headers),
    basicAuth: login && { username: login[0], password: login[1] },
  };
}

export function requestOf({ request, folder }: Target, options: RequestOptions): ScanRequest {
  const { headers, basicAuth = request.basicAuth, followLinks, ...others } = crawlInputOf(options);
  const input = {
    ...{ ...others, maxPages: options.maxPages, ...request, headers, basicAuth },
    // Every page of a folder is already listed.
    followLinks: followLinks === true && folder === undefined,
  };
  return parse(ScanRequest, input, 'scan');
}
