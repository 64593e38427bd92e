import type { Key } from '../contract/keys.js';

export interface Session {
  /** Of its token. */
  digest: string;
  /** A stored key's id, or the seal of a key that is not stored. */
  holder: string;
  expiresAt: number;
}

export interface KeyReader {
  /** Revoked keys too. */
  byDigest(digest: string): Promise<Key | undefined>;
  byId(id: string): Promise<Key | undefined>;
  digestOf(id: string): Promise<string | undefined>;
  list(afterId: string, limit: number): Promise<Key[]>;
  session(digest: string): Promise<Session | undefined>;
}

export interface KeyWriter extends KeyReader {
  create(key: Key, digest: string): Promise<void>;
  revoke(id: string, revokedAt: string): Promise<void>;
  createSession(session: Session): Promise<void>;
  deleteSession(digest: string): Promise<void>;
  deleteSessionsBefore(expiresAt: number): Promise<void>;
}
