import { Command } from 'commander';
import { Problem } from '../../contract/problem.js';
import { isPostgres } from '../../store/location.js';
import { grouped } from '../../text/figures.js';
import { assertExisting } from '../database-file.js';
import { dbOption, jsonOption } from '../options.js';
import { assertWritable } from '../output.js';
import { print, printJson } from '../print.js';

export const backupCommand = (): Command =>
  new Command('backup')
    .summary('copy a SQLite database, also while it serves')
    .description(
      'Copy the whole database as it is at one moment. A service may go on reading and writing. An earlier file of that name is replaced only once the copy is complete.',
    )
    .argument('<file>', 'where the copy goes')
    .addOption(dbOption())
    .addOption(jsonOption())
    .action(backup);

async function backup(file: string, { db, json }: { db: string; json?: boolean }): Promise<void> {
  if (isPostgres(db))
    throw new Problem(
      'invalid_request',
      'backup copies a SQLite file. For PostgreSQL, use pg_dump or "pageprint export --all".',
    );
  assertExisting(db);
  await assertWritable(file);
  const { backUp } = await import('../../store/sqlite/backup.js');
  const bytes = backUp(db, file);
  if (json) printJson({ file, bytes });
  else print(`Backed up ${db} to ${file} (${grouped(bytes)} bytes).`);
}
