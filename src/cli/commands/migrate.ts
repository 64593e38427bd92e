import { Command, Option } from 'commander';
import { REDIRECT_FORMATS } from '../../contract/redirects.js';
import type { MigrateOptions } from '../migrate/migrate.js';
import {
  allowHostOption,
  browserOption,
  dbOption,
  jsonOption,
  option,
  positiveInteger,
  serverOption,
  webUrl,
} from '../options.js';
import { addFetchOptions } from '../scan/options.js';

const EXAMPLES = `
A login, headers, cookies and --ignore-robots are for the new site. For other
settings, scan a side into a collection first, and name that.

Examples:
  pageprint migrate https://old.example https://new.example -o map.csv
  pageprint migrate https://example.com ./public --new-url https://example.com
  pageprint migrate old new --format nginx -o redirects.conf
  pageprint migrate https://old.example https://new.example --verify`;

export function migrateCommand(): Command {
  const command = new Command('migrate')
    .summary("map an old site's pages to a new site's, and export the redirects")
    .description(
      'Find the successor of each old page. An address or a folder is scanned into a collection of its own. ' +
        'An old address is scanned only once, as the launch replaces what it serves.',
    )
    .argument('<old>', 'the address of a site or a sitemap, a folder, or a collection')
    .argument('<new>', 'the same')
    .optionsGroup('The sites:')
    .addOption(option('--old-url <url>', 'where the old folder is served').argParser(webUrl))
    .addOption(option('--new-url <url>', 'where the new folder or staging site will be served').argParser(webUrl))
    .addOption(option('--rescan-old', 'scan the old address again; do this only before the launch'))
    .addOption(option('--meaning', 'also match the pages that are scanned by meaning'))
    .addOption(option('--follow-links', 'follow links even if there is a sitemap'))
    .addOption(option('--confirm-removals', 'take it as meant if many stored pages are gone or replaced'));
  return addFetchOptions(command)
    .addOption(allowHostOption())
    .addOption(browserOption())
    .optionsGroup('The result:')
    .addOption(new Option('-o, --output <file>', 'write the map to a .csv or .ndjson file, or in --format'))
    .addOption(
      option('--format <format>', 'all rows, or the redirects for a server').choices([
        'csv',
        'ndjson',
        ...REDIRECT_FORMATS,
      ]),
    )
    .addOption(
      option('--limit <count>', 'the most rows to list (default: 20, or all with --json)').argParser(positiveInteger),
    )
    .addOption(jsonOption().conflicts(['format', 'output']))
    .addOption(
      new Option('--verify', 'scan nothing; fetch each old address, and report what is wrong').conflicts([
        'format',
        'output',
        'rescanOld',
      ]),
    )
    .optionsGroup('Options:')
    .addOption(dbOption())
    .addOption(serverOption())
    .addHelpText('after', EXAMPLES)
    .action(async (from: string, to: string, options: MigrateOptions) =>
      (await import('../migrate/migrate.js')).mapMigration(from, to, options, command),
    );
}
