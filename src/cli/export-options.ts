// `--format` and `--output`, for the commands that can export a whole list.
import { Option, type Command } from 'commander';
import type { ExportFormat } from '../client/inputs.js';
import { Problem } from '../contract/problem.js';
import { option } from './options.js';
import { assertOutput } from './output.js';
import { extensionOf } from './read-page.js';

export interface ExportOptions {
  format?: ExportFormat;
  output?: string;
}

const FORMAT_OF_EXTENSION = new Map<string, ExportFormat>([
  ['csv', 'csv'],
  ['ndjson', 'ndjson'],
  ['jsonl', 'ndjson'],
]);

export const formatByName = (path: string): ExportFormat | undefined => FORMAT_OF_EXTENSION.get(extensionOf(path));

/** `--output` is no variable: one that was set for a scan would have its file written over. */
export const addExportOptions = (command: Command): Command =>
  command
    .addOption(option('--format <format>', 'export them all').choices(['csv', 'ndjson']).conflicts(['json', 'limit']))
    .addOption(
      new Option('-o, --output <file>', 'export them all to this .csv or .ndjson file').conflicts(['json', 'limit']),
    )
    .hook('preAction', async () => {
      const options = command.opts<ExportOptions>();
      if (options.output === undefined) return;
      await assertOutput(options.output);
      options.format ??= formatByName(options.output);
      if (options.format === undefined)
        throw new Problem('invalid_request', '--output: name a .csv or .ndjson file, or give --format.');
    });
