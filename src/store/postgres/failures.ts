import pg from 'pg';
import { Problem } from '../../contract/problem.js';

/** The failures that pass or that an operator can mend, by SQLSTATE or by its class. */
const CAUSES = new Map([
  ['08', 'cannot be reached'],
  ['25006', 'is read-only: it may be a standby'],
  ['25P03', 'ended a write that had stood still'],
  ['25P04', 'ended a transaction that outlasted its transaction_timeout'],
  ['28', 'refuses the user or the password'],
  ['3D000', 'is not there: create it first'],
  ['3F000', 'has lost its tables: a restore may be under way'],
  ['40', 'undid a transaction that stood in the way of another'],
  ['42501', 'does not give this user the rights that it needs'],
  ['42P01', 'has lost its tables: a restore may be under way'],
  ['53', 'has run out of disk, memory or connections'],
  ['55P03', 'is locked by another process'],
  ['57014', 'cancelled a statement'],
  ['57P05', 'ended a connection that was idle'],
  ['57', 'is starting or stopping'],
  ['58', 'cannot read or write its files'],
  ['XX001', 'is damaged: restore a backup'],
  ['XX002', 'is damaged: restore a backup'],
]);

export const hasState = (error: unknown, state: string): boolean =>
  error instanceof pg.DatabaseError && error.code === state;

/** What the driver threw as a Problem that names the cause, or as a fault of our own. */
export function explained(error: unknown, subject: string, otherCause?: string): Error {
  const { code = '', message } = error as NodeJS.ErrnoException;
  // The driver's own errors are not passed on: they can hold the client, and a row's values.
  if (!(error instanceof pg.DatabaseError))
    return new Problem('store_unavailable', `${subject} cannot be reached (${code || message}).`);
  const cause = CAUSES.get(code) ?? CAUSES.get(code.slice(0, 2)) ?? otherCause;
  if (cause === undefined) return new Error(`PostgreSQL: ${message} (${code})`);
  return new Problem('store_unavailable', `${subject} ${cause} (${message}).`);
}
