import { isPostgres } from './location.js';
import type { Store } from './store.js';

export interface OpenOptions {
  /** For a thread that does one job and closes it. */
  isBrief?: boolean;
  /** Refuses a PostgreSQL database that pageprint has never used. */
  mustExist?: boolean;
  /** Opens even a SQLite file that is damaged, and changes only the format of an earlier one. */
  onlyReads?: boolean;
}

/** Opens a SQLite file or a PostgreSQL database, and loads only its own driver. */
export async function openStore(location: string, { isBrief, mustExist, onlyReads }: OpenOptions = {}): Promise<Store> {
  if (isPostgres(location))
    return (await import('./postgres/postgres-store.js')).openPostgresStore(location, {
      mustExist,
      isUnnamed: isBrief,
    });
  if (onlyReads) return (await import('./sqlite/damaged.js')).openDespiteDamage(location);
  return (await import('./sqlite/sqlite-store.js')).openSqliteStore(location, isBrief ? { readers: 1 } : {});
}
