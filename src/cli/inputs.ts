import { stat } from 'node:fs/promises';
import { basename, relative, sep } from 'node:path';
import { startsAsJson } from '../contract/json.js';
import { readJsonLines } from '../contract/ndjson.js';
import { Problem } from '../contract/problem.js';
import { STANDARD_INPUT, chunksOf, extensionOf, nameOf, readPage, unreadable, type Names } from './read-page.js';
import { walk } from './walk.js';

const BATCH_EXTENSIONS = ['ndjson', 'jsonl'];
const PEEKED_BYTES = 64;

/** A file to read, or the reason why a path gave none. */
export type Input = { path: string; url?: string; problem?: Problem };

/** A page to store, or the reason why there is none, with where it comes from. */
export type Entry = { source: string } & ({ page: unknown } | { problem: Problem });

export interface InputOptions {
  extensions: string[];
  baseUrl?: URL;
}

/** The files that the paths stand for, a folder for all its pages. */
export async function findInputs(paths: string[], { extensions, baseUrl }: InputOptions): Promise<Input[]> {
  const inputs: Input[] = [];
  for (const path of paths) {
    const isFolder = path !== STANDARD_INPUT && (await stat(path).catch(() => undefined))?.isDirectory() === true;
    if (!isFolder) {
      inputs.push({ path, url: path === STANDARD_INPUT ? undefined : urlOf(basename(path), baseUrl) });
      continue;
    }
    const { files, failures } = await walk(path, extensions);
    for (const file of files) inputs.push({ path: file, url: urlOf(relative(path, file), baseUrl) });
    for (const failure of failures) inputs.push({ path: failure.path, problem: unreadable(failure.error) });
    if (files.length + failures.length === 0) {
      inputs.push({
        path,
        problem: new Problem('invalid_request', `no file in this folder ends in .${extensions.join(', .')}`),
      });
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
export async function* entriesOf({ path, url, problem }: Input, named: Names): AsyncGenerator<Entry> {
  const source = nameOf(path);
  try {
    if (problem !== undefined) throw problem;
    const { start, chunks } = await peek(chunksOf(path));
    const isBatch = path === STANDARD_INPUT ? startsAsJson(start) : BATCH_EXTENSIONS.includes(extensionOf(path));
    if (isBatch) {
      for await (const line of readJsonLines(chunks)) {
        yield {
          source: `${source}:${line.line}`,
          ...('value' in line ? { page: line.value } : { problem: line.problem }),
        };
      }
    } else {
      if (path === STANDARD_INPUT && start.length === 0) throw new Problem('invalid_request', 'it is empty');
      yield { source, page: await readPage(path, { id: named.id, url: named.url ?? url }, chunks) };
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
