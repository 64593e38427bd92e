// Times each view of the web page on a large collection, beside the same view of the sample site.
// Usage: node bench/web-page.js DB [PAGES]. If there is no such file, a generated site is scanned into it first.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { PROGRAM, scanOnce } from './scan/database.js';

const ROUNDS = 5;

const [db, pages = 100_000] = process.argv.slice(2);
await scanOnce(db, Number(pages));
const service = spawn(process.execPath, [PROGRAM, 'serve', '--port', '0', '--db', db]);
const { url } = JSON.parse((await once(createInterface(service.stdout), 'line'))[0]);
service.stdout.resume();

const api = async (path, options) => (await fetch(`${url}/v1/collections/${path}`, options)).json();

async function viewsOf(collection) {
  const [{ id, pages: members }] = (await api(`${collection}/clusters?limit=1`)).items;
  const [a, b] = members.map((page) => encodeURIComponent(page.id));
  return {
    Overview: '',
    Findings: '/findings',
    Clusters: '/clusters',
    'Clusters, searched': '/clusters?search=page+49&threshold=0.5',
    Cluster: `/clusters/${id}`,
    Compare: `/compare?a=${a}&b=${b}`,
    Pages: '/pages',
    'Pages, searched in vain': '/pages?search=nowhere',
    Page: `/page?id=${a}`,
    Watch: '/watch',
    Template: '/template',
  };
}

/** Milliseconds until the view is shown, and until nothing in it is being worked out. */
async function timed(address) {
  const start = performance.now();
  let shown;
  for (let next = address; next !== undefined;) {
    const response = await fetch(next);
    const html = await response.text();
    if (!response.ok) throw new Error(`${next} answered ${response.status}.`);
    shown ??= performance.now() - start;
    const pending = /data-pending="([^"]+)"/.exec(html)?.[1].replaceAll('&amp;', '&');
    next = pending && new URL(pending, next);
  }
  return { shown, whole: performance.now() - start };
}

async function median(address) {
  const times = [];
  for (let round = 0; round <= ROUNDS; round += 1) times.push((await timed(address)).whole);
  return times.slice(1).sort((a, b) => a - b)[ROUNDS >> 1];
}

async function write() {
  const body = JSON.stringify({ id: 'written', text: `A page that changes, at ${Date.now()}.` });
  await api('default/pages', { method: 'POST', headers: { 'content-type': 'application/json' }, body });
}

try {
  await fetch(`${url}/?do=sample`, { method: 'POST', headers: { origin: url }, redirect: 'manual' });
  const small = await viewsOf('garden.example');
  const rows = {};
  for (const [view, path] of Object.entries(await viewsOf('default'))) {
    const [sample, large] = [
      await median(`${url}/c/garden.example${small[view]}`),
      await median(`${url}/c/default${path}`),
    ];
    await write();
    const { shown, whole } = await timed(`${url}/c/default${path}`);
    rows[view] = {
      ms: Math.round(large),
      'times the sample’s': Number((large / sample).toFixed(1)),
      'after a write, shown': Math.round(shown),
      'and whole': Math.round(whole),
    };
  }
  console.table(rows);
} finally {
  service.kill();
}
