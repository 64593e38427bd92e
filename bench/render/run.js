// Prints the figures of docs/internals/figures.md. Usage: node bench/render/run.js [RENDERED_PAGES] [PLAIN_PAGES]
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { installedBrowser } from '../../dist/crawl/render/installed.js';
import { SHELL, bundleOf, documentOf, serverRendererOf } from '../../test/e2e/support/apps.js';
import { fail } from '../accuracy/options.js';
import { withService } from '../performance/service.js';
import { prose, randomFrom } from '../performance/texts.js';
import { median, millisecondsOf } from '../performance/timing.js';

const ROUNDS = 3;
const SECTIONS = ['news', 'guides', 'reviews'];
const here = (file) => fileURLToPath(new URL(file, import.meta.url));

const [renderedPages = 200, plainPages = 3000] = process.argv.slice(2).map(Number);
const browser = installedBrowser() ?? fail('Install Chrome, Chromium or Edge.');
if (!existsSync(here('node_modules'))) fail('Run "npm install --prefix bench/render" first.');

const [app, render] = [bundleOf('React'), serverRendererOf('React')];
const storyOf = (number) => ({ title: `Story ${number}`, paragraphs: prose(randomFrom(number), 400), links: [] });

/** The same React app, as shells or rendered on the server. */
async function withSite(pages, isPrerendered, use) {
  function answerTo(path) {
    const story = () => storyOf(Number(/\d+/.exec(path)));
    if (path === '/app.js') return ['text/javascript', app];
    if (path === '/sitemap.txt') return ['text/plain', urls.join('\n')];
    if (!/\d/.test(path)) return undefined;
    if (path.startsWith('/data/')) return ['application/json', JSON.stringify(story())];
    const script = '<script type="module" src="/app.js"></script>';
    return ['text/html', isPrerendered ? documentOf(story().title, render(story()), script) : SHELL];
  }
  const server = createServer(({ url }, response) => {
    const [type, body] = answerTo(url) ?? [];
    const lifetime = url === '/app.js' ? 3600 : 0;
    response
      .writeHead(body ? 200 : 404, { 'content-type': type ?? '', 'cache-control': `max-age=${lifetime}` })
      .end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;
  const urls = Array.from({ length: pages }, (_, i) => `${origin}/${SECTIONS[i % SECTIONS.length]}/${i}`);
  return use({ urls, sitemap: `${origin}/sitemap.txt` }).finally(() => server.close().closeAllConnections());
}

const secondsOfScan = ({ urls, sitemap }, mode) =>
  withService(async (service) => {
    let scan;
    const milliseconds = await millisecondsOf(async () => {
      scan = await service.call('POST', '/scans', { url: sitemap, render: mode });
      for (; scan.finishedAt === null; await sleep(100)) scan = await service.call('GET', `/scans/${scan.id}`);
    });
    const whole = (await service.call('GET', '/pages?limit=1000')).items.every(({ words }) => words > 300);
    if (scan.counts.stored !== urls.length || !whole) throw new Error('The scan did not read every page whole.');
    return milliseconds / 1000;
  });

const secondsOfCrawlee = async ({ urls }, concurrency) =>
  Number((await promisify(execFile)(process.execPath, [here('crawlee.js'), browser, concurrency, ...urls])).stdout);

console.log('| Work | Figure | From |\n|---|---|---|');
await withSite(renderedPages, false, async (site) => {
  const ours = await secondsOfScan(site, 'auto');
  const theirs = Math.min(await secondsOfCrawlee(site, 'auto'), await secondsOfCrawlee(site, '4'));
  const rates = [ours, theirs].map((seconds) => (renderedPages / seconds).toFixed(1)).join(' and ');
  console.log(
    `| Every page needs rendering, beside Crawlee | ${(theirs / ours).toFixed(2)} | ${rates} pages a second |`,
  );
});
await withSite(plainPages, true, async (site) => {
  const seconds = { auto: [], never: [] };
  for (let round = 0; round < ROUNDS; round += 1)
    for (const mode of Object.keys(seconds)) seconds[mode].push(await secondsOfScan(site, mode));
  const [auto, never] = Object.values(seconds).map(median);
  console.log(
    `| No page does, beside "never" | ${(auto / never).toFixed(2)} | ${auto.toFixed(1)} and ${never.toFixed(1)} s |`,
  );
});
