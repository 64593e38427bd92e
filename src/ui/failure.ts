import { HTTPException } from 'hono/http-exception';
import { ServiceError } from '../client/errors.js';
import { PROBLEMS, Problem } from '../contract/problem.js';
import { capitalised } from './wording.js';

export function failureOf(error: unknown): { status: number; cause: string } {
  if (error instanceof Problem) return { status: PROBLEMS[error.code], cause: error.message };
  if (error instanceof ServiceError) return { status: error.status ?? 422, cause: error.message };
  if (error instanceof HTTPException)
    return { status: error.status, cause: 'This form was not sent from a page of this service, so nothing was done.' };
  return { status: 500, cause: `pageprint failed: ${error instanceof Error ? error.message : String(error)}` };
}

/** The API names each field at fault, such as `settings.excludeSelectors.2: …`. */
export function faultsIn(cause: string): { field: string | undefined; fault: string }[] {
  return cause.split(/; (?=[\w.*-]+: )/).map((part) => {
    const [, path, fault] = /^([a-z][\w.*-]*): (.*)$/s.exec(part) ?? [];
    if (path === undefined) return { field: undefined, fault: part };
    const [field, entry] = path.startsWith('role-in-') ? [path] : path.replace(/^settings\./, '').split('.');
    return { field, fault: /^\d+$/.test(entry) ? `entry ${Number(entry) + 1}: ${fault}` : fault };
  });
}

function nameOf(field: string): string {
  if (field.startsWith('role-in-')) return 'Role';
  return field === 'url' ? 'Address' : capitalised(field.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`));
}

export const inWordsOfForm = (cause: string): string =>
  faultsIn(cause)
    .map(({ field, fault }) => (field === undefined ? fault : `${nameOf(field)}: ${fault}`))
    .join('; ');
