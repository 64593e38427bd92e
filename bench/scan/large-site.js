// Scans a generated site through one kill -9, accounts for every URL, and reports the peak memory. It needs Linux.
// Usage: node bench/scan/large-site.js [command|service] [PAGES]
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { isCopy, outcomeOf, paragraphsOf, pathOf, startSite } from './site.js';

const PROGRAM = fileURLToPath(new URL('../../dist/program/main.js', import.meta.url));
const KILLED_AT_SHARE = 0.4;
const MOST_MEGABYTES = 512;

const [mode = 'command', pages] = [process.argv[2], Number(process.argv[3] ?? 100_000)];
const folder = mkdtempSync(join(tmpdir(), 'pageprint-scan-'));
const site = await startSite(pages);
const children = [];
let peakMegabytes = 0;

function start(...args) {
  const child = spawn(process.execPath, [PROGRAM, ...args], { cwd: folder, stdio: ['ignore', 'pipe', 'inherit'] });
  const watch = setInterval(() => {
    const peak = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, 'utf8'))?.[1] ?? 0;
    peakMegabytes = Math.max(peakMegabytes, (peak * 1024) / 1e6);
  }, 50);
  children.push(child.on('exit', () => clearInterval(watch)));
  return child;
}

async function killMidway(child) {
  while (site.pagesAsked < pages * KILLED_AT_SHARE && child.exitCode === null) await sleep(20);
  assert.ok(child.kill('SIGKILL'), 'the scan ended before it could be killed');
  await once(child, 'exit');
}

async function byCommand() {
  const args = ['scan', site.origin, '--output', 'clusters.ndjson', '--urls', 'urls.ndjson'];
  await killMidway(start(...args));
  const again = start(...args);
  again.stdout.pipe(process.stdout);
  assert.equal((await once(again, 'close'))[0], 0);
  return ['urls.ndjson', 'clusters.ndjson'].map((name) => readFileSync(join(folder, name), 'utf8'));
}

async function startService() {
  const child = start('serve', '--port', '0', '--allow-host', '127.0.0.1');
  const { url } = JSON.parse((await once(createInterface(child.stdout), 'line'))[0]);
  async function call(path, body) {
    const request = body && {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(body),
    };
    const response = await fetch(`${url}/v1/collections/default/${path}`, request);
    assert.ok(response.ok, `${path} answered ${response.status}`);
    return response.text();
  }
  return { child, call };
}

/** The median and the 99th percentile of the checks that are made while `goesOn` says so. */
async function timeChecks(call, goesOn) {
  const times = [];
  while (await goesOn(times.length)) {
    const html = paragraphsOf(times.length * 7);
    const began = performance.now();
    await call('check', { html });
    times.push(performance.now() - began);
    await sleep(100);
  }
  return [0.5, 0.99].map((share) => times.sort((a, b) => a - b)[Math.floor(times.length * share)]);
}

async function byService() {
  const first = await startService();
  const { id } = JSON.parse(await first.call('scans', { url: site.origin }));
  await killMidway(first.child);
  const { call } = await startService();
  const busy = await timeChecks(call, async () => JSON.parse(await call(`scans/${id}`)).finishedAt === null);
  const idle = await timeChecks(call, (made) => made < 300);
  for (const [at, name] of ['median', '99th percentile'].entries())
    console.log(
      `A check's ${name}: ${busy[at].toFixed(0)} ms during the scan, ${(busy[at] / idle[at]).toFixed(1)} times that when idle.`,
    );
  return [await call(`scans/${id}/urls?format=ndjson`), await call('clusters?format=ndjson')];
}

try {
  const exported = await (mode === 'service' ? byService() : byCommand());
  const [urls, clustered] = exported.map((lines) =>
    lines
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  );
  const all = Array.from({ length: pages }, (_, page) => page);
  const urlOf = (page) => site.origin + pathOf(page);
  assert.deepEqual(
    urls.map(({ url, outcome }) => `${url} ${outcome}`).sort(),
    all.map((page) => `${urlOf(page)} ${outcomeOf(page)}`).sort(),
  );
  const clusters = new Map();
  for (const { cluster, url } of clustered) clusters.set(cluster, [...(clusters.get(cluster) ?? []), url]);
  assert.deepEqual(
    [...clusters.values()].map((group) => group.sort().join()).sort(),
    all
      .filter(isCopy)
      .map((page) => [urlOf(page - 1), urlOf(page)].sort().join())
      .sort(),
  );
  console.log(`All ${urls.length} URLs have their right outcome, and all ${clusters.size} clusters are right.`);
  console.log(`${all.filter((page) => site.asked[page] > 1).length} URLs were asked for twice.`);
  console.log(`Peak resident memory: ${Math.round(peakMegabytes)} MB.`);
  assert.ok(peakMegabytes < MOST_MEGABYTES, `that is over ${MOST_MEGABYTES} MB`);
} finally {
  for (const child of children) child.kill('SIGKILL');
  site.stop();
  rmSync(folder, { recursive: true, force: true });
}
