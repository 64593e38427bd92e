import { asc, eq, getTableColumns, gt, lt, sql } from 'drizzle-orm';
import type { Key } from '../../contract/keys.js';
import type { KeyWriter, Session } from '../keys.js';
import { apiKeys, sessions } from './key-schema.js';
import { given, type Db } from './parameters.js';

const { digest: _digest, ...keyRow } = getTableColumns(apiKeys);

/** Every request runs these, so they are prepared. */
// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- Drizzle infers each statement's type.
const prepareReads = (db: Db) => ({
  byDigest: db
    .select(keyRow)
    .from(apiKeys)
    .where(eq(apiKeys.digest, given('digest')))
    .prepare(),
  list: db
    .select(keyRow)
    .from(apiKeys)
    .where(gt(apiKeys.id, given('after')))
    .orderBy(asc(apiKeys.id))
    .limit(sql.placeholder('limit'))
    .prepare(),
});

export class SqliteKeys implements KeyWriter {
  readonly #db: Db;
  readonly #reads: ReturnType<typeof prepareReads>;

  constructor(db: Db) {
    this.#db = db;
    this.#reads = prepareReads(db);
  }

  async byDigest(digest: string): Promise<Key | undefined> {
    return this.#reads.byDigest.get({ digest });
  }

  async byId(id: string): Promise<Key | undefined> {
    return this.#db.select(keyRow).from(apiKeys).where(eq(apiKeys.id, id)).get();
  }

  async digestOf(id: string): Promise<string | undefined> {
    return this.#db.select({ digest: apiKeys.digest }).from(apiKeys).where(eq(apiKeys.id, id)).get()?.digest;
  }

  async list(after: string, limit: number): Promise<Key[]> {
    return this.#reads.list.all({ after, limit });
  }

  async create(key: Key, digest: string): Promise<void> {
    this.#db
      .insert(apiKeys)
      .values({ ...key, digest })
      .run();
  }

  async revoke(id: string, revokedAt: string): Promise<void> {
    this.#db.update(apiKeys).set({ revokedAt }).where(eq(apiKeys.id, id)).run();
  }

  async session(digest: string): Promise<Session | undefined> {
    return this.#db.select().from(sessions).where(eq(sessions.digest, digest)).get();
  }

  async createSession(session: Session): Promise<void> {
    this.#db.insert(sessions).values(session).run();
  }

  async deleteSession(digest: string): Promise<void> {
    this.#db.delete(sessions).where(eq(sessions.digest, digest)).run();
  }

  async deleteSessionsBefore(expiresAt: number): Promise<void> {
    this.#db.delete(sessions).where(lt(sessions.expiresAt, expiresAt)).run();
  }
}
