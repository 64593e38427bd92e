import { readBounded } from '../../contract/limits.js';
import { Problem, parse } from '../../contract/problem.js';
import type { RenderMode } from '../../contract/render.js';
import { ScanRequest, headersFrom, type ScanInput } from '../../contract/scan.js';
import type { WatchInput } from '../../contract/watch.js';
import { credentialsOf } from '../../crawl/scan/plan.js';
import { decode } from '../../formats/encoding.js';
import { chunksOf } from '../read-page.js';
import type { ScanTarget } from './target.js';

export interface RequestOptions {
  include?: string[];
  exclude?: string[];
  maxPages?: number;
  confirmRemovals?: boolean;
  concurrency?: number;
  followLinks?: boolean;
  userAgent?: string;
  header?: string[];
  basicAuth?: string;
  cookies?: string;
  render?: RenderMode;
  ignoreRobots?: boolean;
}

/** Commander would quote a value that it refuses, so the flags that hold secrets are checked here. */
function loginFrom(text: string): { username: string; password: string } {
  const colon = text.indexOf(':');
  if (colon < 0) throw new Problem('invalid_request', '--basic-auth: must be written as "user:password".');
  return { username: text.slice(0, colon), password: text.slice(colon + 1) };
}

/** What a scan and a watch have in common. */
export function crawlInputOf(options: RequestOptions): Omit<WatchInput, 'url'> {
  const { include, exclude, concurrency, followLinks, userAgent, header = [], basicAuth, ignoreRobots } = options;
  return {
    ...{ include, exclude, concurrency, followLinks, userAgent, ignoreRobots, render: options.render },
    headers: headersFrom(header.flatMap((lines) => lines.split(/\r?\n/)).filter(Boolean), '--header'),
    basicAuth: basicAuth === undefined ? undefined : loginFrom(basicAuth),
  };
}

/** The file is read here, so that the cookies of other sites never reach a service. */
export async function withCookies<Input extends Pick<ScanInput, 'url' | 'headers'>>(
  input: Input,
  { cookies: path }: RequestOptions,
): Promise<Input> {
  if (path === undefined) return input;
  const cookies = decode(await readBounded(chunksOf(path), '--cookies'));
  return { ...input, headers: { ...input.headers, cookie: credentialsOf({ ...input, cookies })?.cookie } };
}

export function requestOf({ request, folder }: ScanTarget, options: RequestOptions): Promise<ScanRequest> {
  const { headers, basicAuth = request.basicAuth, followLinks, ...others } = crawlInputOf(options);
  const input = {
    ...{
      ...others,
      maxPages: options.maxPages,
      confirmRemovals: options.confirmRemovals,
      ...request,
      headers,
      basicAuth,
    },
    // Every page of a folder is already listed.
    followLinks: followLinks === true && folder === undefined,
  };
  return withCookies(parse(ScanRequest, input, 'scan'), options);
}
