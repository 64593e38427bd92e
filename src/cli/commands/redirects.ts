import { Command, Option } from 'commander';
import type { Client } from '../../client/client.js';
import { Problem } from '../../contract/problem.js';
import { REDIRECT_FORMATS, REDIRECT_TALLY, type RedirectFormat } from '../../contract/redirects.js';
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
    .description(
      "Export a redirect for each other spelling of a page's address, and for each plain copy of a pinned page. " +
        "The file's comments say where it goes, and what was left out.",
    )
    .addOption(dbOption())
    .addOption(serverOption())
    .addOption(collectionOption())
    .addOption(option('--format <format>', 'the kind of server; required').choices(REDIRECT_FORMATS))
    .addOption(
      option('--cures <cures>', 'all adds the same page at other addresses: print views, parameters and exact copies')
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
  // The tally would else go unseen.
  const tally = new RegExp(`${REDIRECT_TALLY}([^.]*)`).exec(file)?.[1];
  if (output !== undefined) warn(`${tally}. ${output} says where it goes.`);
}
