import { eq, getTableColumns, gt, lt } from 'drizzle-orm';
import type { Key } from '../../contract/keys.js';
import type { KeyWriter, Session } from '../keys.js';
import type { Connection } from './connection.js';
import { apiKeys, sessions } from './schema/keys.js';
import { after, db, given, limit, parametersFor, selection, statement } from './statement.js';

const { digest: _digest, ...keyRow } = getTableColumns(apiKeys);

const digest = given('digest', 'text');
const [isKey, isSession] = [eq(apiKeys.id, given('id', 'text')), eq(sessions.digest, digest)];

const statements = {
  byDigest: selection(db.select(keyRow).from(apiKeys).where(eq(apiKeys.digest, digest))),
  byId: selection(db.select(keyRow).from(apiKeys).where(isKey)),
  digestOf: selection(db.select({ digest: apiKeys.digest }).from(apiKeys).where(isKey)),
  list: selection(db.select(keyRow).from(apiKeys).where(gt(apiKeys.id, after)).orderBy(apiKeys.id).limit(limit)),
  create: statement(db.insert(apiKeys).values(parametersFor(getTableColumns(apiKeys)))),
  revoke: statement(
    db
      .update(apiKeys)
      .set({ revokedAt: given('revokedAt', 'text') })
      .where(isKey),
  ),
  session: selection(db.select().from(sessions).where(isSession)),
  createSession: statement(db.insert(sessions).values(parametersFor(getTableColumns(sessions)))),
  deleteSession: statement(db.delete(sessions).where(isSession)),
  deleteSessionsBefore: statement(db.delete(sessions).where(lt(sessions.expiresAt, given('expiresAt', 'float8')))),
};

export class PostgresKeys implements KeyWriter {
  readonly #db: Connection;

  constructor(db: Connection) {
    this.#db = db;
  }

  byDigest(digest: string): Promise<Key | undefined> {
    return this.#db.first(statements.byDigest, { digest });
  }

  byId(id: string): Promise<Key | undefined> {
    return this.#db.first(statements.byId, { id });
  }

  async digestOf(id: string): Promise<string | undefined> {
    return (await this.#db.first(statements.digestOf, { id }))?.digest;
  }

  list(after: string, limit: number): Promise<Key[]> {
    return this.#db.all(statements.list, { after, limit });
  }

  create(key: Key, digest: string): Promise<void> {
    return this.#db.send(statements.create, { ...key, digest });
  }

  revoke(id: string, revokedAt: string): Promise<void> {
    return this.#db.send(statements.revoke, { id, revokedAt });
  }

  session(digest: string): Promise<Session | undefined> {
    return this.#db.first(statements.session, { digest });
  }

  createSession(session: Session): Promise<void> {
    return this.#db.send(statements.createSession, { ...session });
  }

  deleteSession(digest: string): Promise<void> {
    return this.#db.send(statements.deleteSession, { digest });
  }

  deleteSessionsBefore(expiresAt: number): Promise<void> {
    return this.#db.send(statements.deleteSessionsBefore, { expiresAt });
  }
}
