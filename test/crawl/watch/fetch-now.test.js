import { expect, test, vi } from 'vitest';
import { HostGates } from '../../../src/crawl/fetch/host-gate.js';
import { DEFAULT, startService } from '../../support/service.js';
import { barrier, pageOf, redirect, startListedSite, startSite } from '../../support/site.js';
import { DAY, startWatched } from '../../support/watch.js';

const PATIENCE = { timeout: 60_000 };

async function watchedSite(request, others) {
  const site = await startListedSite({ '/a': pageOf('a'), '/b': pageOf('b'), '/c': pageOf('c') }, others);
  const watched = await startWatched(site, request);
  await watched.pass();
  return { site, watched };
}

test('it stores even a small edit, with the credentials and from the budget of the watch', async () => {
  const { site, watched } = await watchedSite({ headers: { 'x-staging': 'open' } });
  expect((await watched.fetchNow('/a')).body).toMatchObject({ outcome: 'unchanged', change: null });
  site.files['/a'] = pageOf('a').replace('</main>', '<p>Costs 12.</p></main>');
  await watched.pass(8 * DAY);
  expect((await watched.page('/a')).text).not.toContain('Costs 12.');

  const [spent, asked] = [(await watched.watch()).spentToday, site.requests.length];
  const { body } = await watched.fetchNow('/a');
  expect(body).toMatchObject({
    outcome: 'stored',
    change: { kind: 'changed' },
    message: expect.stringContaining('Its text changed'),
  });
  expect((await watched.page('/a')).text).toContain('Costs 12.');
  expect(await watched.changes()).toEqual(['changed /a']);
  expect(body.nextFetchAt).toBe((await watched.urls())['/a'].nextFetchAt);
  expect(site.requests.slice(asked)).toMatchObject([{ path: '/a', headers: { 'x-staging': 'open' } }]);
  expect((await watched.watch()).spentToday).toBe(spent + 1);
  expect((await watched.fetchNow('/a')).body).toMatchObject({ message: 'It has not changed.', change: null });
  expect((await watched.call('GET', `${DEFAULT}/scans`)).items).toEqual([]);
});

test('one 404 of a listed page is no removal', async () => {
  const { site, watched } = await watchedSite();
  site.files['/a'] = undefined;
  expect((await watched.fetchNow('/a')).body).toMatchObject({
    ...{ outcome: 'failed', change: null },
    message: expect.stringMatching(/404.*stays stored/),
  });
  expect(await watched.paths()).toContain('/a');
});

test('robots.txt, the scope and the address guard hold, also behind a redirect', async () => {
  const other = await startSite({ '*': pageOf('other') }, '127.0.0.2');
  const robots = { type: 'text/plain', body: 'User-agent: *\nDisallow: /c' };
  const { site, watched } = await watchedSite({ exclude: ['/private'] }, { '/robots.txt': robots });
  Object.assign(site.files, { '/a': redirect('/private', 302), '/b': redirect(`${other.origin}/`) });
  expect((await watched.fetchNow('/a')).body.message).toContain(`leads to ${site.origin}/private`);
  expect((await watched.fetchNow('/b')).body.outcome).toBe('blocked');
  expect((await watched.fetchNow('/c')).body).toMatchObject({
    outcome: 'blocked',
    message: expect.stringContaining('robots.txt'),
  });
  expect([...other.requests, ...site.asked('/private'), ...site.asked('/c')]).toEqual([]);
});

test('each refusal names its cause, and makes no request', async () => {
  const { site, watched } = await watchedSite({ exclude: ['/private'], dailyBudget: 10 });
  const refusal = async (path) => {
    const { status, code, detail } = (await watched.fetchNow(path)).body;
    return `${status} ${code} ${detail}`;
  };
  while (site.requests.length < 10) expect((await watched.fetchNow('/a')).status).toBe(200);
  expect(await refusal('/a')).toMatch(/^409 budget_spent .*10 requests/);
  expect(await refusal('/private')).toMatch(/^404 url_not_watched .*excluded by the pattern \/private/);
  expect(await refusal('/other')).toMatch(/^404 url_not_watched .*no sitemap or link/);
  expect((await watched.send('POST', `${DEFAULT}/watch/fetch`, { url: '/a' })).body.detail).toMatch(/^url: /);
  await watched.call('DELETE', `${DEFAULT}/watch`);
  expect(await refusal('/a')).toMatch(/^404 watch_not_found/);
  expect(site.requests).toHaveLength(10);
});

test('another service fetches a page while a round is under way', async () => {
  const { site, watched } = await watchedSite();
  const gate = barrier();
  site.files['/b'] = gate.behind(pageOf('b'));
  const round = watched.pass(4 * DAY);
  await expect.poll(() => site.asked('/b'), PATIENCE).toHaveLength(2);
  const second = await startService({ file: watched.file, now: () => watched.clock.time });
  site.files['/a'] = pageOf('a').replace('<title>Page', '<title>Tides');
  const fetched = second.call('POST', `${DEFAULT}/watch/fetch`, { url: `${site.origin}/a` });
  gate.open();
  await Promise.all([round, fetched]);
  expect((await watched.page('/a')).title).toBe('Tides');
  expect(await watched.changes()).toEqual(['changed /a']);
});

test("it goes before the round's URLs that wait for the host", async () => {
  const gate = barrier();
  const paths = Array.from({ length: 20 }, (_, i) => `/${i + 10}`);
  const site = await startListedSite(Object.fromEntries(paths.map((path) => [path, gate.behind(pageOf(path))])));
  const watched = await startWatched(site, { concurrency: 1 });
  const round = watched.pass();
  await expect.poll(() => site.asked('/10'), PATIENCE).toHaveLength(1);
  expect((await watched.urls())['/29'].why).toBe('It is in the round under way.');
  const enter = vi.spyOn(HostGates.prototype, 'enter');
  const fetched = watched.fetchNow('/29');
  await expect.poll(() => enter.mock.calls.some(([, { goesFirst }]) => goesFirst), PATIENCE).toBe(true);
  gate.open();
  expect((await round).slice(0, 2)).toEqual(['/10', '/29']);
  expect((await fetched).status).toBe(200);
});

test('a watch that ends during the fetch is left with nothing', async () => {
  const { site, watched } = await watchedSite();
  const gate = barrier();
  site.files['/a'] = gate.behind(pageOf('a').replace('<title>Page', '<title>Tides'));
  const fetched = watched.fetchNow('/a');
  await expect.poll(() => site.asked('/a'), PATIENCE).toHaveLength(2);
  await watched.call('DELETE', `${DEFAULT}/watch`);
  gate.open();
  expect((await fetched).body.code).toBe('watch_not_found');
  await watched.put();
  expect(await watched.changes()).toEqual([]);
  expect(await watched.catalog.store.read(({ scans }) => scans.unfinished('watch', 10))).toEqual([]);
});
