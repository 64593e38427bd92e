import { existsSync, realpathSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { Problem } from '../../contract/problem.js';
import { explained } from './failures.js';
import { SIDE_FILES, createPrivate } from './file.js';
import { openUnchanged } from './unchanged.js';

/** Copies a database as it is at one moment into a new file, while other processes read and write it. */
export function copyDatabase(path: string, copy: string, subject: string): void {
  const { db } = openUnchanged(path);
  try {
    createPrivate(copy);
    db.prepare('VACUUM INTO ?').run(copy);
  } catch (error) {
    throw explained(error, (error as NodeJS.ErrnoException).code?.includes('CORRUPT') ? db.name : subject);
  } finally {
    db.close();
  }
}

/** Where a backup of that name goes, unless it must not. */
export function backupTarget(path: string, name: string): string {
  const [file, target] = [realpathSync(path), existsSync(name) ? realpathSync(name) : resolve(name)];
  const refusal = (cause: string): Problem => new Problem('invalid_request', `Cannot write ${target}: ${cause}.`);
  if (['', ...SIDE_FILES].some((suffix) => target === file + suffix)) throw refusal('it is the database itself');
  if (existsSync(target) && !statSync(target).isFile()) throw refusal('it is no regular file');
  // SQLite would apply that log to the copy.
  const log = ['-wal', '-journal'].map((suffix) => target + suffix).find((name) => existsSync(name));
  if (log !== undefined) throw refusal(`${log} shows that a database of that name is in use, or was not closed`);
  return target;
}
