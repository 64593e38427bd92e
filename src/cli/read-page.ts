import { createReadStream } from 'node:fs';
import { extname, resolve } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { readBounded, refuseBinary } from '../contract/limits.js';
import type { Page } from '../contract/page.js';
import { Problem } from '../contract/problem.js';
import { decodePage, type Format } from '../extract/decode.js';
import { READ_LIMIT_BYTES } from '../extract/extract.js';
import { firstBytes } from '../text/strings.js';

export const STANDARD_INPUT = '-';

const FORMAT_OF_EXTENSION = new Map<string, Format>([
  ['html', 'html'],
  ['htm', 'html'],
  ['xhtml', 'html'],
  ['txt', 'text'],
  ['md', 'text'],
]);

export const PAGE_EXTENSIONS = [...FORMAT_OF_EXTENSION.keys()];

const MARKUP = /^\s*<[a-z!?]|<\/(?:p|div|h[1-6]|li|body)>|<br ?\/?>/i;

export const extensionOf = (path: string): string => extname(path).slice(1).toLowerCase();

export const nameOf = (path: string): string => (path === STANDARD_INPUT ? 'standard input' : path);

/** A failure of the file system, in its own words. */
export function unreadable(error: unknown): Problem {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return new Problem('invalid_request', getSystemErrorMap().get(errno)?.[1] ?? message, { cause: error });
}

export async function* chunksOf(path: string): AsyncGenerator<Uint8Array> {
  try {
    yield* (path === STANDARD_INPUT ? process.stdin : createReadStream(path)) as AsyncIterable<Uint8Array>;
  } catch (error) {
    throw unreadable(error);
  }
}

/** A file as a Page. Its id is its absolute path, so that it never matches its own stored copy, from any folder. */
export async function readPage(path: string, chunks: AsyncIterable<Uint8Array> = chunksOf(path)): Promise<Page> {
  const bytes = await readBounded(chunks, 'The file');
  const format =
    FORMAT_OF_EXTENSION.get(extensionOf(path)) ??
    (MARKUP.test(decodePage(bytes.subarray(0, 4096), 'text')) ? 'html' : 'text');
  // One character past the limit is sent, by which the analysis knows that the page was cut.
  const content = firstBytes(decodePage(bytes, format), READ_LIMIT_BYTES + 4);
  refuseBinary(content, 'The file');
  return { [format]: content, id: path === STANDARD_INPUT ? undefined : resolve(path) };
}

/** The same, for a command that stops at a bad file and must say which. */
export async function readNamedPage(path: string): Promise<Page> {
  try {
    return await readPage(path);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    const advice = /^https?:\/\//.test(path)
      ? '. For a page on the web, pipe it in: curl -sL URL | pageprint check -'
      : '';
    throw new Problem(error.code, `${nameOf(path)}: ${error.message}${advice}`);
  }
}
