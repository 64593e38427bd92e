import { statSync } from 'node:fs';
import { Readable, pipeline } from 'node:stream';
import { createGzip } from 'node:zlib';
import { Command, Option } from 'commander';
import { ServiceError } from '../../client/errors.js';
import { Problem } from '../../contract/problem.js';
import type { RecordOf } from '../../contract/transfer.js';
import { withClient } from '../connect.js';
import { EXIT } from '../exit.js';
import { withInstallation } from '../installation.js';
import { collectionOption, dbOption, serverOption } from '../options.js';
import { assertOutput, writeToFile, writeToStdout } from '../output.js';
import { warn } from '../print.js';

interface Options {
  collection: string;
  secrets?: boolean;
  all?: boolean;
}

export const exportCommand = (): Command =>
  new Command('export')
    .summary('write a collection or the whole installation to a file')
    .description(
      'Write a collection as it is at one moment: its pages, settings, template rulings, pins, accepted clusters, traffic, watch and webhooks. With --all, write every collection, and also the keys, scans, deliveries and what each watch has learned: all that a move to another database needs. "pageprint import" reads both.',
    )
    .argument('[file]', 'gzipped if it ends in .gz; - for standard output', '-')
    .addOption(dbOption())
    .addOption(serverOption())
    .addOption(collectionOption())
    .addOption(new Option('--secrets', "with the webhooks' secrets and whole URLs, and the watch's credentials"))
    .addOption(new Option('--all', 'the whole installation, always with its secrets; needs --db'))
    .action(exportTo);

async function exportTo(file: string, { collection, secrets, all }: Options, command: Command): Promise<void> {
  if (file !== '-') await assertOutput(file);
  if (all) return exportAll(file, command);
  await withClient(command, 'export', async (client) =>
    write(file, await client.exportCollection(collection, { secrets })),
  );
}

async function exportAll(file: string, command: Command): Promise<void> {
  if (file === '-' && process.stdout.isTTY)
    throw new Problem('invalid_request', '--all writes secrets, so name a file or a pipe for it.');
  const { exportInstallation } = await import('../../transfer/installation/export.js');
  await withInstallation(command, 'export', ({ store }) =>
    store.read((reader) => write(file, exportInstallation(reader))),
  );
}

async function write(file: string, chunks: AsyncIterable<Uint8Array>): Promise<void> {
  const earlier = file === '-' ? undefined : statSync(file, { throwIfNoEntry: false });
  let isPartial = false;
  const content = whole(chunks, ({ what }) => {
    if (earlier?.isFile() && earlier.size > 0)
      throw new Problem(
        'store_unavailable',
        `The database is damaged, so ${file} was not replaced. Name a new file to save what can be read.`,
      );
    isPartial = true;
    warn(`Lost: ${what}`);
  });
  if (file === '-') await writeToStdout(content);
  // The pipeline passes a failure on to its last stream, and so to the reader of that.
  else
    await writeToFile(
      file,
      /\.gz$/i.test(file) ? pipeline(Readable.from(content), createGzip(), () => {}) : content,
      0o600,
    );
  if (!isPartial) return;
  warn('The database is damaged. All else that could be read was exported.');
  process.exitCode = EXIT.damaged;
}

/** A proxy may end an answer early as if it were complete, and that must not pass for a backup. */
async function* whole(
  chunks: AsyncIterable<Uint8Array>,
  onLost: (lost: RecordOf<'lost'>) => void,
): AsyncGenerator<Uint8Array> {
  const decoder = new TextDecoder();
  let [last, unended] = ['', ''];
  for await (const chunk of chunks) {
    const lines = decoder.decode(chunk, { stream: true }).split('\n');
    lines[0] = unended + lines[0];
    unended = lines.pop() ?? '';
    for (last of lines) if (last.startsWith('{"type":"lost"')) onLost(JSON.parse(last) as RecordOf<'lost'>);
    yield chunk;
  }
  if (unended !== '' || !last.startsWith('{"type":"end"'))
    throw new ServiceError('unreachable', 'The export broke off before its end.');
}
