import { copyFileSync, existsSync, mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Store } from '../store.js';
import { explained, isDamage } from './failures.js';
import { connect, tolerateCut } from './file.js';
import { migrate, readMigrations } from './migrate.js';
import { openSqliteStore } from './sqlite-store.js';

/** Opens a file for reading. If damage keeps it from being migrated, a copy is, without the indexes that read every row. */
export async function openDespiteDamage(file: string): Promise<Store> {
  try {
    return await openSqliteStore(file, { onlyReads: true });
  } catch (error) {
    if (!isDamage(error)) throw error;
  }
  const folder = mkdtempSync(join(tmpdir(), 'pageprint-'));
  const copy = join(folder, 'copy.db');
  try {
    for (const suffix of ['', '-wal']) if (existsSync(file + suffix)) copyFileSync(file + suffix, copy + suffix);
    const db = tolerateCut(connect(copy));
    try {
      db.pragma('journal_mode = MEMORY');
      migrate(
        db,
        readMigrations().map((steps) => steps.filter((step) => !/^\s*CREATE INDEX/.test(step))),
      );
    } finally {
      db.close();
    }
    return await openSqliteStore(copy, { onlyReads: true });
  } catch (error) {
    throw explained(isDamage(error) ? error.cause : error, file);
  } finally {
    // An open file can still be read, and so no signal leaves it behind. Windows keeps it.
    await rm(folder, { recursive: true }).catch(() => {});
  }
}
