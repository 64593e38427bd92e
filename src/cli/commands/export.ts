import { Readable, pipeline } from 'node:stream';
import { createGzip } from 'node:zlib';
import { Command, Option } from 'commander';
import { ServiceError } from '../../client/errors.js';
import { Problem } from '../../contract/problem.js';
import { withClient } from '../connect.js';
import { withInstallation } from '../installation.js';
import { collectionOption, dbOption, serverOption } from '../options.js';
import { assertOutput, writeToFile, writeToStdout } from '../output.js';

const END = /\n\{"type":"end","records":\d+\}\n$/;
const END_BYTES = 64;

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
    .addOption(new Option('--secrets', "with the webhooks' secrets and the watch's credentials"))
    .addOption(new Option('--all', 'the whole installation, always with its secrets; needs --db'))
    .action(exportTo);

async function exportTo(file: string, { collection, secrets, all }: Options, command: Command): Promise<void> {
  if (file !== '-') await assertOutput(file);
  if (all) return exportAll(file, command);
  await withClient(command, 'read', async (client) =>
    write(file, whole(await client.exportCollection(collection, { secrets })), { secrets }),
  );
}

async function exportAll(file: string, command: Command): Promise<void> {
  if (file === '-' && process.stdout.isTTY)
    throw new Problem('invalid_request', '--all writes secrets, so name a file or a pipe for it.');
  const { exportInstallation } = await import('../../transfer/installation/export.js');
  await withInstallation(command, 'read', ({ store }) =>
    store.read((reader) => write(file, exportInstallation(reader), { secrets: true })),
  );
}

function write(file: string, content: AsyncIterable<Uint8Array>, { secrets }: Pick<Options, 'secrets'>): Promise<void> {
  if (file === '-') return writeToStdout(content);
  // The pipeline passes a failure on to its last stream, and so to the reader of that.
  const packed = /\.gz$/i.test(file) ? pipeline(Readable.from(content), createGzip(), () => {}) : content;
  return writeToFile(file, packed, secrets ? 0o600 : undefined);
}

/** A proxy may end an answer early as if it were complete, and that must not pass for a backup. */
async function* whole(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  let tail = Buffer.alloc(0);
  for await (const chunk of chunks) {
    tail = Buffer.concat([tail, chunk.subarray(-END_BYTES)]).subarray(-END_BYTES);
    yield chunk;
  }
  if (!END.test(tail.toString())) throw new ServiceError('unreachable', 'The export broke off before its end.');
}
