import type { Key } from '../contract/keys.js';

export interface KeyReader {
  /** Revoked keys too. */
  byDigest(digest: string): Promise<Key | undefined>;
  byId(id: string): Promise<Key | undefined>;
  list(afterId: string, limit: number): Promise<Key[]>;
}

export interface KeyWriter extends KeyReader {
  create(key: Key, digest: string): Promise<void>;
  revoke(id: string, revokedAt: string): Promise<void>;
}
