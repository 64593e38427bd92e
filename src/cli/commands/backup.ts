import { statSync } from 'node:fs';
import { Command } from 'commander';
import { Problem } from '../../contract/problem.js';
import { isPostgres } from '../../store/location.js';
import { grouped } from '../../util/figures.js';
import { assertExisting } from '../database-file.js';
import type { Diagnosis } from '../diagnosis.js';
import { replaceFile } from '../draft.js';
import { dbOption, jsonOption } from '../options.js';
import { assertWritable } from '../output.js';
import { print, printJson } from '../print.js';

/** Their fingerprints, some 200 each, are spread over the whole index. */
const SAMPLE = 500;

export const backupCommand = (): Command =>
  new Command('backup')
    .summary('copy a SQLite database, also while it serves')
    .description(
      'Copy the whole database as it is at one moment. A service may go on reading and writing. An earlier file of that name is replaced only once the copy is complete and verified.',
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
  const [{ backupTarget, copyDatabase }, { examineFile }, { diagnose }] = await Promise.all([
    import('../../store/sqlite/backup.js'),
    import('../../store/sqlite/examine.js'),
    import('../diagnosis.js'),
  ]);
  const target = backupTarget(db, file);
  // Copying may make a sound file of a damaged one, less some rows.
  refuseDamage(db, examineFile(db).faults);
  await replaceFile(target, async (draft) => {
    copyDatabase(db, draft, `The backup ${target}`);
    refuseDamage(db, faultsOf(await diagnose(draft, () => {}, SAMPLE)));
  });
  const bytes = statSync(target).size;
  if (json) printJson({ file, bytes });
  else print(`Backed up ${db} to ${file} (${grouped(bytes)} bytes).`);
}

const faultsOf = ({ faults, collections }: Diagnosis): string[] => [
  ...faults,
  ...collections.flatMap(({ name, faults }) => faults.map(({ detail }) => `"${name}": ${detail}`)),
];

function refuseDamage(db: string, faults: string[]): void {
  if (faults.length === 0) return;
  throw new Problem(
    'store_unavailable',
    `${db} is damaged, so no backup was written or replaced. See what "pageprint doctor" finds. ${faults[0]}`,
  );
}
