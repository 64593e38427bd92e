import { createReadStream } from 'node:fs';
import { extname, resolve } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import type { PageInput } from '../client/inputs.js';
import { jsonEncoding, parseJson, startsAsJson } from '../contract/json.js';
import { readBounded, refuseBinary, refuseLargeDocument } from '../contract/limits.js';
import { Page } from '../contract/page.js';
import { Problem, parse } from '../contract/problem.js';
import { READ_LIMIT_BYTES } from '../core/extract/extract.js';
import { FORMAT_OF_EXTENSION, pageContentOf, formatOfFile } from '../core/extract/format.js';
import { firstBytes } from '../util/strings.js';

export const STANDARD_INPUT = '-';

export const PAGE_EXTENSIONS = [...FORMAT_OF_EXTENSION.keys()];

export const extensionOf = (path: string): string => extname(path).slice(1).toLowerCase();

export const inputNameOf = (path: string): string => (path === STANDARD_INPUT ? 'standard input' : path);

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

/** What the user calls a page. */
export type Names = Pick<Page, 'id' | 'url'>;

/** A file as a Page. Without a name it goes by its absolute path, so that it never matches its own stored copy. */
export async function readPageFile(
  path: string,
  names: Names,
  chunks: AsyncIterable<Uint8Array> = chunksOf(path),
): Promise<Page> {
  const page = pageOf(path, await readBounded(chunks, 'The file'));
  const url = names.url ?? page.url;
  const fallback = url === undefined && path !== STANDARD_INPUT ? resolve(path) : undefined;
  return { ...page, id: names.id ?? page.id ?? fallback, url };
}

function pageOf(path: string, bytes: Uint8Array): Page {
  // A download that failed must not pass for a page without duplicates.
  if (bytes.length === 0) throw new Problem('invalid_request', 'it is empty');
  if (extensionOf(path) === 'json' || (!FORMAT_OF_EXTENSION.has(extensionOf(path)) && startsAsJson(bytes))) {
    return parse(Page, parseJson(bytes, jsonEncoding(bytes), 'The file'), 'page');
  }
  const format = formatOfFile(extensionOf(path), bytes);
  if (format === 'documentBase64') {
    refuseLargeDocument(bytes, 'The file');
    return pageContentOf(bytes, format);
  }
  // One character past the limit is sent, by which the analysis knows that the page was cut.
  const content = firstBytes(pageContentOf(bytes, format)[format] ?? '', READ_LIMIT_BYTES + 4);
  refuseBinary(content, 'The file');
  return { [format]: content };
}

/** The same, for a command that stops at a bad file and must say which. */
export async function readOrFail(path: string, names: Names = {}): Promise<Page & PageInput> {
  try {
    return (await readPageFile(path, names)) as Page & PageInput;
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    const advice = /^https?:\/\//.test(path)
      ? '. For a page on the web, pipe it in: curl -sL URL | pageprint check -'
      : '';
    throw new Problem(error.code, `${inputNameOf(path)}: ${error.message}${advice}`);
  }
}
