import { HTTPException } from 'hono/http-exception';
import { ServiceError } from '../client/errors.js';
import { PROBLEMS, Problem } from '../contract/problem.js';
import { capitalised } from './wording.js';

export function shownFailureOf(error: unknown): { status: number; cause: string } {
  if (error instanceof Problem) return { status: PROBLEMS[error.code], cause: error.message };
  if (error instanceof ServiceError) return { status: error.status ?? 422, cause: error.message };
  if (error instanceof HTTPException)
    return { status: error.status, cause: 'This form was not sent from a page of this service, so nothing was done.' };
  return { status: 500, cause: `pageprint failed: ${error instanceof Error ? error.message : String(error)}` };
}

/** Where a form's field is not named as the API's. */
const FIELDS = new Map(Object.entries({ basicAuth: 'username', access: 'other' }));

/** Where a field's name is no guide to its label. */
const LABELS = new Map(
  Object.entries({
    a: 'Text A',
    b: 'Text B',
    fileA: 'File A',
    fileB: 'File B',
    url: 'Address',
    username: 'User name',
    other: 'Another collection',
    include: 'Only URLs like these',
    exclude: 'No URL like these',
    includeSelectors: 'Selectors to keep',
    excludeSelectors: 'Selectors to strip',
    ignorePhrases: 'Phrases to ignore',
  }),
);

/** The API names each field at fault, such as `settings.excludeSelectors.2: …`. */
export function faultsIn(cause: string): { field: string | undefined; fault: string }[] {
  return cause.split(/; (?=[\w.*-]+: )/).map((part) => {
    const [, path, fault] = /^([a-z][\w*-]*(?:\.[^:]*)?): (.*)$/s.exec(part) ?? [];
    if (path === undefined)
      return {
        field: undefined,
        fault: part.replace(/^Authorization: (.)/, (_, first: string) => first.toUpperCase()),
      };
    const [field, entry] = path.startsWith('role-in-') ? [path] : path.replace(/^settings\./, '').split('.');
    return {
      field: FIELDS.get(field) ?? field,
      fault: /^\d+$/.test(entry) ? `entry ${Number(entry) + 1}: ${fault}` : fault,
    };
  });
}

function nameOf(field: string): string {
  if (field.startsWith('role-in-')) return 'Role';
  return LABELS.get(field) ?? capitalised(field.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`));
}

export const inWordsOfForm = (cause: string): string =>
  faultsIn(cause)
    .map(({ field, fault }) => (field === undefined ? fault : `${nameOf(field)}: ${fault}`))
    .join('; ');
