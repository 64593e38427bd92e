import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createReadStream, mkdtempSync, readFileSync, readdirSync, rmSync, statSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

const PROGRAM = fileURLToPath(new URL('../../dist/program/main.js', import.meta.url));
const CLOCK_TICKS = 100;
const IDLE_MS = 2000;

/** The built service on loopback and a new database, with one collection. */
class Service {
  #agent = new Agent({ keepAlive: true });
  #lastSent = 0;
  #pid;
  #folder;
  #collection;

  constructor(origin, pid, folder, collection = 'default') {
    [this.origin, this.#pid, this.#folder, this.#collection] = [origin, pid, folder, collection];
  }

  in(collection) {
    return new Service(this.origin, this.#pid, this.#folder, collection);
  }

  /** Gives the answer's bytes, so that parsing them is no part of what is timed. */
  async send(method, path, body, type = 'application/json') {
    // While pages were being generated, the service may have closed the idle connections unnoticed.
    if (performance.now() - this.#lastSent > IDLE_MS) this.#agent = new Agent({ keepAlive: true });
    this.#lastSent = performance.now();
    const headers = body === undefined ? {} : { 'content-type': type };
    const sent = request(`${this.origin}/v1/collections/${this.#collection}${path}`, {
      method,
      headers,
      agent: this.#agent,
    });
    if (body instanceof Readable) body.pipe(sent);
    else sent.end(body);
    const [response] = await once(sent, 'response');
    const answer = await buffer(response);
    if (response.statusCode >= 300) throw new Error(`${method} ${path} answered ${response.statusCode}: ${answer}`);
    return answer;
  }

  async call(method, path, body) {
    return JSON.parse(await this.send(method, path, body && JSON.stringify(body)));
  }

  /** Stores a file of JSON lines, and waits for what that leaves to the background. */
  async store(file) {
    const result = JSON.parse(await this.send('POST', '/pages/batch', createReadStream(file), 'application/x-ndjson'));
    if (result.failed > 0) throw new Error(`${result.failed} pages were refused: ${JSON.stringify(result.errors[0])}`);
    while ((await this.call('GET', '')).rederiving !== null) await sleep(20);
    return result.stored;
  }

  /** Of all its threads, in user and system mode. */
  cpuSeconds() {
    const fields = readFileSync(`/proc/${this.#pid}/stat`, 'utf8').split(') ').at(-1).split(' ');
    return (Number(fields[11]) + Number(fields[12])) / CLOCK_TICKS;
  }

  peakBytes() {
    return 1024 * Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${this.#pid}/status`, 'utf8'))[1]);
  }

  /** With its write-ahead log. */
  diskBytes() {
    return readdirSync(this.#folder).reduce((sum, name) => sum + statSync(join(this.#folder, name)).size, 0);
  }

  disconnect() {
    this.#agent.destroy();
  }
}

export async function inFolder(use) {
  const folder = mkdtempSync(join(tmpdir(), 'pageprint-bench-'));
  try {
    return await use(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** `url` names a PostgreSQL database to use in place of a SQLite file. */
export const withService = (use, url) => inFolder((folder) => withServiceIn(folder, use, url));

/** On the database that is in the folder, or a new one. */
export async function withServiceIn(folder, use, url) {
  // The figures are for the defaults, whatever the developer's own settings are.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('PAGEPRINT_')));
  const args = [PROGRAM, 'serve', '--port', '0', '--db', url ?? join(folder, 'pages.db'), '--allow-host', '127.0.0.1'];
  // The service gets this program's own flags, so that `node --cpu-prof` profiles it.
  const child = spawn(process.execPath, [...process.execArgv, ...args], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const closed = once(child, 'close');
  let service;
  try {
    const [line] = await Promise.race([once(createInterface(child.stdout), 'line'), closed.then(() => [])]);
    if (line === undefined) throw new Error('The service did not start.');
    return await use((service = new Service(JSON.parse(line).url, child.pid, folder)));
  } finally {
    service?.disconnect();
    child.kill();
    await closed;
  }
}
