import { isPostgres } from './location.js';
import type { Store } from './store.js';

export interface OpenOptions {
  /** Refuses a PostgreSQL database that pageprint has never used. */
  mustExist?: boolean;
  /** Opens even a SQLite file that is damaged, and changes only the format of an earlier one. */
  onlyReads?: boolean;
}

/** Opens a SQLite file or a PostgreSQL database, and loads only its own driver. */
export async function openStore(location: string, { mustExist, onlyReads }: OpenOptions = {}): Promise<Store> {
  if (isPostgres(location))
    return (await import('./postgres/postgres-store.js')).openPostgresStore(location, { mustExist });
  if (onlyReads) return (await import('./sqlite/damaged.js')).openDespiteDamage(location);
  return (await import('./sqlite/sqlite-store.js')).openSqliteStore(location);
}

/** For a further thread of a process that has the database open. It connects when it is first used. */
export async function joinStore(location: string): Promise<Store> {
  return isPostgres(location)
    ? (await import('./postgres/postgres-store.js')).joinPostgresStore(location)
    : (await import('./sqlite/sqlite-store.js')).joinSqliteStore(location);
}
