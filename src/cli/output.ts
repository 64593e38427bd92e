import { constants, createWriteStream } from 'node:fs';
import { access, open, realpath, stat } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { ServiceError } from '../client/errors.js';
import { Problem } from '../contract/problem.js';
import { replaceFile } from './draft.js';
import { unreadable } from './read-page.js';

const SQLITE_HEADER = 'SQLite format 3\0';

type Content = AsyncIterable<Uint8Array> | string[];

const unwritable = (path: string, error: unknown): Problem =>
  new Problem('invalid_request', `Cannot write ${path}: ${unreadable(error).message}`);

/** Call it before long work whose result is to go there. */
export async function assertWritable(path: string): Promise<void> {
  if (path === '' || path === '-') throw new Problem('invalid_request', `Cannot write "${path}": name a file.`);
  const existing = await stat(path).catch((error: unknown) => {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw unwritable(path, error);
  });
  if (existing?.isDirectory()) throw new Problem('invalid_request', `Cannot write ${path}: it is a folder`);
  await access(existing ? path : dirname(resolve(path)), constants.W_OK).catch((error: unknown) => {
    throw unwritable(path, error);
  });
}

/**
 * The same, for a result that must not take a database's place. Call it before a database is opened: closing a file
 * drops the locks that this process holds on it.
 */
export async function assertOutput(path: string): Promise<void> {
  await assertWritable(path);
  if (await isDatabase(path.replace(/-(?:wal|shm|journal)$/, '')).catch(() => false))
    throw new Problem('invalid_request', `Cannot write ${path}: it holds a database. To read from one, use --db.`);
}

async function isDatabase(path: string): Promise<boolean> {
  if (!(await stat(path)).isFile()) return false;
  const file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(SQLITE_HEADER.length)).finally(() => file.close());
  return buffer.toString('latin1') === SQLITE_HEADER;
}

/** Reads no further once the pipe is closed. */
export async function writeToStdout(content: Content): Promise<void> {
  for await (const chunk of content) {
    const failure = await new Promise((written) => process.stdout.write(chunk, written));
    if (failure) return;
  }
}

export const writeOut = (path: string | undefined, content: Content): Promise<void> =>
  path === undefined ? writeToStdout(content) : writeToFile(path, content);

/** A file is replaced whole or not at all, because the old one may be a baseline. */
export async function writeToFile(path: string, content: Content, mode?: number): Promise<void> {
  const existing = await stat(path).catch(() => undefined);
  // A file that its owner has made private stays so.
  const options = { mode: mode ?? (existing && existing.mode | 0o600) };
  const write = (to: string): Promise<void> => pipeline(content, createWriteStream(to, options));
  try {
    await (existing?.isFile() === false ? write(path) : replaceFile(await realpath(path).catch(() => path), write));
  } catch (error) {
    throw error instanceof ServiceError || error instanceof Problem ? error : unwritable(path, error);
  }
}
