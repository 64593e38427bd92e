// API keys move as their digests, so the same keys open the new place.
import type { Moved } from '../../contract/installation.js';
import type { Reader, Writer } from '../../store/store.js';
import { walk } from '../../util/walk.js';
import { refusal } from '../read.js';

export async function* exportedKeys({ keys }: Reader): AsyncGenerator<Moved<'key'>> {
  for await (const some of walk(keys.list.bind(keys), ({ id }) => id)) {
    for (const { id, name, access, rateLimit, createdAt, revokedAt } of some) {
      const digest = await keys.digestOf(id);
      if (digest !== undefined) yield { type: 'key', id, name, access, rateLimit, createdAt, revokedAt, digest };
    }
  }
}

/** A key that either side has revoked is revoked, so that an old export brings none back to life. */
export async function restoreKey({ keys }: Writer, { type: _type, digest, ...key }: Moved<'key'>): Promise<void> {
  const [namesake, same] = [await keys.byId(key.id), await keys.byDigest(digest)];
  if (namesake?.id !== same?.id) throw refusal(`The key ${key.id} clashes with another key in the database.`);
  if (same === undefined) await keys.create(key, digest);
  else if (same.revokedAt === null && key.revokedAt !== null) await keys.revoke(key.id, key.revokedAt);
}
