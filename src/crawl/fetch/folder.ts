import { open, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { unescape } from 'node:querystring';
import { getSystemErrorMap } from 'node:util';
import { getMimeType } from 'hono/utils/mime';
import { FetchFailure, type FetchRequest, type Reply, type Transport } from './transport.js';

export interface ServedFolder {
  /** The path of each URL's file. */
  files: Map<string, string>;
  /** The URL of the file that each other spelling leads to. */
  aliases: Map<string, string>;
  /** Where the scripts of its pages find their files. The URL ends in a slash. */
  root: { url: string; path: string };
  /** Given if the folder is a site's root, the only place where the file counts. It may not exist. */
  robots?: { origin: string; path: string };
}

/** Serves a site's built files in place of its server. Any other URL is not found, and nothing reaches the network. */
export class FolderTransport implements Transport {
  readonly served: ServedFolder;

  constructor(served: ServedFolder) {
    this.served = served;
  }

  async get<Result>({ url, signal }: FetchRequest, read: (reply: Reply) => Promise<Result>): Promise<Result> {
    signal.throwIfAborted();
    const [page, location] = [this.served.files.get(url), this.served.aliases.get(url)];
    const path = page ?? (await this.#fileAt(url));
    const type = page === undefined ? getMimeType(path ?? '') : 'text/html';
    const headers: Partial<Record<string, string>> = { 'content-type': type, location };
    const status = location !== undefined ? 301 : path === undefined ? 404 : 200;
    const header = (name: string): string[] => [headers[name] ?? []].flat();
    return read({ status, header, headerNames: Object.keys(headers), body: contentOf(path) });
  }

  async #fileAt(url: string): Promise<string | undefined> {
    const { root } = this.served;
    const parts = unescape(url.slice(root.url.length).split('?')[0]).split(/[/\\]/);
    if (!url.startsWith(root.url) || parts.some((part) => part.startsWith('.'))) return undefined;
    const path = join(root.path, ...parts);
    return (await stat(path).catch(() => undefined))?.isFile() ? path : undefined;
  }
}

async function* contentOf(path: string | undefined): AsyncGenerator<Uint8Array> {
  if (path === undefined) return;
  try {
    yield* (await open(path)).createReadStream() as AsyncIterable<Uint8Array>;
  } catch (error) {
    const { errno = 0, message } = error as NodeJS.ErrnoException;
    throw new FetchFailure('lasting', `${path}: ${getSystemErrorMap().get(errno)?.[1] ?? message}`);
  }
}
