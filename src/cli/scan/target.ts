// What the user named: an address, a file that lists pages, or a folder that holds them.
import { stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { Problem } from '../../contract/problem.js';
import { MOST_LISTED_URLS, type ScanError, type ScanInput } from '../../contract/scan.js';
import type { ServedFolder } from '../../crawl/fetch/folder.js';
import { NotASitemap, readSitemap } from '../../crawl/sitemap/read.js';
import { loginOf, typedUrl } from '../../util/typed-url.js';
import { normaliseUrl } from '../../util/url.js';
import { findInputs } from '../inputs.js';
import { STANDARD_INPUT, chunksOf, inputNameOf } from '../read-page.js';
import { withCleanUrls } from './clean-urls.js';

const HTML_EXTENSIONS = ['html', 'htm', 'xhtml'];

export interface ScanTarget {
  request: Pick<ScanInput, 'url' | 'urls' | 'sitemaps' | 'name' | 'origin' | 'basicAuth' | 'ignoreRobots'>;
  /** The host that the user typed. It may be a private one. */
  host: string | undefined;
  folder?: ServedFolder;
  /** What could not be read of the file or folder. */
  errors: ScanError[];
}

export interface TargetOptions {
  baseUrl?: URL;
  column?: string;
}

export async function targetOf(typed: string, options: TargetOptions): Promise<ScanTarget> {
  const entry = await stat(typed).catch(() => undefined);
  if (entry?.isDirectory()) return folderTarget(typed, options);
  if (entry !== undefined || typed === STANDARD_INPUT) return fileTarget(typed, options);
  const url = typedUrl(typed);
  if (url === undefined) {
    // What stands before an @ may be a password.
    const shown = typed.replace(/^.*@/s, '');
    throw new Problem(
      'invalid_request',
      `${shown}: there is no such file or folder, and it is no http or https address.`,
    );
  }
  if (options.baseUrl !== undefined) throw new Problem('invalid_request', '--base-url: is for a folder or a file.');
  return { request: { url: normaliseUrl(url.href), basicAuth: loginOf(url) }, host: url.hostname, errors: [] };
}

async function folderTarget(folder: string, { baseUrl }: TargetOptions): Promise<ScanTarget> {
  if (baseUrl === undefined)
    throw new Problem('invalid_request', 'A folder needs --base-url, the address at which it is served.');
  const files = new Map<string, string>();
  const errors: ScanError[] = [];
  for (const { path, url, problem } of await findInputs([folder], { extensions: HTML_EXTENSIONS, baseUrl })) {
    if (problem === undefined) files.set(normaliseUrl(url ?? '') ?? '', path);
    else errors.push({ url: path, detail: problem.message });
  }
  if (files.size === 0) throw new Problem('invalid_request', `${errors[0].url}: ${errors[0].detail}`);
  const root = { url: baseUrl.origin + baseUrl.pathname.replace(/\/*$/, '/'), path: folder };
  const served: ServedFolder = { ...(await withCleanUrls(files)), root };
  if (baseUrl.pathname === '/') served.robots = { origin: baseUrl.origin, path: join(folder, 'robots.txt') };
  return {
    request: { urls: [...served.files.keys()], name: `folder ${root.url}`, ignoreRobots: true },
    host: undefined,
    folder: served,
    errors,
  };
}

async function fileTarget(path: string, { baseUrl, column }: TargetOptions): Promise<ScanTarget> {
  const found = { page: new Set<string>(), sitemap: new Set<string>() };
  const errors: ScanError[] = [];
  const refusal = (detail: string): Problem => new Problem('invalid_request', `${inputNameOf(path)}: ${detail}`);
  try {
    for await (const items of readSitemap(chunksOf(path), { base: baseUrl?.href, column })) {
      for (const item of items) {
        if (item.kind === 'fault') errors.push({ url: inputNameOf(path), detail: item.detail });
        else found[item.kind].add(item.url);
      }
      if (found.page.size > MOST_LISTED_URLS) break;
    }
  } catch (error) {
    throw error instanceof NotASitemap || error instanceof Problem ? refusal(error.message) : error;
  }
  if (found.page.size > MOST_LISTED_URLS) throw refusal('has over 500,000 URLs. Split it, or serve it as a sitemap.');
  if (found.page.size + found.sitemap.size === 0) throw refusal(errors.at(0)?.detail ?? 'lists no page');
  const name = path === STANDARD_INPUT ? undefined : `file ${resolve(path)}`;
  const request = { urls: [...found.page], sitemaps: [...found.sitemap], name, origin: baseUrl?.origin };
  return { request, host: baseUrl?.hostname, errors };
}
