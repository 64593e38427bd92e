import type { ProblemCode } from '../contract/problem.js';

/** The service's own codes, and two for a call that got no answer from it. */
export type ErrorCode = ProblemCode | 'timeout' | 'unreachable';

interface Circumstances extends ErrorOptions {
  status?: number;
  retryAfter?: number;
}

/** The service refused a request, or did not answer in time, or not as pageprint does. */
export class ServiceError extends Error {
  override readonly name = 'ServiceError';
  readonly code: ErrorCode;
  /** The HTTP status, if there was an answer. */
  readonly status: number | undefined;
  /** The seconds to wait before trying again, if the answer named them. */
  readonly retryAfter: number | undefined;

  constructor(code: ErrorCode, detail: string, { status, retryAfter, ...options }: Circumstances = {}) {
    super(detail, options);
    this.code = code;
    this.status = status;
    this.retryAfter = retryAfter;
  }
}

export function circumstancesOf({ status, headers }: Response): Circumstances {
  const written = headers.get('retry-after') ?? '';
  // A proxy in front of the service may give a date.
  const seconds = /^\d+$/.test(written) ? Number(written) : Math.ceil((Date.parse(written) - Date.now()) / 1000);
  return { status, retryAfter: Number.isNaN(seconds) ? undefined : Math.max(0, seconds) };
}
