import { closeSync, existsSync, fsyncSync, openSync, realpathSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { Problem } from '../../contract/problem.js';
import { explained } from './failures.js';
import { openUnchanged } from './unchanged.js';

const SIDE_FILES = ['-wal', '-shm', '-journal'];

/**
 * Copies a database as it is at one moment, while other processes read and write it, and gives the copy's size.
 * The copy gets its name only once it is whole and on disk.
 */
export function backUp(path: string, targetPath: string): number {
  const file = realpathSync(path);
  const target = existsSync(targetPath) ? realpathSync(targetPath) : resolve(targetPath);
  assertReplaceable(file, target);
  const draft = `${target}.${process.pid}.tmp`;
  const { db } = openUnchanged(file);
  try {
    // The copy holds the webhooks' secrets, so no one may read it who cannot read the original.
    closeSync(openSync(draft, 'w', (statSync(file).mode & 0o777) | 0o600));
    db.prepare('VACUUM INTO ?').run(draft);
    sync(draft);
    renameSync(draft, target);
    if (process.platform !== 'win32') sync(dirname(target));
    return statSync(target).size;
  } catch (error) {
    for (const suffix of ['', '-journal']) rmSync(draft + suffix, { force: true });
    throw explained(error, (error as NodeJS.ErrnoException).code?.includes('CORRUPT') ? file : `The backup ${target}`);
  } finally {
    db.close();
  }
}

function assertReplaceable(file: string, target: string): void {
  const refusal = (cause: string): Problem => new Problem('invalid_request', `Cannot write ${target}: ${cause}.`);
  if (['', ...SIDE_FILES].some((suffix) => target === file + suffix)) throw refusal('it is the database itself');
  if (existsSync(target) && !statSync(target).isFile()) throw refusal('it is no regular file');
  // SQLite would apply that log to the copy.
  const log = ['-wal', '-journal'].map((suffix) => target + suffix).find((name) => existsSync(name));
  if (log !== undefined) throw refusal(`${log} shows that a database of that name is in use, or was not closed`);
}

function sync(path: string): void {
  const descriptor = openSync(path, process.platform === 'win32' ? 'r+' : 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
