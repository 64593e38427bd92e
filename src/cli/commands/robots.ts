import { Command } from 'commander';
import { readBounded } from '../../contract/limits.js';
import { Problem } from '../../contract/problem.js';
import type { RobotsVerdict } from '../../contract/robots.js';
import { ROBOTS_LIMIT_BYTES } from '../../crawl/robots/parse.js';
import { withClient } from '../connect.js';
import { EXIT } from '../exit.js';
import { allowHostOption, jsonOption, option } from '../options.js';
import { print, printJson, warn } from '../print.js';
import { chunksOf, inputNameOf } from '../read-page.js';
import type { SiteRobots } from '../site-robots.js';

interface Options {
  file?: string;
  userAgent: string;
  allowHost?: string[];
  json?: boolean;
}

type Verdict = RobotsVerdict & { url: string; reason: string };

export const robotsCommand = (): Command =>
  new Command('robots')
    .summary('say whether robots.txt allows a URL')
    .description("Say whether a site's robots.txt allows each URL, and name the deciding rule and its line.")
    .argument('<urls...>', 'the URLs; with --file, paths will do')
    .addOption(option('--user-agent <name>', "the crawler's name, or its whole User-Agent header").default('pageprint'))
    .addOption(option('--file <file>', "a robots.txt to try, or -, in place of the site's own"))
    .addOption(allowHostOption())
    .addOption(jsonOption())
    .action(robots);

async function robots(addresses: string[], options: Options, command: Command): Promise<void> {
  const { file, userAgent, allowHost = [] } = options;
  const questions =
    file === undefined
      ? await (await import('../site-robots.js')).robotsOfSites(addresses, userAgent, allowHost)
      : await robotsInFile(addresses, file);
  const verdicts: Verdict[] = [];
  await withClient(command, 'none', async (client) => {
    for (const { url, bytes, refusal, absence } of questions) {
      const verdict = await client.testRobots({ url, userAgent, robotsBase64: Buffer.from(bytes).toString('base64') });
      const reason = verdict.rule === null ? 'no rule matches' : `line ${verdict.line}: ${verdict.rule}`;
      const warnings = (refusal ?? absence) === undefined ? verdict.warnings : [];
      verdicts.push({
        url,
        ...verdict,
        warnings,
        allowed: verdict.allowed && !refusal,
        reason: refusal ?? absence ?? reason,
      });
    }
  });
  if (verdicts.some(({ allowed }) => !allowed)) process.exitCode = EXIT.forbidden;
  if (options.json) return printJson(verdicts);
  for (const warning of new Set(verdicts.flatMap(({ warnings }) => warnings))) warn(warning);
  for (const { url, allowed, reason } of verdicts) print(`${allowed ? 'allowed' : 'blocked'}  ${url}  (${reason})`);
}

async function robotsInFile(urls: string[], file: string): Promise<SiteRobots[]> {
  const bytes = await readBounded(chunksOf(file), 'The file').catch((error: unknown) => {
    throw error instanceof Problem ? new Problem(error.code, `${inputNameOf(file)}: ${error.message}`) : error;
  });
  // The answer is the same without what no crawler reads, and the request stays small.
  return urls.map((url) => ({ url, bytes: bytes.subarray(0, ROBOTS_LIMIT_BYTES + 1) }));
}
