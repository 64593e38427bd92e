import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import {
  appendFileSync,
  chownSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';

const execute = promisify(execFile);
const DEBIAN_HOME = '/usr/lib/postgresql';

export function programFolder() {
  const versions = existsSync(DEBIAN_HOME) ? readdirSync(DEBIAN_HOME).sort((a, b) => b - a) : [];
  const { POSTGRES_BIN } = process.env;
  const candidates = POSTGRES_BIN ? [POSTGRES_BIN] : versions.map((version) => join(DEBIAN_HOME, version, 'bin'));
  const folder = candidates.find((candidate) => existsSync(join(candidate, 'initdb')));
  if (folder) return folder;
  throw new Error(
    'PostgreSQL is missing. Install the package postgresql, or set POSTGRES_BIN to the folder of initdb.',
  );
}

/** PostgreSQL refuses to run as root. */
async function account() {
  if (process.getuid?.() !== 0) return undefined;
  const id = async (flag) => Number((await execute('id', [flag, 'postgres'])).stdout);
  return { uid: await id('-u'), gid: await id('-g') };
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Runs one statement on a connection of its own, and gives the rows. */
export async function query(url, text, values) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

/** Gives the URL of a new, empty database on the server that `url` leads to. */
export async function createDatabase(url) {
  const name = `pageprint_${randomBytes(6).toString('hex')}`;
  await query(url, `create database ${name}`);
  return new URL(`/${name}`, url).href;
}

/**
 * A running cluster in a temporary folder, on a loopback port. `settings` are lines of postgresql.conf, and `files` go
 * into its data folder.
 */
export async function startPostgres({ settings = {}, files = {} } = {}) {
  const [programs, owner, port] = [programFolder(), await account(), await freePort()];
  const folder = mkdtempSync(join(tmpdir(), 'pageprint-postgres-'));
  const [data, log, passwordFile] = ['data', 'log', 'password'].map((name) => join(folder, name));
  const password = randomBytes(12).toString('hex');
  const url = `postgres://pageprint:${password}@127.0.0.1:${port}/postgres`;
  const run = (program, ...args) => execute(join(programs, program), ['-D', data, ...args], { cwd: folder, ...owner });

  async function start() {
    await run('pg_ctl', '--wait', '--log', log, 'start').catch((cause) => {
      throw new Error(`PostgreSQL did not start:\n${existsSync(log) ? readFileSync(log, 'utf8') : ''}`, { cause });
    });
  }

  /** `immediate` is a crash, from which the next start recovers. */
  async function stop(mode = 'fast') {
    if (existsSync(join(data, 'postmaster.pid'))) await run('pg_ctl', '--wait', '--mode', mode, 'stop');
  }

  const remove = () => stop('immediate').finally(() => rmSync(folder, { recursive: true, force: true }));

  try {
    writeFileSync(passwordFile, password);
    if (owner) for (const path of [folder, passwordFile]) chownSync(path, owner.uid, owner.gid);
    const login = ['--username=pageprint', '--auth=scram-sha-256', `--pwfile=${passwordFile}`];
    await run('initdb', '--encoding=UTF8', '--locale=C', '--no-sync', ...login);
    const all = { listen_addresses: '127.0.0.1', port, unix_socket_directories: '', ...settings };
    const lines = Object.entries(all).map(([name, value]) => `${name} = '${value}'\n`);
    appendFileSync(join(data, 'postgresql.conf'), lines.join(''));
    for (const [name, content] of Object.entries(files)) {
      writeFileSync(join(data, name), content, { mode: 0o600 });
      if (owner) chownSync(join(data, name), owner.uid, owner.gid);
    }
    await start();
  } catch (error) {
    await remove();
    throw error;
  }
  return { url, createDatabase: () => createDatabase(url), stop, start, remove };
}
