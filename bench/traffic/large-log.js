// Measures the import of a generated log by a service, on Linux. Usage: node bench/traffic/large-log.js [LINES]
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createReadStream, createWriteStream, mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { json } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { createGzip } from 'node:zlib';

const PROGRAM = fileURLToPath(new URL('../../dist/program/main.js', import.meta.url));
const [LINES, PAGES] = [Number(process.argv[2] ?? 5_000_000), 10_000];
const BROWSER = 'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/131.0 Safari/537.36';

const work = mkdtempSync(join(tmpdir(), 'pageprint-log-'));
const [log, db] = ['access.log', 'pages.db'].map((name) => join(work, name));
const megabytes = (bytes) => `${Math.round(bytes / 1e6)} MB`;

/** Twenty requests a second. Every other one is a view, and the rest are for images. */
function* seconds() {
  for (let line = 0; line < LINES;) {
    const [, day, month, year, clock] = new Date(Date.UTC(2026, 0) + line * 50).toUTCString().split(' ');
    let text = '';
    for (const end = Math.min(LINES, line + 20); line < end; line += 1) {
      const page = ((line >> 1) * 7919) % PAGES;
      const target = line % 2 === 0 ? `/posts/${page}` : `/images/${page}.png`;
      text += `198.51.100.${line % 251} - - [${day}/${month}/${year}:${clock} +0000] "GET ${target} HTTP/1.1" 200 5120 "https://example.com/" "${BROWSER}"\n`;
    }
    yield text;
  }
}

await pipeline(seconds(), createWriteStream(log));
await pipeline(createReadStream(log), createGzip({ level: 1 }), createWriteStream(`${log}.gz`));

const service = spawn(process.execPath, [PROGRAM, 'serve', '--port', '0', '--db', db]);
const memory = (kind) =>
  megabytes(1024 * readFileSync(`/proc/${service.pid}/status`, 'utf8').match(`${kind}:\\s+(\\d+)`)[1]);
try {
  const { url } = JSON.parse((await once(createInterface(service.stdout), 'line'))[0]);
  const collection = `${url}/v1/collections/default`;
  const pages = Array.from({ length: PAGES }, (_, i) =>
    JSON.stringify({ url: `https://example.com/posts/${i}`, text: `Post ${i}.` }),
  );
  const headers = { 'content-type': 'application/x-ndjson' };
  await fetch(`${collection}/pages/batch`, { method: 'POST', headers, body: pages.join('\n') });
  console.log(`${LINES} lines, ${megabytes(statSync(log).size)}. Memory before: ${memory('VmRSS')}`);
  const sizeBefore = statSync(db).size;

  for (const [name, file, views] of [
    ['plain', log, Math.ceil(LINES / 2)],
    ['again, gzipped', `${log}.gz`, 0],
  ]) {
    const [start, waits] = [performance.now(), []];
    const upload = request(`${collection}/traffic`, { method: 'POST' });
    createReadStream(file).pipe(upload);
    let result;
    void once(upload, 'response').then(async ([response]) => (result = await json(response)));
    while (result === undefined) {
      const asked = performance.now();
      await (await fetch(collection)).json();
      waits.push(performance.now() - asked);
      await sleep(50);
    }
    assert.equal(result.totals.views, views);
    const taken = (performance.now() - start) / 1000;
    const wait = (share) => Math.round(waits.toSorted((a, b) => a - b)[Math.floor(share * waits.length)]);
    console.log(`${name}: ${taken.toFixed(0)} s, ${Math.round(LINES / taken)} lines a second, peak ${memory('VmHWM')}`);
    console.log(`  another request meanwhile: ${wait(0.5)} ms at the median, ${wait(0.99)} ms at the 99th percentile`);
  }
  console.log(`The database grew by ${megabytes(statSync(db).size - sizeBefore)}.`);
} finally {
  service.kill();
  await once(service, 'close');
  rmSync(work, { recursive: true });
}
