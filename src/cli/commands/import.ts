import { Readable } from 'node:stream';
import { Command, Option } from 'commander';
import { Problem } from '../../contract/problem.js';
import type { ImportResult } from '../../contract/transfer.js';
import { counted } from '../../text/figures.js';
import { withClient } from '../connect.js';
import { dbOption, jsonOption, option, serverOption } from '../options.js';
import { print, printJson, warn } from '../print.js';
import { Progress } from '../progress.js';
import { chunksOf, nameOf } from '../read-page.js';

interface Options {
  collection?: string;
  replace?: boolean;
  json?: boolean;
}

export const importCommand = (): Command =>
  new Command('import')
    .summary('make a collection from an export')
    .description('Make a collection from a file of "pageprint export", whole or not at all.')
    .argument('<file>', 'an export, plain or gzipped, or - for standard input')
    .addOption(dbOption())
    .addOption(serverOption())
    .addOption(option('-c, --collection <name>', 'the collection (default: the name in the file)'))
    .addOption(new Option('--replace', 'delete what the collection has, once the whole file is read'))
    .addOption(jsonOption())
    .action(importFrom);

async function importFrom(file: string, { collection, replace, json }: Options, command: Command): Promise<void> {
  const rest = chunksOf(file);
  const progress = new Progress();
  try {
    // A foreign file is refused here, before a database is made for it.
    const { name, start } = await opening(rest).catch((error: unknown) => {
      throw error instanceof Problem ? new Problem(error.code, `${nameOf(file)}: ${error.message}`) : error;
    });
    async function* chunks(): AsyncGenerator<Uint8Array> {
      yield* start;
      let bytes = 0;
      for await (const chunk of rest) {
        bytes += chunk.length;
        progress.show(`Importing ${nameOf(file)}, ${Math.round(bytes / 1e6)} MB so far`);
        yield chunk;
      }
    }
    const result = await withClient(command, 'write', (client) => {
      const body = Readable.toWeb(Readable.from(chunks(), { highWaterMark: 1 })) as ReadableStream<Uint8Array>;
      return client.importCollection(collection ?? name, body, { replace });
    });
    progress.clear();
    for (const warning of result.warnings) warn(warning);
    if (json) printJson(result);
    else print(summaryOf(result));
  } finally {
    progress.clear();
    await rest.return(undefined);
  }
}

/** The collection's name in the file, and the chunks that were read to learn it. */
async function opening(chunks: AsyncIterator<Uint8Array>): Promise<{ name: string; start: Uint8Array[] }> {
  const { collectionIn, readExport } = await import('../../transfer/read.js');
  const start: Uint8Array[] = [];
  async function* kept(): AsyncGenerator<Uint8Array> {
    for (let next = await chunks.next(); !next.done; next = await chunks.next()) {
      start.push(next.value);
      yield next.value;
    }
  }
  const records = readExport(kept());
  const { name } = await collectionIn(records);
  await records.return();
  return { name, start };
}

function summaryOf({ collection, pages, rulings, choices, traffic, webhooks, watch }: ImportResult): string {
  const parts = [
    counted(pages, 'page'),
    rulings > 0 && counted(rulings, 'template ruling'),
    choices > 0 && counted(choices, 'pinned or accepted page'),
    traffic > 0 && `the traffic of ${counted(traffic, 'URL')}`,
    webhooks > 0 && counted(webhooks, 'webhook'),
    watch && 'the watch',
  ];
  return `Imported into "${collection}": ${parts.filter(Boolean).join(', ')}.`;
}
