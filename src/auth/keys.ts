// Making, finding and revoking API keys. Only a key's hash is stored.
import { createHash, randomBytes } from 'node:crypto';
import type { Catalog } from '../catalog/catalog.js';
import { keyAfter, listed, type Paging } from '../catalog/paging.js';
import type { List } from '../contract/answers.js';
import { effectiveAccess, managesKeys, newKeyId, type Key, type KeyRequest, type NewKey } from '../contract/keys.js';
import { Problem } from '../contract/problem.js';
import type { KeyReader } from '../store/keys.js';
import { walk } from '../util/walk.js';

/** What keys and sessions are written under, so that they wait for no collection. None can have this name. */
export const KEYS = '(keys)';

/** A key has 256 random bits, so a slow or salted hash would add nothing. */
export const secretDigestOf = (key: string): string => createHash('sha256').update(key).digest('hex');

const shown = (key: Key): Key => ({ ...key, access: effectiveAccess(key.access) });

export async function createKey({ store }: Catalog, { id = newKeyId(), ...request }: KeyRequest): Promise<NewKey> {
  // The id in it tells whoever finds a key which one to revoke.
  const secret = `pp_${id}_${randomBytes(32).toString('base64url')}`;
  const key = { id, ...request, createdAt: new Date().toISOString(), revokedAt: null };
  await store.writeTo(KEYS, async ({ keys }) => {
    if ((await keys.byId(id)) !== undefined)
      throw new Problem(
        'key_exists',
        `The key ${id} was made already, and cannot be shown again. If it is lost, revoke it.`,
      );
    await keys.create(key, secretDigestOf(secret));
  });
  return { ...key, key: secret };
}

export function listKeys({ store }: Catalog, paging: Paging): Promise<List<Key>> {
  return store.read(async ({ keys }) =>
    listed((await keys.list(keyAfter(paging), paging.limit + 1)).map(shown), paging, ({ id }) => id),
  );
}

async function hasOtherAdmin(keys: KeyReader, own: Key): Promise<boolean> {
  for await (const some of walk(keys.list.bind(keys), ({ id }) => id, ''))
    if (some.some((key) => key.id !== own.id && managesKeys(key))) return true;
  return false;
}

/** Whoever has only a stored key would be shut out by revoking the last that manages keys. */
export function revokeKey({ store }: Catalog, id: string, { isByStoredKey = false } = {}): Promise<Key> {
  return store.writeTo(KEYS, async ({ keys }) => {
    const key = await keys.byId(id);
    // What was given is not repeated, as it may be the key itself.
    if (key === undefined) throw new Problem('key_not_found', 'There is no key with that id.');
    if (isByStoredKey && managesKeys(key) && !(await hasOtherAdmin(keys, key)))
      throw new Problem(
        'last_admin_key',
        'This is the last key that manages keys. Make another admin of every collection first.',
      );
    const revokedAt = key.revokedAt ?? new Date().toISOString();
    await keys.revoke(id, revokedAt);
    return shown({ ...key, revokedAt });
  });
}

/** Whether one was ever made. From then on, the service answers no one without a key. */
export const hasKeys = ({ store }: Catalog): Promise<boolean> =>
  store.read(async ({ keys }) => (await keys.list('', 1)).length > 0);

export const findKey = ({ store }: Catalog, secret: string): Promise<Key | undefined> =>
  store.read(({ keys }) => keys.byDigest(secretDigestOf(secret)));
