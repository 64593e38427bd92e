import { Command, Option } from 'commander';
import type { Client } from '../../client/client.js';
import { REDIRECT_FORMATS, type RedirectFormat } from '../../contract/redirects.js';
import { Problem } from '../../contract/problem.js';
import { withClient } from '../connect.js';
import { collectionOption, dbOption, option, serverOption } from '../options.js';
import { assertOutput, writeOut } from '../output.js';
import { warn } from '../print.js';

interface Options {
  collection: string;
  format?: RedirectFormat;
  cures: 'redirect' | 'all';
  output?: string;
}

export const redirectsCommand = (): Command =>
  new Command('redirects')
    .summary('export the advised redirects for a web server')
    .description('Export the advised redirects. A comment at the top says where the file goes, and what was left out.')
    .addOption(dbOption())
    .addOption(serverOption())
    .addOption(collectionOption())
    .addOption(option('--format <format>', 'the kind of server; required').choices(REDIRECT_FORMATS))
    .addOption(
      option('--cures <cures>', 'all also redirects the duplicates whose cure is another')
        .choices(['redirect', 'all'])
        .default('redirect'),
    )
    .addOption(new Option('-o, --output <file>', 'write them to this file'))
    .action(async (options: Options, command: Command) => {
      const { format, output } = options;
      if (format === undefined)
        throw new Problem('invalid_request', `--format: name the kind of server: ${REDIRECT_FORMATS.join(', ')}.`);
      if (output !== undefined) await assertOutput(output);
      await withClient(command, 'read', (client) => redirects(client, format, options));
    });

async function redirects(
  client: Client,
  format: RedirectFormat,
  { collection, cures, output }: Options,
): Promise<void> {
  const file = await new Response(await client.exportRedirects(collection, format, { cures })).text();
  await writeOut(output, [file]);
  // The first line is the tally, which would else go unseen.
  if (output !== undefined)
    warn(`${file.slice(file.indexOf(': ') + 2, file.indexOf('\n'))} ${output} says where it goes.`);
}
