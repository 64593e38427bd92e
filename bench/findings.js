// Times the findings and the redirects of a large collection, and the longest that they keep other requests waiting.
// Usage: node bench/findings.js DB [PAGES]. If there is no such file, a generated site is scanned into it first.
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { closeCatalog } from '../dist/catalog/open.js';
import { openDatabase } from '../dist/cli/connect.js';
import { createApp } from '../dist/http/app.js';
import { scanOnce } from './scan/database.js';

// As the program does.
setFlagsFromString('--heap-growing-percent=40');

const [db, pages = 100_000] = process.argv.slice(2);

await scanOnce(db, Number(pages));

const catalog = await openDatabase(db, { threads: false });
const app = createApp(catalog);
for (const path of ['findings', 'findings', 'findings?format=csv', 'redirects?format=nginx&cures=all']) {
  const delays = monitorEventLoopDelay();
  delays.enable();
  await sleep(30);
  const start = performance.now();
  const response = await app.request(`/v1/collections/default/${path}`);
  const body = await response.text();
  const seconds = (performance.now() - start) / 1000;
  await sleep(30);
  delays.disable();
  if (!response.ok) throw new Error(body);
  const [longest, usual] = [delays.max, delays.percentile(99)].map((delay) => Math.round(delay / 1e6));
  const size = path === 'findings' ? `${JSON.parse(body).total} findings` : `${body.split('\n').length} lines`;
  console.log(
    `${path}: ${size} in ${seconds.toFixed(2)} s; others waited ${longest} ms at most, ${usual} ms at the 99th percentile`,
  );
}
console.log(`Peak resident memory: ${Math.round(process.resourceUsage().maxRSS / 1000)} MB`);
await closeCatalog(catalog);
