import { ServiceError } from '../client/client.js';
import { Problem } from '../contract/problem.js';

/** As with diff and grep, 1 is an answer and anything above it is trouble. */
export const EXIT = { ok: 0, duplicate: 1, badInput: 2, unavailable: 3 } as const;

export const EXIT_HELP = `
Exit codes:
  0  done; for check and compare, no duplicate
  1  check or compare found a duplicate
  2  bad usage or input, or some pages could not be added
  3  the database or the service could not be used`;

const UNAVAILABLE = new Set([
  'unreachable',
  'unauthorized',
  'foreign_host',
  'route_not_found',
  'store_unavailable',
  'internal_error',
]);

export function exitCodeOf(error: unknown): number {
  const isExplained = error instanceof Problem || error instanceof ServiceError;
  return isExplained && !UNAVAILABLE.has(error.code) ? EXIT.badInput : EXIT.unavailable;
}
