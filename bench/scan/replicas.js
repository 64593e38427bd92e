// Three replicas scan a generated site. The one that runs the scan is killed, and PostgreSQL crashes once. Every URL's
// outcome and every cluster must be those of a scan into SQLite. Usage: node bench/scan/replicas.js [PAGES]
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { query, startPostgres } from '../../test/support/postgres-server.js';
import { PROGRAM } from './database.js';
import { isCopy, outcomeOf, pathOf, startSite } from './site.js';

const [KILLED_AT_SHARE, CRASH_AT_SHARE] = [0.3, 0.6];
const DOWN_MS = 5000;

const pages = Number(process.argv[2] ?? 20_000);
const folder = mkdtempSync(join(tmpdir(), 'pageprint-replicas-'));
const [site, postgres] = await Promise.all([startSite(pages), startPostgres()]);
const children = [];

async function startService(db) {
  const args = [PROGRAM, 'serve', '--port', '0', '--db', db, '--allow-host', '127.0.0.1'];
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
  children.push(child);
  const { url } = JSON.parse((await once(createInterface(child.stdout), 'line'))[0]);
  const send = (path, body) =>
    fetch(`${url}/v1/collections/default/${path}`, {
      ...(body && { method: 'POST', body: JSON.stringify(body) }),
      headers: { 'content-type': 'application/json' },
    });
  async function call(...request) {
    const response = await send(...request);
    assert.ok(response.ok, `${request[0]} answered ${response.status}`);
    return response.text();
  }
  return { child, send, call };
}

const beginScan = async ({ call }) => JSON.parse(await call('scans', { url: site.origin })).id;
const linesOf = (text) => text.trim().split('\n');

async function resultOf({ call }, id) {
  while (JSON.parse(await call(`scans/${id}`)).finishedAt === null) await sleep(500);
  const urls = linesOf(await call(`scans/${id}/urls?format=ndjson`)).map((line) => JSON.parse(line));
  return {
    outcomes: urls.map(({ url, outcome }) => `${url} ${outcome}`).sort(),
    clusters: linesOf(await call('clusters?format=ndjson')),
  };
}

/** Waits until the site has been asked for so many pages, and gives the seconds that took. */
async function askedFor(count) {
  const began = performance.now();
  while (site.pagesAsked < count) await sleep(20);
  return ((performance.now() - began) / 1000).toFixed(0);
}

async function throughFaults() {
  const db = await postgres.createDatabase();
  const replicas = await Promise.all([db, db, db].map(startService));
  const id = await beginScan(replicas[0]);

  await askedFor(pages * KILLED_AT_SHARE);
  const [{ holder }] = await query(db, 'SELECT holder FROM pageprint.scans');
  const killed = replicas.find(({ child }) => holder.includes(` ${child.pid} `));
  killed.child.kill('SIGKILL');
  await once(killed.child, 'exit');
  const others = replicas.filter((replica) => replica !== killed);
  console.log(`Another replica went on ${await askedFor(site.pagesAsked + 20)} s after the kill.`);

  await askedFor(pages * CRASH_AT_SHARE);
  await postgres.stop('immediate');
  for (const { send } of others) assert.equal((await send(`scans/${id}`)).status, 503);
  await sleep(DOWN_MS);
  await postgres.start();
  console.log(`The scan went on ${await askedFor(site.pagesAsked + 20)} s after PostgreSQL was back.`);

  const [result, second] = await Promise.all(others.map((replica) => resultOf(replica, id)));
  assert.deepEqual(second, result, 'the replicas differ');
  console.log(`${site.asked.filter((count) => count > 1).length} URLs were asked for more than once.`);
  return result;
}

try {
  const result = await throughFaults();
  const all = Array.from({ length: pages }, (_, page) => page);
  assert.deepEqual(result.outcomes, all.map((page) => `${site.origin}${pathOf(page)} ${outcomeOf(page)}`).sort());
  const clusters = new Set(result.clusters.map((line) => JSON.parse(line).cluster));
  assert.equal(clusters.size, all.filter(isCopy).length);

  const alone = await startService(join(folder, 'pages.db'));
  assert.deepEqual(result, await resultOf(alone, await beginScan(alone)));
  console.log(`All ${pages} URLs have their right outcome, and all ${clusters.size} clusters equal SQLite's.`);
} finally {
  for (const child of children) child.kill('SIGKILL');
  site.stop();
  await postgres.remove();
  rmSync(folder, { recursive: true, force: true });
}
