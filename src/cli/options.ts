import { InvalidArgumentError, Option, type Command } from 'commander';
import type { RuleQuery } from '../client/inputs.js';
import { Problem } from '../contract/problem.js';
import { DEFAULT_COLLECTION } from '../contract/settings.js';
import { METHODS } from '../core/match/methods.js';
import { isProgram } from '../crawl/render/installed.js';
import { parseWebUrl } from '../util/url.js';

/** A flag that is also a variable: `--min-segments` is PAGEPRINT_MIN_SEGMENTS. */
export function option(flags: string, description: string): Option {
  const flag = new Option(flags, description);
  return flag.env(`PAGEPRINT_${flag.name().toUpperCase().replaceAll('-', '_')}`);
}

export const dbOption = (): Option =>
  option('--db <file-or-url>', 'a SQLite file, or a postgres:// URL').default('pageprint.db');

export const collectionOption = (): Option =>
  option('-c, --collection <name>', 'the collection').default(DEFAULT_COLLECTION);

export const serverOption = (): Option =>
  option('--server <url>', 'use a running service, with the key in PAGEPRINT_API_KEY').argParser(
    (url) => webUrl(url).href,
  );

export const jsonOption = (): Option => option('--json', 'print JSON');

/** For a flag that can be given several times. */
export const repeatable = (value: string, earlier: string[] = []): string[] => [...earlier, value];

/** The same, where one value, such as a variable's, can also list several. */
export const collectCommaList = (value: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...value.split(/[\s,]+/).filter(Boolean),
];

export const allowHostOption = (): Option =>
  option('--allow-host <host-or-cidr>', 'a further private host to fetch from; repeatable').argParser(collectCommaList);

export const browserOption = (): Option =>
  option('--browser <file>', 'the Chrome, Chromium or Edge that renders pages (default: the installed one)').argParser(
    (path) => {
      if (isProgram(path)) return path;
      throw new InvalidArgumentError('It must be the path of a program.');
    },
  );

export function positiveInteger(value: string): number {
  if (!/^[1-9]\d*$/.test(value)) throw new InvalidArgumentError('It must be a whole number above 0.');
  return Number(value);
}

export function webUrl(address: string): URL {
  const url = parseWebUrl(address);
  if (url === undefined) throw new InvalidArgumentError('It must start with http:// or https://.');
  if (url.username !== '' || url.password !== '')
    throw new Problem('invalid_request', 'An address must not hold a user name or a password.');
  return url;
}

/** They are passed on as typed, and the API validates them. */
export interface RuleOptions {
  method?: string;
  threshold?: string;
  minSegments?: string;
  maxWeightDistance?: string;
}

export function addRuleOptions(command: Command): Command {
  return command
    .addOption(option('-m, --method <name>', 'what makes two pages duplicates').choices(METHODS))
    .addOption(option('-t, --threshold <share>', 'for passages: the least similarity, such as 0.8'))
    .addOption(option('--min-segments <count>', 'for segments: how many must be equal'))
    .addOption(
      option('--max-weight-distance <distance>', 'for the weighted variants: the distance must be below this'),
    );
}

/** Flags as they were typed stand for a query's values: both travel as text, and the API names what is wrong. */
export const asTyped = <Query>(flags: { [Name in keyof Query]?: string }): Query => flags as Query;

export const ruleQuery = ({ method, threshold, minSegments, maxWeightDistance }: RuleOptions): RuleQuery =>
  asTyped<RuleQuery>({ method, threshold, minSegments, maxWeightDistance });

/** Keys have no flag, because other users of the machine can read a command line. Several let one be replaced. */
export function apiKeysFromEnv(): string[] {
  const keys = (process.env.PAGEPRINT_API_KEY ?? '')
    .split(',')
    .map((key) => key.trim())
    .filter(Boolean);
  if (keys.some((key) => !/^[!-~]+$/.test(key))) {
    throw new Problem(
      'invalid_request',
      'PAGEPRINT_API_KEY: a key must be printable ASCII without spaces. Separate several with commas.',
    );
  }
  return keys;
}
