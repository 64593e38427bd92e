import { Readable, pipeline } from 'node:stream';
import { createGzip } from 'node:zlib';
import { Command, Option } from 'commander';
import { ServiceError } from '../../client/errors.js';
import { withClient } from '../connect.js';
import { collectionOption, dbOption, serverOption } from '../options.js';
import { assertWritable, writeToFile, writeToStdout } from '../output.js';

const END = /\n\{"type":"end","records":\d+\}\n$/;
const END_BYTES = 64;

interface Options {
  collection: string;
  secrets?: boolean;
}

export const exportCommand = (): Command =>
  new Command('export')
    .summary('write a collection to a file, with its settings and decisions')
    .description(
      'Write a collection as it is at one moment: its pages, settings, template rulings, pins, accepted clusters, traffic, watch and webhooks. "pageprint import" reads it.',
    )
    .argument('[file]', 'gzipped if it ends in .gz; - for standard output', '-')
    .addOption(dbOption())
    .addOption(serverOption())
    .addOption(collectionOption())
    .addOption(new Option('--secrets', "with the webhooks' secrets and the watch's credentials"))
    .action(exportTo);

async function exportTo(file: string, { collection, secrets }: Options, command: Command): Promise<void> {
  if (file !== '-') await assertWritable(file);
  await withClient(command, 'read', async (client) => {
    const content = whole(await client.exportCollection(collection, { secrets }));
    if (file === '-') return writeToStdout(content);
    // The pipeline passes a failure on to its last stream, and so to the reader of that.
    const packed = /\.gz$/i.test(file) ? pipeline(Readable.from(content), createGzip(), () => {}) : content;
    await writeToFile(file, packed, secrets ? 0o600 : undefined);
  });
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
