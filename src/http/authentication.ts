// Tells who is calling, by a key or by a session of the web page.
import { timingSafeEqual } from 'node:crypto';
import type { Context } from 'hono';
import { secretDigestOf, findKey, hasKeys } from '../auth/keys.js';
import { closeSession, keyOfSession, openSession } from '../auth/sessions.js';
import type { Catalog } from '../catalog/catalog.js';
import { effectiveAccess, type Caller, type Key } from '../contract/keys.js';
import { Problem } from '../contract/problem.js';
import type { Authenticator } from '../ui/service.js';
import { OWNER } from './access.js';

const unauthorized = (cause: string): Problem => new Problem('unauthorized', `Authorization: ${cause}.`);

export class KeyAuthenticator implements Authenticator {
  readonly #catalog: Catalog;
  readonly #ownerKeys: string[];
  readonly #digests: Buffer[];
  #isClosed: boolean;

  /** `ownerKeys` may do everything. With neither those nor a stored key, so may everyone. */
  constructor(catalog: Catalog, ownerKeys: string[]) {
    this.#catalog = catalog;
    this.#ownerKeys = ownerKeys;
    // Digests have one length, so the comparison tells nothing of a key's length either.
    this.#digests = ownerKeys.map((key) => Buffer.from(secretDigestOf(key)));
    this.#isClosed = ownerKeys.length > 0;
  }

  async needsKey(): Promise<boolean> {
    return (this.#isClosed ||= await hasKeys(this.#catalog));
  }

  /** By the request's `Authorization: Bearer KEY`. A cookie never counts in the API. */
  async byHeader(c: Context): Promise<Caller> {
    if (!(await this.needsKey())) return OWNER;
    const secret = /^Bearer +(\S+)$/i.exec(c.req.header('authorization') ?? '')?.[1];
    if (secret === undefined) throw unauthorized('send the API key as "Bearer KEY"');
    return this.#admit(c, await this.#keyOf(secret));
  }

  async bySession(c: Context, token: string | undefined): Promise<Caller | undefined> {
    if (!(await this.needsKey())) return OWNER;
    const key = token === undefined ? undefined : await keyOfSession(this.#catalog, token, this.#ownerKeys);
    return key === undefined || (typeof key !== 'string' && key.revokedAt !== null) ? undefined : this.#admit(c, key);
  }

  async signIn(c: Context, secret: string): Promise<string> {
    const key = await this.#keyOf(secret);
    await this.#admit(c, key);
    return openSession(this.#catalog, key);
  }

  signOut(token: string): Promise<void> {
    return closeSession(this.#catalog, token);
  }

  /** An owner's key stands for itself. */
  async #keyOf(secret: string): Promise<Key | string> {
    const digest = Buffer.from(secretDigestOf(secret));
    if (this.#digests.filter((known) => timingSafeEqual(known, digest)).length > 0) return secret;
    const key = await findKey(this.#catalog, secret);
    if (key === undefined) throw unauthorized('the API key is wrong');
    if (key.revokedAt !== null) throw unauthorized('the API key was revoked');
    return key;
  }

  async #admit(c: Context, key: Key | string): Promise<Caller> {
    if (typeof key === 'string') return OWNER;
    const { id, name, access, rateLimit } = key;
    const seconds = Math.ceil((await this.#catalog.store.coordinator.spend(id, rateLimit)) / 1000);
    if (seconds === 0) return { name, access: effectiveAccess(access), rateLimit };
    c.header('Retry-After', String(seconds));
    throw new Problem(
      'rate_limited',
      `This key is limited to ${rateLimit} requests a minute. Try again in ${seconds} s.`,
    );
  }
}
