import { resolve } from 'node:path';
import { Command } from 'commander';
import type { Client } from '../../client/client.js';
import { paginate } from '../../client/paginate.js';
import {
  DEFAULT_RATE_LIMIT,
  EVERY_COLLECTION,
  ROLES,
  KeyRequest,
  managesKeys,
  type Access,
  type Key,
  type Role,
} from '../../contract/keys.js';
import { Problem, parse } from '../../contract/problem.js';
import { databaseName, isPostgres } from '../../store/location.js';
import { withClient, type ServiceTarget } from '../connect.js';
import { collectCommaList, dbOption, jsonOption, option, positiveInteger, serverOption } from '../options.js';
import { print, printJson, warn } from '../print.js';

interface Options extends Partial<Record<Role, string[]>> {
  rateLimit?: number;
  json?: boolean;
}

const RIGHTS: Record<Role, string> = {
  check: 'check pages against',
  write: 'also store, read and delete pages in',
  admin: 'also scan, and change the settings and webhooks of',
};

const EXAMPLES = `
Examples:
  pageprint keys create wordpress --write blog --check shop
  pageprint keys create owner --admin '*'`;

const action = (name: string, description: string): Command =>
  new Command(name).description(description).addOption(dbOption()).addOption(serverOption()).addOption(jsonOption());

export function keysCommand(): Command {
  const create = action('create', 'make a key, and print it this once').argument('<name>', 'what it is for');
  // These are no variables: one that was left in the environment would widen every new key.
  for (const role of ROLES)
    create.option(`--${role} <collections>`, `it may ${RIGHTS[role]} these; '*' is all`, collectCommaList);
  create.addOption(
    option('--rate-limit <count>', `requests a minute (default: ${DEFAULT_RATE_LIMIT})`).argParser(positiveInteger),
  );
  return new Command('keys')
    .summary('make, list and revoke API keys')
    .description('Make, list and revoke API keys. Once a key has been made, the service answers no one without a key.')
    .addCommand(create.addHelpText('after', EXAMPLES).action(createKey))
    .addCommand(action('list', 'list the keys').action(listKeys))
    .addCommand(action('revoke', 'revoke a key at once').argument('<id>', 'from the list').action(revokeKey));
}

async function createKey(name: string, options: Options, command: Command): Promise<void> {
  // The roles are in rising order, so the highest that names a collection stays.
  const access: Access = Object.fromEntries(ROLES.flatMap((role) => (options[role] ?? []).map((one) => [one, role])));
  if (Object.keys(access).length === 0)
    throw new Problem(
      'invalid_request',
      'Say what the key may do with --check, --write or --admin, as in --write blog.',
    );
  const request = parse(KeyRequest, { name, access, rateLimit: options.rateLimit }, 'key');
  const { made, isFirst, place } = await withClient(command, 'write', async (client, _, catalog) => ({
    // A key that is made in the wrong folder goes into a new database, which no service reads.
    place: catalog === undefined ? '' : ` in ${placeOf(command.opts<ServiceTarget>())}`,
    isFirst: (await client.listKeys({ limit: 1 })).items.length === 0,
    made: await client.createKey(request),
  }));
  if (options.json) printJson(made);
  else print(made.key);
  warn(`Made the key ${made.id}${place}: ${rolesOf(made)}. It cannot be shown again.`);
  if (!isFirst) return;
  warn('From now on, the service answers no one without a key.');
  if (access[EVERY_COLLECTION] !== 'admin') warn("To manage it in the web page, make yourself one with --admin '*'.");
}

const placeOf = ({ db }: ServiceTarget): string => (isPostgres(db) ? databaseName(db) : resolve(db));

async function keysOf(client: Client): Promise<Key[]> {
  const keys: Key[] = [];
  for await (const key of paginate((cursor) => client.listKeys({ cursor }))) keys.push(key);
  return keys.sort((a, b) => Date.parse(a.createdAt) - Date.parse(b.createdAt));
}

async function listKeys({ json }: Options, command: Command): Promise<void> {
  const keys = await withClient(command, 'read', keysOf);
  if (json) printJson(keys);
  else print(...(keys.length === 0 ? ['There are no keys.'] : keys.map(lineOf)));
}

async function revokeKey(given: string, { json }: Options, command: Command): Promise<void> {
  // Whoever finds a leaked key pastes it whole, and it must not travel in an address.
  const id = /^pp_([0-9a-f]+)_/.exec(given)?.[1] ?? given;
  const { admins, key } = await withClient(command, 'read', async (client) => ({
    admins: (await keysOf(client)).filter(managesKeys),
    key: await client.revokeKey(id),
  }));
  if (json) printJson(key);
  else print(lineOf(key));
  if (admins.length === 1 && admins[0].id === id)
    warn("That was the last key that manages keys. Make another with --admin '*', or use PAGEPRINT_API_KEY.");
}

const rolesOf = ({ access }: Key): string =>
  Object.entries(access)
    .map(([collection, role]) => `${role} in ${collection === EVERY_COLLECTION ? 'every collection' : collection}`)
    .join(', ');

function lineOf(key: Key): string {
  const { id, name, rateLimit, createdAt, revokedAt } = key;
  const state = revokedAt === null ? `made ${createdAt.slice(0, 10)}` : `revoked ${revokedAt.slice(0, 10)}`;
  return `${id}  ${name}: ${rolesOf(key)}; ${rateLimit} a minute; ${state}`;
}
