import { HTTPException } from 'hono/http-exception';
import { ServiceError } from '../client/errors.js';
import { PROBLEMS, Problem } from '../contract/problem.js';

export function failureOf(error: unknown): { status: number; cause: string } {
  if (error instanceof Problem) return { status: PROBLEMS[error.code], cause: error.message };
  if (error instanceof ServiceError) return { status: error.status ?? 422, cause: error.message };
  if (error instanceof HTTPException)
    return { status: error.status, cause: 'This form was not sent from a page of this service, so nothing was done.' };
  return { status: 500, cause: `pageprint failed: ${error instanceof Error ? error.message : String(error)}` };
}
