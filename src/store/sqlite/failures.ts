import Database from 'better-sqlite3';
import { Problem } from '../../contract/problem.js';

/** The failures of SQLite that an operator can mend, by primary result code. */
const CAUSES = new Map([
  ['BUSY', 'is locked by another process'],
  ['CANTOPEN', 'cannot be opened: check that it is a file and that this user may write to its folder'],
  ['CORRUPT', 'is damaged: see what "pageprint doctor" finds, and restore a backup'],
  ['FULL', 'is on a disk that is full'],
  ['IOERR', 'cannot be read or written: its disk may be full or failing'],
  ['NOTADB', 'is not a SQLite database'],
  // SQLite has itself tried for some seconds to get a lock on the write-ahead log.
  ['PROTOCOL', 'is locked by another process'],
  ['READONLY', 'is read-only'],
]);

function resultCode(error: unknown): string {
  if (error instanceof Database.SqliteError) return error.code.split('_')[1];
  // SQLite keeps no checksums, so damage within a packed text shows only when that is unpacked.
  return ['Z_DATA_ERROR', 'Z_BUF_ERROR'].includes((error as NodeJS.ErrnoException | undefined)?.code ?? '')
    ? 'CORRUPT'
    : '';
}

export const isBusy = (error: unknown): boolean => resultCode(error) === 'BUSY';

export const isReadOnly = (error: unknown): boolean => resultCode(error) === 'READONLY';

/** Whether a failure that was explained says that the file's content is broken. */
export const isDamage = (error: unknown): error is Problem =>
  error instanceof Problem && ['CORRUPT', 'NOTADB'].includes(resultCode(error.cause));

/** A Problem that names the cause, or else the error as it was. */
export function explained(error: unknown, subject: string): unknown {
  const cause = CAUSES.get(resultCode(error));
  return cause === undefined ? error : new Problem('store_unavailable', `${subject} ${cause}.`, { cause: error });
}
