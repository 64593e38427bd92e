import { eq, gt, lt } from 'drizzle-orm';
import type { KeyWriter } from '../keys.js';
import type { Engine } from './engine.js';
import { after, given, insertInto, limit, columnsWithout } from './sql.js';
import type { Queries } from './transaction.js';

const [id, digest, revokedAt, expiresAt] = ['id', 'digest', 'revokedAt', 'expiresAt'].map(given);

const queries = {
  byDigest: ({ db, apiKeys }) =>
    db.select(columnsWithout(apiKeys, 'digest')).from(apiKeys).where(eq(apiKeys.digest, digest)),
  byId: ({ db, apiKeys }) => db.select(columnsWithout(apiKeys, 'digest')).from(apiKeys).where(eq(apiKeys.id, id)),
  digestOf: ({ db, apiKeys }) => db.select({ digest: apiKeys.digest }).from(apiKeys).where(eq(apiKeys.id, id)),
  list: ({ db, apiKeys }) =>
    db
      .select(columnsWithout(apiKeys, 'digest'))
      .from(apiKeys)
      .where(gt(apiKeys.id, after))
      .orderBy(apiKeys.id)
      .limit(limit),
  create: ({ apiKeys }) => insertInto(apiKeys),
  revoke: ({ db, apiKeys }) => db.update(apiKeys).set({ revokedAt }).where(eq(apiKeys.id, id)),

  session: ({ db, sessions }) => db.select().from(sessions).where(eq(sessions.digest, digest)),
  createSession: ({ sessions }) => insertInto(sessions),
  deleteSession: ({ db, sessions }) => db.delete(sessions).where(eq(sessions.digest, digest)),
  deleteSessionsBefore: ({ db, sessions }) => db.delete(sessions).where(lt(sessions.expiresAt, expiresAt)),
} satisfies Queries;

export const keyRecords = ({ tx }: Engine): KeyWriter => ({
  byDigest: (digest) => tx.first(queries.byDigest, { digest }),
  byId: (id) => tx.first(queries.byId, { id }),
  digestOf: async (id) => (await tx.first(queries.digestOf, { id }))?.digest,
  list: (after, limit) => tx.all(queries.list, { after, limit }),
  create: (key, digest) => tx.send(queries.create, { ...key, digest }),
  revoke: (id, revokedAt) => tx.send(queries.revoke, { id, revokedAt }),

  session: (digest) => tx.first(queries.session, { digest }),
  createSession: (signIn) => tx.send(queries.createSession, signIn),
  deleteSession: (digest) => tx.send(queries.deleteSession, { digest }),
  deleteSessionsBefore: (expiresAt) => tx.send(queries.deleteSessionsBefore, { expiresAt }),
});
