import { stat } from 'node:fs/promises';
import { relative, sep } from 'node:path';
import { startsAsJson } from '../contract/json.js';
import { readJsonLines } from '../contract/ndjson.js';
import { Problem } from '../contract/problem.js';
import { findFiles } from './find-files.js';
import {
  STANDARD_INPUT,
  chunksOf,
  extensionOf,
  inputNameOf,
  readPageFile,
  unreadable,
  type Names,
} from './read-page.js';

const BATCH_EXTENSIONS = ['ndjson', 'jsonl'];
const PEEKED_BYTES = 64;

/** A file to read, or the reason why a path gave none. */
export type InputFile = { path: string; url?: string; problem?: Problem };

/** A page to store, or the reason why there is none, with where it comes from. */
type Entry = { source: string } & ({ page: unknown } | { problem: Problem });

interface InputOptions {
  extensions: string[];
  baseUrl?: URL;
}

const refused = (path: string, detail: string): InputFile => ({
  path,
  problem: new Problem('invalid_request', detail),
});

const isBatchFile = (path: string): boolean => BATCH_EXTENSIONS.includes(extensionOf(path));

/** The files that the paths stand for, a folder for all its pages. */
export async function findInputs(paths: string[], { extensions, baseUrl }: InputOptions): Promise<InputFile[]> {
  const inputs: InputFile[] = [];
  const fileAt = new Map<string, string>();
  for (const path of paths) {
    const isFolder = path !== STANDARD_INPUT && (await stat(path).catch(() => undefined))?.isDirectory() === true;
    if (!isFolder) {
      const isPlaceless = baseUrl !== undefined && path !== STANDARD_INPUT && !isBatchFile(path);
      inputs.push(
        isPlaceless ? refused(path, '--base-url needs a folder. Give a single file its address with --url.') : { path },
      );
      continue;
    }
    const { files, failures } = await findFiles(path, extensions);
    for (const file of files) {
      const url = urlOf(relative(path, file), baseUrl);
      const owner = url === undefined ? undefined : fileAt.get(url);
      inputs.push(
        owner === undefined ? { path: file, url } : refused(file, `${url} is already the address of ${owner}`),
      );
      if (url !== undefined) fileAt.set(url, owner ?? file);
    }
    for (const failure of failures) inputs.push({ path: failure.path, problem: unreadable(failure.error) });
    if (files.length + failures.length === 0) {
      inputs.push(refused(path, `no file in this folder ends in .${extensions.join(', .')}`));
    }
  }
  return inputs;
}

/** Where a static server would serve a file. */
function urlOf(file: string, baseUrl: URL | undefined): string | undefined {
  const path = file
    .split(sep)
    .map((part) => part.replace(/[%?#\\]/g, encodeURIComponent))
    .join('/');
  return baseUrl && baseUrl.origin + baseUrl.pathname.replace(/\/*$/, '/') + path.replace(/(^|\/)index\.html$/, '$1');
}

/** The pages of one input: a file is a page, or a batch with a Page a line. */
export async function* pagesOfInput({ path, url, problem }: InputFile, named: Names): AsyncGenerator<Entry> {
  const source = inputNameOf(path);
  try {
    if (problem !== undefined) throw problem;
    const { start, chunks } = await peek(chunksOf(path));
    const isBatch = path === STANDARD_INPUT ? startsAsJson(start) : isBatchFile(path);
    if (isBatch && (named.id ?? named.url) === undefined) {
      for await (const line of readJsonLines(chunks)) {
        yield {
          source: `${source}:${line.line}`,
          ...('value' in line ? { page: line.value } : { problem: line.problem }),
        };
      }
    } else {
      yield { source, page: await readPageFile(path, { id: named.id, url: named.url ?? url }, chunks) };
    }
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    yield { source, problem: error };
  }
}

async function peek(
  stream: AsyncGenerator<Uint8Array>,
): Promise<{ start: Uint8Array; chunks: AsyncIterable<Uint8Array> }> {
  let start: Uint8Array = new Uint8Array();
  while (start.length < PEEKED_BYTES) {
    const next = await stream.next();
    if (next.done) break;
    start = Buffer.concat([start, next.value]);
  }
  async function* chunks(): AsyncGenerator<Uint8Array> {
    yield start;
    yield* stream;
  }
  return { start, chunks: chunks() };
}
