import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { Browser } from '../../src/crawl/render/browser.js';
import { run } from '../support/program.js';
import { DEFAULT, startService, temporaryFolder } from '../support/service.js';
import { startSite } from '../support/site.js';
import { paragraph, titleOf } from '../support/texts.js';
import { SHELL, bundleOf, documentOf, serverRendererOf } from './support/apps.js';

const story = (seed, ...more) => ({
  title: titleOf(seed),
  paragraphs: [seed, `${seed} 2`, `${seed} 3`, ...more].map((one) => paragraph(one)),
  links: [],
});

const STORIES = {
  '/bees': story('bees'),
  '/bees-again': story('bees'),
  '/pears': story('pears'),
  '/pears-updated': story('pears', 'update'),
  '/tides': story('tides'),
  '/owls': { ...story('owls'), links: ['/only-linked-here'] },
};
const PAGES = {
  '/': { ...story('home'), links: Object.keys(STORIES) },
  ...STORIES,
  '/only-linked-here': story('tides'),
};

const filesOf = async (make) =>
  Object.fromEntries((await Promise.all(Object.entries(PAGES).map(([path, page]) => make(path, page)))).flat());

async function scanned(files) {
  const [site, service] = [await startSite(files), await startService({ browser: new Browser(process.env.CHROMIUM) })];
  const { outcomes, urls } = await service.scan({ url: `${site.origin}/` });
  const pages = await Promise.all(
    urls.map(({ url }) => service.call('GET', `${DEFAULT}/pages/${encodeURIComponent(url)}`)),
  );
  const clusters = (await service.clusters()).map((ids) => ids.map((id) => id.slice(site.origin.length)));
  return { outcomes, clusters, texts: pages.map(({ title, text }) => [title, text]) };
}

test.each(['React', 'Vue'])(
  'a %s build gives the clusters and the texts of its pre-rendered twin',
  async (framework) => {
    const render = serverRendererOf(framework);
    const twin = await scanned(
      await filesOf(async (path, page) => [[path, documentOf(page.title, await render(page))]]),
    );
    const app = await filesOf((path, page) => [
      [path, SHELL],
      [`/data${path}`, { type: 'application/json', body: JSON.stringify(page) }],
    ]);
    expect(twin.clusters).toEqual([
      ['/bees', '/bees-again'],
      ['/only-linked-here', '/tides'],
      ['/pears', '/pears-updated'],
    ]);
    expect(await scanned({ ...app, '/app.js': { type: 'text/javascript', body: bundleOf(framework) } })).toEqual(twin);
  },
);

test('the command renders a built folder from its own files', async () => {
  const folder = temporaryFolder();
  const files = Object.entries(STORIES).flatMap(([path, page]) => [
    [`${path}.html`, SHELL],
    [`data${path}.html.json`, JSON.stringify(page)],
  ]);
  const app = bundleOf('Vue').replace('location.pathname)', 'location.pathname+".json")');
  for (const [path, content] of [...files, ['app.js', app]]) {
    mkdirSync(dirname(join(folder, 'site', path)), { recursive: true });
    writeFileSync(join(folder, 'site', path), content);
  }
  const args = ['scan', 'site', '--base-url', 'https://magazine.example', '--format', 'ndjson'];
  const { stdout } = await run(args, { cwd: folder, env: { PAGEPRINT_BROWSER: process.env.CHROMIUM } });
  expect(stdout.match(/(?<="url":"https:\/\/magazine.example\/)[\w-]+/g).sort()).toEqual([
    'bees',
    'bees-again',
    'pears',
    'pears-updated',
  ]);
});
