import { open } from 'node:fs/promises';
import { getSystemErrorMap } from 'node:util';
import { FetchFailure, type FetchRequest, type Reply, type Transport } from './transport.js';

export interface ServedFolder {
  /** The path of each URL's file. */
  files: Map<string, string>;
  /** The URL of the file that each other spelling leads to. */
  aliases: Map<string, string>;
  /** Given if the folder is a site's root, the only place where the file counts. It may not exist. */
  robots?: { origin: string; path: string };
}

/** Serves a site's built files in place of its server. Any other URL is not found, and nothing reaches the network. */
export class FolderTransport implements Transport {
  readonly #served: ServedFolder;

  constructor(served: ServedFolder) {
    this.#served = served;
  }

  async get<Result>({ url, signal }: FetchRequest, read: (reply: Reply) => Promise<Result>): Promise<Result> {
    signal.throwIfAborted();
    const [path, location] = [this.#served.files.get(url), this.#served.aliases.get(url)];
    const headers: Partial<Record<string, string>> = { 'content-type': 'text/html', location };
    const status = path !== undefined ? 200 : location === undefined ? 404 : 301;
    return read({ status, header: (name) => [headers[name] ?? []].flat(), body: contentOf(path) });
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
