// What a caller may do.
import type { Context } from 'hono';
import { EVERY_COLLECTION, hasRole, type Caller, type Role } from '../contract/keys.js';
import { Problem } from '../contract/problem.js';
import { firstCharacters } from '../util/strings.js';

declare module 'hono' {
  interface ContextVariableMap {
    caller: Caller;
  }
}

export const OWNER: Caller = { name: null, access: { [EVERY_COLLECTION]: 'admin' }, rateLimit: null };

/** Set when the web page calls a route for its visitor, in this process. Nothing in a request can set it. */
export const innerCaller = (c: Context): Caller | undefined => (c.env as { caller?: Caller } | undefined)?.caller;

/** The refusal is the same whether the collection exists or not. */
export function requireRole(c: Context, role: Role, collection: string): void {
  if (hasRole(c.get('caller'), role, collection)) return;
  const where =
    collection === EVERY_COLLECTION ? 'every collection' : `the collection "${firstCharacters(collection, 64)}"`;
  throw new Problem('forbidden', `Authorization: this needs a key with the role "${role}" in ${where}.`);
}
