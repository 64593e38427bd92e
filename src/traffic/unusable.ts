import { Problem } from '../contract/problem.js';

/** `cause` reads on after "The file", and names the fix. It quotes nothing that could be a visitor's address. */
export const unusable = (cause: string): Problem => new Problem('invalid_request', `The file ${cause}.`);
