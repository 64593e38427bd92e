import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { serve } from '../../support/program.js';
import { DEFAULT, startService, temporaryFolder } from '../../support/service.js';
import { barrier, linksTo, pageOf, redirect, startListedSite, startSite, urlset } from '../../support/site.js';
import { DAY, HOUR, startWatched } from '../../support/watch.js';

const PATIENCE = { timeout: 60_000 };

const numbered = (count) => Object.fromEntries(Array.from({ length: count }, (_, i) => [`/${i}`, pageOf(i)]));
const listing = (...paths) => urlset(paths.map((path) => `{{origin}}${path}`));

describe('with no further call', () => {
  test('new, changed and deleted pages reach the index, across a restart', async () => {
    const site = await startListedSite({ '/a': pageOf('a'), '/b': pageOf('b'), '/c': pageOf('c') });
    const watched = await startWatched(site);
    expect((await watched.pass()).sort()).toEqual(['/a', '/b', '/c']);
    await watched.restart();
    expect(await watched.pass(HOUR)).toEqual([]);

    Object.assign(site.files, { '/sitemap.xml': listing('/a', '/b', '/d'), '/c': undefined, '/d': pageOf('d') });
    site.files['/b'] = pageOf('a');
    expect(new Set(await watched.pass(HOUR))).toEqual(new Set(['/c', '/d']));
    expect(await watched.paths()).toEqual(['/a', '/b', '/d']);
    expect(await watched.clusters()).toEqual([]);
    await watched.pass(4 * DAY, DAY);
    expect(await watched.clusters()).toEqual([[`${site.origin}/a`, `${site.origin}/b`]]);
    expect(site.asked('/a').at(-1).status).toBe(304);
    expect(await watched.watch()).toMatchObject({ urls: 3, errors: [] });
    expect((await watched.call('GET', `${DEFAULT}/scans`)).items).toEqual([]);
  });

  test('a site without a sitemap is followed by its links, and a dead one is not asked for again and again', async () => {
    const site = await startSite({
      '/': pageOf('home', { links: ['/a', '/old', '/dead', '/a.zip'] }),
      '/a': pageOf('a', { links: ['/', '/b', '/dead'] }),
      '/b': pageOf('b', { links: ['/dead'] }),
      '/old': redirect('/new'),
      '/new': pageOf('new'),
    });
    const watched = await startWatched(site, { url: site.origin });
    await watched.pass();
    expect(await watched.paths()).toEqual(['/', '/a', '/b', '/new']);
    expect(site.asked('/dead')).toHaveLength(1);
    Object.assign(site.files, { '/b': pageOf('b', { links: ['/c'] }), '/c': pageOf('c') });
    await watched.pass(8 * DAY, DAY);
    expect(await watched.paths()).toContain('/c');
    expect(site.asked('/dead').length).toBeLessThan(3);
  });

  test('a start page that gains only links is fetched ever more often', async () => {
    const links = [];
    const site = await startSite({
      '/': () => pageOf('home', { links }),
      '*': ({ url }) => (url.startsWith('/post') ? pageOf(url) : undefined),
    });
    const watched = await startWatched(site, { url: site.origin });
    await watched.pass(120 * DAY, 20 * DAY);
    for (let day = 0; day < 12; day += 1) {
      links.push(`/post${day}`);
      expect(await watched.pass(DAY)).toContain(links.at(-1));
    }
    expect((await watched.urls())['/'].tier).not.toBe('daily');
  });

  test('a calendar without end does not take the budget', async () => {
    const days = (path) => [1, 2, 3, 4, 5].map((i) => `/day/${5 * Number(path.slice(5)) + i}`);
    const site = await startSite({
      '/': pageOf('home', { links: ['/day/0'] }),
      '*': ({ url }) => (url.startsWith('/day/') ? `<title>Day</title>${linksTo(...days(url))}` : undefined),
    });
    const watched = await startWatched(site, { url: site.origin, dailyBudget: 5000, concurrency: 16 });
    expect((await watched.pass()).length).toBeLessThan(1000);
    expect((await watched.watch()).due).toBe(0);
  });

  test('pages that a scan has stored are not fetched again at once', async () => {
    const site = await startListedSite(numbered(3));
    const watched = await startWatched(site, {}, { before: ({ scan }) => scan({ url: site.sitemap }) });
    watched.clock.time = Date.now();
    await watched.put();
    expect(await watched.pass()).toEqual([]);
    expect(await watched.pass(4 * DAY)).toHaveLength(3);
  });

  test('the service goes on after kill -9 in the middle of a round', async () => {
    const gate = barrier();
    const site = await startListedSite({ ...numbered(5), '/slow': gate.behind(pageOf('slow')) });
    const args = ['--db', join(temporaryFolder(), 'pages.db'), '--allow-host', '127.0.0.1'];
    const first = await serve(args);
    await first.call('PUT', `${DEFAULT}/watch`, { url: site.sitemap });
    await expect.poll(async () => (await first.call('GET', DEFAULT)).pages, PATIENCE).toBe(5);
    first.child.kill('SIGKILL');
    await first.ended;
    gate.open();
    const second = await serve(args);
    await expect.poll(async () => (await second.call('GET', DEFAULT)).pages, PATIENCE).toBe(6);
    expect(site.asked('/0')).toHaveLength(1);
  });

  test('two services on one database fetch each page once', async () => {
    const site = await startListedSite(numbered(30));
    const first = await startWatched(site);
    const second = await startService({ file: first.file, now: () => first.clock.time });
    await Promise.all([first.pass(), second.watcher.runDue()]);
    expect(await first.paths()).toHaveLength(30);
    expect(site.requests).toHaveLength(33);
  });
});

describe('the daily budget', () => {
  test('holds on each day, with redirects, sitemaps, restarts and new settings', async () => {
    const moved = Object.fromEntries(Object.keys(numbered(20)).map((path) => [`/old${path}`, redirect(path)]));
    const site = await startListedSite(moved, numbered(20));
    const watched = await startWatched(site, { dailyBudget: 15 });
    await watched.pass();
    expect(site.requests).toHaveLength(15);
    expect(Object.values(await watched.urls()).map(({ waiting }) => waiting)).toContain('budget');
    await watched.restart();
    await watched.put();
    await watched.pass(23 * HOUR, HOUR);
    expect(site.requests).toHaveLength(15);
    for (let day = 1; day <= 8; day += 1) {
      site.requests.length = 0;
      await watched.pass(DAY, 4 * HOUR);
      expect(site.requests.length).toBeLessThanOrEqual(15);
      expect((await watched.watch()).spentToday).toBe(site.requests.length);
    }
    expect(await watched.paths()).toHaveLength(20);
  });

  test('counts the requests of a round that was cut off', async () => {
    const gate = barrier();
    const moved = Object.fromEntries(Object.keys(numbered(12)).map((path) => [`/old${path}`, redirect(path)]));
    const site = await startListedSite(moved, { ...numbered(11), '/11': gate.behind(pageOf(11)) });
    const watched = await startWatched(site, { dailyBudget: 40 });
    const round = watched.pass();
    await expect.poll(() => site.requests.length, PATIENCE).toBe(26);
    expect((await watched.put()).spentToday).toBeGreaterThanOrEqual(26);
    gate.open();
    await round;
    expect(site.requests.length).toBeLessThanOrEqual(40);
  });

  test('is not left to a chain of redirects', async () => {
    const site = await startListedSite(
      { '/to': redirect('/to/'), ...numbered(3) },
      { '*': ({ url }) => (url.startsWith('/to') ? redirect(`${url}x`) : undefined) },
    );
    const watched = await startWatched(site, { dailyBudget: 10 });
    await watched.pass(30 * DAY, DAY);
    expect(site.asked('/to').length).toBeLessThan(13);
    expect(await watched.paths()).toHaveLength(3);
  });

  test('goes first to the pages with the most views', async () => {
    const site = await startListedSite(numbered(30));
    const viewed = ['/17', '/23', '/9'];
    const before = ({ store }) => store(viewed.map((path) => ({ url: site.origin + path, text: path, views: 500 })));
    const asked = await (await startWatched(site, { dailyBudget: 10 }, { before })).pass();
    expect(asked).toHaveLength(8);
    expect(asked).toEqual(expect.arrayContaining(viewed));
  });

  test('that cannot cover the sitemaps is named as too small', async () => {
    const children = Array.from({ length: 12 }, (_, i) => `<sitemap><loc>{{origin}}/sitemap${i}.xml</loc></sitemap>`);
    const site = await startListedSite(numbered(1), {
      '/sitemap.xml': { type: 'application/xml', body: `<sitemapindex>${children.join('')}</sitemapindex>` },
      '*': listing('/0'),
    });
    const watched = await startWatched(site, { dailyBudget: 10 });
    await watched.pass();
    expect((await watched.watch()).notes.join()).toContain('budget is too small');
    expect(await watched.pass(DAY)).toEqual(['/0']);
  });
});

describe('trouble at the site', () => {
  test('a page that fails is kept, and tried again after ever longer pauses', async () => {
    const site = await startListedSite(numbered(1));
    const watched = await startWatched(site);
    await watched.pass();
    site.files['/0'] = { status: 403 };
    await watched.pass(4 * DAY);
    expect((await watched.urls())['/0']).toMatchObject({ waiting: 'retry', why: expect.stringContaining('403') });
    expect(await watched.pass(16 * HOUR, HOUR)).toHaveLength(4);
    expect(await watched.paths()).toEqual(['/0']);
    site.files['/0'] = pageOf(0);
    await watched.put();
    expect(await watched.pass()).toContain('/0');
  });

  test('a listed page is deleted only once its 404 has lasted, and soon comes back', async () => {
    const site = await startListedSite(numbered(2));
    const watched = await startWatched(site);
    await watched.pass();
    site.files['/0'] = { status: 404 };
    await watched.pass(4 * DAY);
    await watched.pass(20 * HOUR, 4 * HOUR);
    expect(await watched.paths()).toEqual(['/0', '/1']);
    await watched.pass(20 * HOUR, 4 * HOUR);
    expect(await watched.paths()).toEqual(['/1']);
    site.files['/0'] = pageOf(0);
    await watched.pass(2 * DAY);
    expect(await watched.paths()).toEqual(['/0', '/1']);
  });

  test('failed pages are tried as soon as the sitemap answers again', async () => {
    const site = await startListedSite(numbered(1));
    const [watched, files] = [await startWatched(site), { ...site.files }];
    await watched.pass();
    for (const path of Object.keys(files)) site.files[path] = { status: 403 };
    await watched.pass(12 * DAY, DAY / 2);
    Object.assign(site.files, files);
    expect(await watched.pass(HOUR)).toContain('/0');
  });

  test.each(['/sitemap.xml', '/'])('a sitemap that is missing for a while unlists nothing, from %s', async (start) => {
    const site = await startListedSite(numbered(3), { '/': pageOf('home') });
    const watched = await startWatched(site, { url: site.origin + start });
    await watched.pass();
    site.files['/sitemap.xml'] = { status: 404 };
    expect((await watched.pass(12 * HOUR, 3 * HOUR)).filter((path) => path !== '/')).toEqual([]);
    expect((await watched.watch()).errors).toHaveLength(1);
  });

  test('robots.txt is obeyed, and read again with the sitemap', async () => {
    const site = await startListedSite(numbered(2), {
      '/robots.txt': { type: 'text/plain', body: 'User-agent: *\nDisallow: /1' },
    });
    const watched = await startWatched(site);
    expect(await watched.pass()).toEqual(['/0']);
    expect((await watched.urls())['/1']).toMatchObject({ outcome: 'blocked', waiting: 'retry' });
    delete site.files['/robots.txt'];
    expect(await watched.pass(HOUR)).toEqual(['/1']);
  });

  test('an overloaded server raises the threshold, until it has had a rest', async () => {
    const busy = Object.fromEntries(Object.keys(numbered(8)).map((path) => [path, { status: 503 }]));
    const site = await startListedSite(busy, { '/new': pageOf('new') });
    const watched = await startWatched(site);
    const { threshold } = await watched.watch();
    await watched.pass();
    expect((await watched.watch()).threshold).toBeGreaterThan(10 * threshold);
    site.files['/sitemap.xml'] = listing('/new');
    await watched.put();
    expect(await watched.pass()).toEqual([]);
    const { waiting, nextFetchAt } = (await watched.urls())['/new'];
    expect(waiting).toBe('slowServer');
    Object.assign(site.files, numbered(8));
    expect(await watched.pass(Date.parse(nextFetchAt) - watched.clock.time + 1000)).toContain('/new');
  });
});

describe('the routes', () => {
  test('never show credentials, which go to the site', async () => {
    const site = await startListedSite(numbered(1));
    const watched = await startWatched(site, { headers: { 'x-token': 'sesame' } });
    await watched.pass();
    expect(site.asked('/0')[0].headers['x-token']).toBe('sesame');
    expect(JSON.stringify([await watched.put(), await watched.watch(), watched.logged])).not.toContain('sesame');
  });

  test('another scope starts the backlog anew', async () => {
    const site = await startListedSite(numbered(3));
    const watched = await startWatched(site);
    await watched.pass();
    await watched.put({ exclude: ['/1'] });
    expect((await watched.pass(5 * DAY)).sort()).toEqual(['/0', '/2']);
    expect((await watched.urls())['/1'].waiting).toBe('unwatched');
  });

  test.each([`${DEFAULT}/watch`, DEFAULT])('DELETE %s ends the watch in mid-round', async (path) => {
    const gate = barrier();
    const site = await startListedSite({ '/slow': gate.behind(pageOf('slow')) });
    const watched = await startWatched(site);
    const round = watched.pass();
    await expect.poll(() => site.asked('/slow'), PATIENCE).toHaveLength(1);
    await watched.call('DELETE', path);
    gate.open();
    await round;
    expect(await watched.pass(40 * DAY)).toEqual([]);
    expect(await watched.paths()).toEqual([]);
    expect((await watched.send('GET', `${DEFAULT}/watch`)).body.code).toBe('watch_not_found');
  });

  test.each([
    [{}, 'url'],
    [{ url: 'ftp://a.example/' }, 'url'],
    [{ url: 'https://a.example/', dailyBudget: 0 }, 'dailyBudget'],
    [{ url: 'https://a.example/', budget: 50 }, 'budget'],
  ])('%j is refused', async (request, field) => {
    const { send } = await startService({ background: false });
    const { status, body } = await send('PUT', `${DEFAULT}/watch`, request);
    expect([status, body.detail]).toEqual([422, expect.stringContaining(field)]);
  });

  test('a private address that the service may not reach is an error of the watch', async () => {
    const site = await startListedSite(numbered(1));
    const { call, watcher } = await startService({ allowHosts: [], now: Date.now });
    await call('PUT', `${DEFAULT}/watch`, { url: site.sitemap });
    await watcher.runDue();
    expect((await call('GET', `${DEFAULT}/watch`)).errors).toMatchObject([{ url: site.sitemap }]);
    expect(site.requests).toEqual([]);
  });
});
