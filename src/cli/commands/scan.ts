import { Command } from 'commander';
import {
  addRuleOptions,
  allowHostOption,
  browserOption,
  collectionOption,
  dbOption,
  jsonOption,
  option,
  positiveInteger,
  serverOption,
  webUrl,
} from '../options.js';
import { parseFailures } from '../scan/fail-on.js';
import { addFetchOptions, addScopeOptions } from '../scan/options.js';
import type { ScanOptions } from '../scan/scan.js';

const EXAMPLES = `
Examples:
  pageprint scan https://example.com
  pageprint scan https://example.com/sitemap.xml --exclude /tag/ --output duplicates.csv
  pageprint scan https://example.com --report report.html
  pageprint scan urls.csv
  pageprint scan ./public --base-url https://example.com --baseline known.json
  pageprint scan ./public --base-url https://example.com --fail-on canonical-conflict,soft-404`;

export function scanCommand(): Command {
  const command = new Command('scan')
    .summary("fetch a site's pages and list its duplicates")
    .description(
      "Fetch and store a site's pages, and list its duplicates. An interrupted scan goes on when it is run again.",
    )
    .argument('<site>', 'the address of a site, a sitemap or a feed; a sitemap, list or CSV file, or -; or a folder');
  addScopeOptions(command)
    .addOption(option('--max-pages <count>', 'the most URLs to fetch').argParser(positiveInteger))
    .addOption(option('--base-url <url>', "where a folder is served, or the site of a file's URLs").argParser(webUrl))
    .addOption(option('--column <name>', "the CSV file's column of URLs, by its name or number"))
    .addOption(option('--confirm-removals', 'take it as meant if many stored pages are gone or replaced'))
    .addOption(option('--restart', 'start anew, even if the same scan was interrupted'));
  addFetchOptions(command)
    .addOption(allowHostOption())
    .addOption(browserOption())
    .optionsGroup('The result:')
    .addOption(
      option('-o, --output <file>', 'export the clusters to a .csv, .ndjson or .json file; JSON has the findings too'),
    )
    .addOption(option('--format <format>', 'export them in this format').choices(['csv', 'json', 'ndjson']))
    .addOption(jsonOption().conflicts('format'))
    .addOption(option('--unresolved', 'export only the clusters that need work'))
    .addOption(option('--report <file>', 'write the overview, findings and comparisons as one .html file'))
    .addOption(option('--urls <file>', 'export every URL with its outcome to a .csv or .ndjson file'))
    .addOption(
      option('--fail-on <kinds>', 'duplicates, errors, findings, or kinds of finding: sets the exit code').argParser(
        parseFailures,
      ),
    )
    .addOption(option('--baseline <file>', 'an earlier export; fail only on duplicates and findings that it lacks'));
  return (
    addRuleOptions(command)
      .optionsGroup('Options:')
      .addOption(dbOption())
      .addOption(serverOption())
      .addOption(collectionOption())
      .addHelpText('after', EXAMPLES)
      // The crawler is loaded only here, so that the other commands start quickly.
      .action(async (site: string, options: ScanOptions) =>
        (await import('../scan/scan.js')).scan(site, options, command),
      )
  );
}
