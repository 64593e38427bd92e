import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest';
import { open, times } from '../store/support.js';
import { query, startPostgres } from '../support/postgres-server.js';
import { newDatabase } from '../support/postgres.js';

const folder = mkdtempSync(join(tmpdir(), 'pageprint-tls-'));
const fileOf = (name) => join(folder, name);
const [OWN, OTHER] = ['server.crt', 'other.crt'].map(fileOf);

/** Each is its own authority. */
function certify(name, commonName, alternative) {
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2'.split(' ');
  const names = ['-subj', `/CN=${commonName}`, '-addext', `subjectAltName=${alternative}`];
  execFileSync('openssl', [...request, ...names, '-keyout', `${name}.key`, '-out', `${name}.crt`], {
    cwd: folder,
    stdio: 'pipe',
  });
}

let server;

beforeAll(async () => {
  certify('server', 'server', 'IP:127.0.0.1');
  certify('other', 'other', 'IP:127.0.0.1');
  certify('client', 'pageprint', 'DNS:client.example');
  const files = Object.fromEntries(
    ['server.crt', 'server.key', 'client.crt'].map((name) => [name, readFileSync(fileOf(name))]),
  );
  // Nothing gets into the database `postgres` without TLS, so a store that opens there has used it.
  files['pg_hba.conf'] = ['hostssl template1', 'hostssl postgres', 'hostnossl clear', 'host either']
    .map((line, i) => `${line} all 127.0.0.1/32 ${i === 0 ? 'cert' : 'scram-sha-256'}\n`)
    .join('');
  server = await startPostgres({ settings: { ssl: 'on', ssl_ca_file: 'client.crt' }, files });
});

afterEach(() => vi.unstubAllEnvs());

afterAll(async () => {
  await server?.remove();
  rmSync(folder, { recursive: true });
});

const outcomeOf = (url) =>
  open(url).then(
    async ({ store }) => store.read((reader) => reader.collections('', 1)).then(() => 'opened'),
    (error) => error.message,
  );

const CASES = [
  ['127.0.0.1', { sslmode: 'require' }, 'opened'],
  ['127.0.0.1', { sslmode: 'require', sslrootcert: OTHER }, 'SELF_SIGNED'],
  ['localhost', { sslmode: 'verify-ca', sslrootcert: OWN }, 'opened'],
  ['127.0.0.1', { sslmode: 'verify-ca', sslrootcert: OTHER }, 'SELF_SIGNED'],
  ['127.0.0.1', { sslmode: 'verify-full', sslrootcert: OWN }, 'opened'],
  ['localhost', { sslmode: 'verify-full', sslrootcert: OWN }, 'ALTNAME_INVALID'],
  ['127.0.0.1', { sslmode: 'verify-full' }, 'SELF_SIGNED'],
  ['127.0.0.1', { sslrootcert: 'system' }, 'SELF_SIGNED'],
  ['127.0.0.1', { sslrootcert: OWN }, 'opened'],
  ['127.0.0.1', { sslmode: 'disable' }, 'no encryption'],
  ['127.0.0.1', {}, 'opened'],
  ['127.0.0.1', { sslmode: 'prefer' }, 'opened'],
  ['127.0.0.1', { sslmode: 'allow' }, 'opened'],
];

const at = (host) => server.url.replace('127.0.0.1', host);

test.each(CASES)('%s with %j in the URL: %s', async (host, options, outcome) => {
  expect(await outcomeOf(`${at(host)}?${new URLSearchParams(options)}`)).toContain(outcome);
});

test.each(CASES)('%s with %j in the environment: %s', async (host, options, outcome) => {
  for (const [name, value] of Object.entries(options)) vi.stubEnv(`PG${name.toUpperCase()}`, value);
  expect(await outcomeOf(at(host))).toContain(outcome);
});

test('the URL and the environment add up, and the URL wins', async () => {
  vi.stubEnv('PGSSLMODE', 'disable');
  vi.stubEnv('PGSSLROOTCERT', OTHER);
  expect(await outcomeOf(`${server.url}?sslmode=require`)).toContain('SELF_SIGNED');
});

test('a client certificate signs in', async () => {
  const url = `${new URL('/template1', server.url)}?sslmode=require`;
  expect(await outcomeOf(url)).toContain('requires a valid client certificate');
  expect(await outcomeOf(`${url}&sslcert=${fileOf('client.crt')}&sslkey=${fileOf('client.key')}`)).toBe('opened');
});

test('a server without TLS is not used in the clear', async () => {
  expect(await outcomeOf(`${await newDatabase()}?sslmode=require`)).toContain('does not support SSL');
});

test.each([
  ['either', [true]],
  ['clear', [false]],
])('without sslmode, the connections to the database %s have TLS: %j', async (name, expected) => {
  const admin = `${server.url}?sslmode=no-verify`;
  await query(admin, `CREATE DATABASE ${name}`);
  const { store } = await open(new URL(`/${name}`, server.url).href);
  await Promise.all(times(20, () => store.read((reader) => reader.collections('', 1))));
  const used = 'SELECT DISTINCT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid) WHERE datname = $1';
  expect((await query(admin, used, [name])).map(({ ssl }) => ssl)).toEqual(expected);
});

test('without sslmode, a wrong password is named as the cause', async () => {
  expect(await outcomeOf(server.url.replace('@', 'x@'))).toContain('password authentication failed');
});
