// Who is calling, and what they may do.
import { timingSafeEqual } from 'node:crypto';
import type { Context, MiddlewareHandler } from 'hono';
import type { Catalog } from '../catalog/catalog.js';
import { digestOf, findKey, hasKeys } from '../catalog/keys.js';
import { EVERY_COLLECTION, ROLES, type Caller, type Role } from '../contract/keys.js';
import { Problem } from '../contract/problem.js';
import { firstCharacters } from '../text/strings.js';
import { RateLimiter } from './rate-limit.js';

declare module 'hono' {
  interface ContextVariableMap {
    caller: Caller;
  }
}

const OWNER: Caller = { name: null, access: { [EVERY_COLLECTION]: 'admin' }, rateLimit: null };

/** For a command on a database file, which can do anything to that file anyway. */
export const asOwner: MiddlewareHandler = async (c, next) => {
  c.set('caller', OWNER);
  await next();
};

/**
 * Requires `Authorization: Bearer KEY` with one of `ownerKeys` or a stored key, unless there is neither.
 *
 * @example app.use('/v1/*', byKey(catalog, ['a-long-random-key']))
 */
export function byKey(catalog: Catalog, ownerKeys: string[]): MiddlewareHandler {
  // Digests have one length, so the comparison tells nothing of a key's length either.
  const digests = ownerKeys.map((key) => Buffer.from(digestOf(key)));
  const limiter = new RateLimiter();
  let isClosed = ownerKeys.length > 0;

  async function callerOf(c: Context): Promise<Caller> {
    if (!isClosed && !(await hasKeys(catalog))) return OWNER;
    isClosed = true;
    const secret = /^Bearer +(\S+)$/i.exec(c.req.header('authorization') ?? '')?.[1];
    if (secret === undefined) throw unauthorized(c, 'send the API key as "Bearer KEY"');
    const digest = Buffer.from(digestOf(secret));
    if (digests.filter((known) => timingSafeEqual(known, digest)).length > 0) return OWNER;
    const key = await findKey(catalog, secret);
    if (key === undefined) throw unauthorized(c, 'the API key is wrong');
    if (key.revokedAt !== null) throw unauthorized(c, 'the API key was revoked');
    const { id, name, access, rateLimit } = key;
    const seconds = Math.ceil(limiter.take(id, rateLimit, performance.now()) / 1000);
    if (seconds === 0) return { name, access, rateLimit };
    c.header('Retry-After', String(seconds));
    throw new Problem(
      'rate_limited',
      `This key is limited to ${rateLimit} requests a minute. Try again in ${seconds} s.`,
    );
  }

  return async (c, next) => {
    c.set('caller', await callerOf(c));
    await next();
  };
}

function unauthorized(c: Context, cause: string): Problem {
  c.header('WWW-Authenticate', 'Bearer');
  return new Problem('unauthorized', `Authorization: ${cause}.`);
}

export function hasRole({ access }: Caller, role: Role, collection: string): boolean {
  return [collection, EVERY_COLLECTION].some(
    (name) => Object.hasOwn(access, name) && ROLES.indexOf(access[name]) >= ROLES.indexOf(role),
  );
}

/** The refusal is the same whether the collection exists or not. */
export function requireRole(c: Context, role: Role, collection: string): void {
  if (hasRole(c.get('caller'), role, collection)) return;
  const where =
    collection === EVERY_COLLECTION ? 'every collection' : `the collection "${firstCharacters(collection, 64)}"`;
  throw new Problem('forbidden', `Authorization: this needs a key with the role "${role}" in ${where}.`);
}
