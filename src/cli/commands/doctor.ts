import { Command } from 'commander';
import { databaseName } from '../../store/location.js';
import { counted } from '../../util/figures.js';
import { assertExisting } from '../database-file.js';
import type { Diagnosis } from '../diagnosis.js';
import { EXIT } from '../exit.js';
import { dbOption, jsonOption } from '../options.js';
import { print, printJson } from '../print.js';
import { Progress } from '../progress.js';

export const doctorCommand = (): Command =>
  new Command('doctor')
    .summary('verify a database')
    .description(
      "Verify a database, also while it serves: a SQLite file's own structure, the format, and that each page is whole, is found by its fingerprints and is rightly paired. It changes nothing.",
    )
    .addOption(dbOption())
    .addOption(jsonOption())
    .action(doctor);

async function doctor({ db, json }: { db: string; json?: boolean }): Promise<void> {
  assertExisting(db);
  const { diagnose } = await import('../diagnosis.js');
  const progress = new Progress();
  const diagnosis = await diagnose(db, (status) => progress.show(status)).finally(() => progress.clear());
  if (!diagnosis.sound) process.exitCode = EXIT.damaged;
  if (json) printJson(diagnosis);
  else print(...linesOf(databaseName(db), diagnosis));
}

function linesOf(db: string, { sound, format, faults, collections, notes }: Diagnosis): string[] {
  return [
    `${db}: format ${format ?? 'unknown'}`,
    ...faults.map((fault) => `  ${fault}`),
    ...collections.flatMap(({ name, pages, faults }) => [
      `"${name}": ${counted(pages, 'page')}`,
      ...faults.flatMap(({ detail, examples }) => [`  ${detail}`, ...examples.map((id) => `    ${id}`)]),
    ]),
    ...notes,
    sound
      ? 'No damage was found.'
      : 'The database is damaged. Restore a backup, or save what can be read with "pageprint export --all FILE", which names what is lost, and import that into a new database.',
  ];
}
