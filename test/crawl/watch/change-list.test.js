import { expect, test } from 'vitest';
import { KEPT_WATCH_CHANGES } from '../../../src/contract/watch.js';
import { move } from '../../support/installation.js';
import { DEFAULT, newLocation, startService } from '../../support/service.js';
import { pageOf, redirect, sitemapIndex, startListedSite, startSite, urlset } from '../../support/site.js';
import { paragraph } from '../../support/texts.js';
import { DAY, HOUR, startWatched } from '../../support/watch.js';

const CHANGES = `${DEFAULT}/watch/changes`;

const pagesAt = (...paths) => Object.fromEntries(paths.map((path) => [path, pageOf(path)]));
const numbered = (count) => Array.from({ length: count }, (_, i) => `/${i}`);
const listing = (...paths) => urlset(paths.map((path) => `{{origin}}${path}`));
const extended = (html, text = paragraph('more', 20)) => html.replace('</main>', `<p>${text}</p></main>`);

test('pages that are added, changed, gone and redirected are listed once each, newest first', async () => {
  const site = await startListedSite(pagesAt('/same', '/edited', '/hidden', '/gone', '/old'));
  const watched = await startWatched(site);
  await watched.pass();
  expect(await watched.changes()).toEqual([]);

  Object.assign(site.files, pagesAt('/added'), {
    '/sitemap.xml': listing('/same', '/edited', '/hidden', '/new', '/added'),
    ...{ '/gone': undefined, '/old': redirect('/new'), '/new': pageOf('/old') },
  });
  await watched.pass(HOUR);
  const listedAt = new Date(watched.clock.time).toISOString();
  site.files['/edited'] = extended(pageOf('/edited'));
  site.files['/hidden'] = pageOf('/hidden', { head: '<meta name="robots" content="noindex">' });
  site.files['/same'] = extended(pageOf('/same'), '2027');
  await watched.pass(20 * DAY, 2 * DAY);

  const changes = await watched.changes();
  expect(changes.slice(0, 2).sort()).toEqual(['changed /edited', 'changed /hidden']);
  expect(changes.slice(2).sort()).toEqual(['added /added', 'added /new', 'gone /gone', 'redirected /old']);
  const of = async (path) => (await watched.call('GET', `${CHANGES}?url=${site.origin}${path}`)).items;
  expect(await of('/old')).toEqual([
    {
      ...{ foundAt: listedAt, kind: 'redirected', url: `${site.origin}/old`, title: 'Page' },
      ...{ detail: `It redirects permanently to ${site.origin}/new.`, redirectsTo: `${site.origin}/new` },
    },
  ]);
  expect((await of('/hidden'))[0].detail).toBe('It is now noindex.');
  expect((await of('/edited'))[0].detail).toMatch(/^Its text changed, from \d+ to \d+ words\.$/);
  expect(await watched.call('GET', `${CHANGES}?kind=gone`)).toMatchObject({
    items: [{ url: `${site.origin}/gone`, detail: 'It answered 404 Not Found.' }],
    counts: { added: 2, changed: 2, gone: 1, redirected: 1 },
  });
  expect((await watched.call('GET', `${CHANGES}?format=csv`)).trim().split('\r\n')).toHaveLength(7);
});

test.each([500, 404])('a site that answers %i for some days has lost no page, and gains none after', async (status) => {
  const pages = pagesAt(...numbered(4));
  const site = await startListedSite(pages, { '/robots.txt': '' });
  const watched = await startWatched(site, { concurrency: 16 });
  await watched.pass();
  for (const path of Object.keys(pages)) site.files[path] = { status };
  expect(await watched.pass(4 * DAY)).not.toEqual([]);
  await watched.pass(DAY);
  Object.assign(site.files, pages);
  expect(await watched.pass(DAY)).toHaveLength(4 + 1);
  expect(await watched.changes()).toEqual([]);
});

test('a page that comes back to the site is added again, and one that was only deleted here is not', async () => {
  const site = await startListedSite(pagesAt('/a', '/b', '/c'));
  const watched = await startWatched(site);
  await watched.pass();
  site.files['/a'] = undefined;
  await watched.call('DELETE', `${DEFAULT}/pages/${encodeURIComponent(`${site.origin}/b`)}`);
  await watched.pass(8 * DAY, DAY);
  site.files['/a'] = pageOf('/a');
  await watched.pass(8 * DAY, DAY);
  expect(await watched.changes()).toEqual(['added /a', 'gone /a']);
});

test('a first reading that takes days is no change, but a page that is published meanwhile is', async () => {
  const site = await startListedSite(pagesAt(...numbered(30)));
  const watched = await startWatched(site, { dailyBudget: 15 });
  await watched.pass();
  Object.assign(site.files, pagesAt('/new'), { '/sitemap.xml': listing(...numbered(30), '/new') });
  await watched.pass(5 * DAY, 6 * HOUR);
  expect(await watched.paths()).toHaveLength(31);
  expect(await watched.changes()).toEqual(['added /new']);
});

test('a sitemap that failed at the start is read for the first time when it answers', async () => {
  const site = await startSite({
    ...pagesAt('/a', '/b', '/c'),
    '/sitemap.xml': sitemapIndex(['{{origin}}/sitemap-1.xml', '{{origin}}/sitemap-2.xml']),
    '/sitemap-1.xml': listing('/a'),
  });
  const watched = await startWatched(site, { url: `${site.origin}/sitemap.xml` });
  await watched.pass();
  site.files['/sitemap-2.xml'] = listing('/b');
  expect(await watched.pass(HOUR)).toEqual(['/b']);
  site.files['/sitemap-2.xml'] = listing('/b', '/c');
  await watched.pass(HOUR);
  expect(await watched.changes()).toEqual(['added /c']);
});

test('by links, a page is added only if a page that was read before leads to it', async () => {
  const site = await startSite({
    '/': pageOf('home', { links: ['/moved'] }),
    '/moved': redirect('/a'),
    '/a': pageOf('a', { links: ['/b'] }),
    '/c': pageOf('c', { links: ['/d'] }),
    ...pagesAt('/b', '/d'),
  });
  const before = ({ scan }) => scan({ url: site.origin, maxPages: 1 });
  const watched = await startWatched(site, { url: site.origin }, { before });
  await watched.pass(2 * DAY, DAY);
  expect(await watched.paths()).toEqual(['/', '/a', '/b']);
  site.files['/'] = pageOf('home', { links: ['/moved', '/c'] });
  await watched.pass(2 * DAY, DAY);
  expect(await watched.changes()).toEqual(['added /d', 'added /c']);
});

test('a redirect to an ever new address adds no page', async () => {
  let session = 0;
  const site = await startListedSite(
    { '/a': () => redirect(`/shop?session=${(session += 1)}`, 302) },
    { '*': ({ url }) => (url.startsWith('/shop') ? pageOf('shop') : undefined) },
  );
  const watched = await startWatched(site);
  await watched.pass(200 * DAY, 40 * DAY);
  expect(session).toBeGreaterThan(2);
  expect(await watched.changes()).toEqual([]);
});

test('the pages that a CMS sends are listed as they change on the site, and not as they are sent', async () => {
  const site = await startListedSite(pagesAt('/a', '/b'));
  const watched = await startWatched(site);
  const send = (path) =>
    watched.store([{ id: `post ${path}`, url: site.origin + path, title: 'Post', text: paragraph(path) }]);
  for (const path of ['/a', '/b']) await send(path);
  await watched.pass();
  Object.assign(site.files, pagesAt('/c'), { '/sitemap.xml': listing('/a', '/b', '/c'), '/b': extended(pageOf('/b')) });
  for (const path of ['/a', '/b', '/c']) await send(path);
  await watched.pass(12 * DAY, 4 * DAY);
  expect((await watched.changes()).sort()).toEqual(['added /c', 'changed /b']);
});

async function withOneChange() {
  const site = await startListedSite(pagesAt('/a'));
  const watched = await startWatched(site);
  await watched.pass();
  Object.assign(site.files, pagesAt('/b'), { '/sitemap.xml': listing('/a', '/b') });
  await watched.pass(HOUR);
  return watched;
}

test('only the newest changes are kept', async () => {
  const watched = await withOneChange();
  await watched.catalog.store.write(async (writer) => {
    const { key } = await writer.collection('default');
    const change = { kind: 'changed', url: 'https://a.example/', title: null, detail: '', redirectsTo: null };
    for (let i = 0; i < KEPT_WATCH_CHANGES; i += 1) await writer.watches.addChange(key, { ...change, foundAt: i });
  });
  await watched.pass(4 * DAY);
  expect((await watched.call('GET', CHANGES)).counts).toMatchObject({ added: 0, changed: KEPT_WATCH_CHANGES });
});

test('the changes outlast new settings and a move, and end with the watch', async () => {
  const watched = await withOneChange();
  await watched.put({ dailyBudget: 50 });
  const kept = await watched.call('GET', CHANGES);
  expect(kept.items).toHaveLength(1);
  const file = await newLocation();
  await move(watched.file, file);
  expect(await (await startService({ file, background: false })).call('GET', CHANGES)).toEqual(kept);

  await watched.call('DELETE', `${DEFAULT}/watch`);
  expect((await watched.send('GET', CHANGES)).body).toMatchObject({ status: 404, code: 'watch_not_found' });
  await watched.put();
  await watched.pass();
  expect(await watched.changes()).toEqual([]);
});
