import { Command } from 'commander';
import type { Client } from '../../client/client.js';
import { REDIRECT_FORMATS, type RedirectFormat } from '../../contract/findings.js';
import { withClient } from '../connect.js';
import { collectionOption, dbOption, option, serverOption } from '../options.js';
import { assertOutput, writeToFile, writeToStdout } from '../output.js';

interface Options {
  collection: string;
  format: RedirectFormat;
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
    .addOption(option('--format <format>', 'the kind of server').choices(REDIRECT_FORMATS).makeOptionMandatory())
    .addOption(
      option('--cures <cures>', 'all also redirects the duplicates whose cure is another')
        .choices(['redirect', 'all'])
        .default('redirect'),
    )
    .addOption(option('-o, --output <file>', 'write them to this file'))
    .action(async (options: Options, command: Command) => {
      if (options.output !== undefined) await assertOutput(options.output);
      await withClient(command, 'read', (client) => redirects(client, options));
    });

async function redirects(client: Client, { collection, format, cures, output }: Options): Promise<void> {
  const file = await client.exportRedirects(collection, format, { cures });
  return output === undefined ? writeToStdout(file) : writeToFile(output, file);
}
