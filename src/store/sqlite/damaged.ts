import { chmodSync, copyFileSync, existsSync, mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Store } from '../store.js';
import { explained, isDamage, isReadOnly } from './failures.js';
import { PRIVATE_MODE, connect, tolerateCut } from './file.js';
import { migrate, readMigrations } from './migrate.js';
import { openSqliteStore } from './sqlite-store.js';

/**
 * Opens a file for reading, or a copy of one that is damaged or read-only and so cannot be migrated or given a log.
 * A damaged one does without the new indexes, which read every row.
 */
export async function openDespiteDamage(file: string): Promise<Store> {
  let isDamaged: boolean;
  try {
    return await openSqliteStore(file, { onlyReads: true });
  } catch (error) {
    isDamaged = isDamage(error);
    // With a log it may be in use, and a copy would be of no one moment.
    if (!isDamaged && (!isReadOnly((error as Error).cause) || existsSync(`${file}-wal`))) throw error;
  }
  const folder = mkdtempSync(join(tmpdir(), 'pageprint-'));
  const copy = join(folder, 'copy.db');
  try {
    for (const suffix of ['', '-wal'].filter((suffix) => existsSync(file + suffix))) {
      copyFileSync(file + suffix, copy + suffix);
      chmodSync(copy + suffix, PRIVATE_MODE);
    }
    const db = tolerateCut(connect(copy));
    try {
      db.pragma('journal_mode = MEMORY');
      migrate(
        db,
        readMigrations().map((steps) => steps.filter((step) => !isDamaged || !/^\s*CREATE INDEX/.test(step))),
      );
    } finally {
      db.close();
    }
    const store = await openSqliteStore(copy, { onlyReads: true });
    // A reader connects when it is first used, and the copy is about to go.
    await store.read(async () => {});
    return store;
  } catch (error) {
    throw explained(isDamage(error) ? error.cause : error, file);
  } finally {
    // An open file can still be read, and so no signal leaves it behind. Windows keeps it.
    await rm(folder, { recursive: true }).catch(() => {});
  }
}
