import { ServiceError } from '../client/errors.js';
import { Problem } from '../contract/problem.js';

/** As with diff and grep, 1 is an answer and anything above it is trouble. */
export const EXIT = {
  ok: 0,
  duplicate: 1,
  finding: 1,
  forbidden: 1,
  damaged: 1,
  misdirected: 1,
  badInput: 2,
  unavailable: 3,
  interrupted: 130,
} as const;

export const EXIT_HELP = `
Exit codes:
    0  done; for check and compare, no duplicate
    1  check or compare found a duplicate, --fail-on-rewrite a rewrite, scan what it was
       told to fail on, robots a forbidden URL, migrate --verify a wrong answer,
       or doctor or export damage
    2  bad usage or input, or some pages could not be added
    3  the database, the service, the site or the model could not be used
  130  a scan was interrupted or cancelled`;

const UNAVAILABLE = new Set([
  'unreachable',
  'unauthorized',
  'forbidden',
  'rate_limited',
  'overloaded',
  'foreign_host',
  'route_not_found',
  'store_unavailable',
  'internal_error',
]);

export function exitCodeOf(error: unknown): number {
  const isExplained = error instanceof Problem || error instanceof ServiceError;
  return isExplained && !UNAVAILABLE.has(error.code) ? EXIT.badInput : EXIT.unavailable;
}
