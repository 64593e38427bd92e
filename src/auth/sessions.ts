// A browser that has signed in holds a random token in place of the key, so that signing out ends it for good.
import { createHmac, randomBytes } from 'node:crypto';
import type { Catalog } from '../catalog/catalog.js';
import { SESSION_SECONDS, type Key } from '../contract/keys.js';
import { KEYS, secretDigestOf } from './keys.js';

/** Ties a session to a key that is not stored. Without the token, it is of no use for guessing that key. */
const sealOf = (token: string, ownerKey: string): string => createHmac('sha256', token).update(ownerKey).digest('hex');

/** Gives the token of a new session, for a stored key or for one of PAGEPRINT_API_KEY. */
export async function openSession({ store }: Catalog, key: Key | string): Promise<string> {
  const [token, now] = [randomBytes(32).toString('base64url'), Date.now()];
  const holder = typeof key === 'string' ? sealOf(token, key) : key.id;
  await store.writeTo(KEYS, async ({ keys }) => {
    await keys.deleteSessionsBefore(now);
    await keys.createSession({ digest: secretDigestOf(token), holder, expiresAt: now + SESSION_SECONDS * 1000 });
  });
  return token;
}

/** The key with which a session was opened, unless the session has ended or that is no longer among `ownerKeys`. */
export function keyOfSession(
  { store }: Catalog,
  token: string,
  ownerKeys: string[],
): Promise<Key | string | undefined> {
  return store.read(async ({ keys }) => {
    const session = await keys.session(secretDigestOf(token));
    if (session === undefined || session.expiresAt <= Date.now()) return undefined;
    return ownerKeys.find((key) => sealOf(token, key) === session.holder) ?? keys.byId(session.holder);
  });
}

export const closeSession = ({ store }: Catalog, token: string): Promise<void> =>
  store.writeTo(KEYS, ({ keys }) => keys.deleteSession(secretDigestOf(token)));
