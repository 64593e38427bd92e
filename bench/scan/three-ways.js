// Serves a folder with nginx on loopback, scans it from a sitemap, from its links and as a folder, and compares the
// clusters among the pages that all three reach. Usage: node bench/scan/three-ways.js FOLDER [SCAN_FLAGS…]
import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const PROGRAM = fileURLToPath(new URL('../../dist/program/main.js', import.meta.url));

const [root, flags] = [realpathSync(process.argv[2]), process.argv.slice(3)];
const work = mkdtempSync(join(tmpdir(), 'pageprint-ways-'));

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

async function startNginx() {
  const port = await freePort();
  const scratch = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${kind};`);
  // The sitemap is at no usual path, so that a scan from the root follows links.
  writeFileSync(
    join(work, 'nginx.conf'),
    `daemon off; master_process off; pid nginx.pid; events {}
     http { types { text/html html htm; } default_type application/octet-stream; gzip on; access_log off; ${scratch.join(' ')}
       server { listen 127.0.0.1:${port}; root "${root}"; location = /listed.xml { root "${work}"; } log_not_found off; } }`,
  );
  const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` };
  const nginx = spawn('nginx', ['-p', work, '-c', 'nginx.conf', '-e', 'stderr'], { env, stdio: 'inherit' });
  const origin = `http://127.0.0.1:${port}`;
  while (nginx.exitCode === null && !(await fetch(origin, { method: 'HEAD' }).catch(() => false))) await sleep(50);
  return { nginx, origin };
}

async function scan(way, ...args) {
  const command = [PROGRAM, 'scan', ...args, ...flags, '--db', `${way}.db`, '-o', 'out.json', '--urls', 'urls.ndjson'];
  await promisify(execFile)(process.execPath, command, { cwd: work });
  const urls = readFileSync(join(work, 'urls.ndjson'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const {
    scan: { counts },
    clusters,
  } = JSON.parse(readFileSync(join(work, 'out.json'), 'utf8'));
  const outcomes = Object.entries(counts).flatMap(([outcome, count]) => (count > 0 ? `${count} ${outcome}` : []));
  console.log(`${way}: ${outcomes.join(', ')}; ${clusters.length} clusters`);
  const pages = urls.filter(({ outcome }) => outcome === 'stored' || outcome === 'unchanged').map(({ url }) => url);
  return { pages: new Set(pages), clusters: clusters.map((cluster) => cluster.pages.map(({ url }) => url)) };
}

const { nginx, origin } = await startNginx();
try {
  const folder = await scan('folder', root, '--base-url', origin);
  const entries = [...folder.pages].map((url) => `<url><loc>${url.replaceAll('&', '&amp;')}</loc></url>`);
  writeFileSync(join(work, 'listed.xml'), `<urlset>${entries.join('\n')}</urlset>`);
  const ways = [folder, await scan('sitemap', `${origin}/listed.xml`), await scan('links', origin)];
  const isCommon = (url) => ways.every(({ pages }) => pages.has(url));
  const [expected, ...others] = ways.map(({ clusters }) =>
    clusters
      .map((urls) => urls.filter(isCommon).sort())
      .filter(({ length }) => length > 1)
      .sort(),
  );
  for (const clusters of others) assert.deepEqual(clusters, expected);
  console.log(
    `All three reach ${[...folder.pages].filter(isCommon).length} pages, and agree on their ${expected.length} clusters.`,
  );
  assert.deepEqual(await scan('links', origin), ways[2], 'a second scan of the same files differs');
} finally {
  nginx.kill();
  rmSync(work, { recursive: true, force: true });
}
