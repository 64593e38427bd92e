import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { run } from '../../support/program.js';
import { DEFAULT, startService, temporaryFolder } from '../../support/service.js';
import { pageOf, redirect, sitemapIndex, startListedSite, startSite, urlset } from '../../support/site.js';
import { paragraph } from '../../support/texts.js';
import { DAY, HOUR, startWatched } from '../../support/watch.js';

const PATHS = Array.from({ length: 8 }, (_, i) => `/${i}`);
const each = (answerOf, paths = PATHS) => Object.fromEntries(paths.map((path) => [path, answerOf(path)]));
const listing = (paths) => ({ '/sitemap.xml': urlset(paths.map((path) => `{{origin}}${path}`)) });
const notice = (heading, text) => `<!doctype html><title>${heading}</title><main><h1>${heading}</h1><p>${text}</p>`;

const MAINTENANCE = notice('Down for maintenance', 'We will be back soon.');
const CHALLENGE = notice('Just a moment', 'Checking your browser.');
const LOGIN = `${notice('Sign in', 'Members only.')}<form><input type="password"></form>`;
const unforeseen = (path) => notice('Akun ditangguhkan', `Hubungi penyedia hosting Anda tentang alamat ${path} ini.`);

const BAD_DAYS = [
  ['404', () => ({ status: 404 })],
  ['a maintenance notice', () => MAINTENANCE],
  ['a bot challenge', () => CHALLENGE],
  ['a login', () => LOGIN],
  ['a notice that no rule knows', unforeseen],
  ['its own heading over an error', (path) => notice(`Page ${path}`, 'Error establishing a database connection')],
  ['a long notice that echoes the path', (path) => notice(`No ${path} today`, paragraph('notice', 50))],
  ['a 301 that keeps the path', (path) => redirect(`/suspended${path}`)],
  ['a 301 to one page', () => redirect('/parked')],
  ['a 302 to a login', (path) => redirect(`/login?next=${path}`, 302)],
  ['an instant refresh to one page', () => '<meta http-equiv="refresh" content="0; url=/parked">'],
];
const TARGETS = {
  '/parked': unforeseen('/'),
  ...each(
    unforeseen,
    PATHS.map((path) => `/suspended${path}`),
  ),
  ...each(
    () => LOGIN,
    PATHS.map((path) => `/login?next=${path}`),
  ),
};

const textsOf = async ({ call }, site, paths = PATHS) =>
  Promise.all(
    paths.map(async (path) => (await call('GET', `${DEFAULT}/pages/${encodeURIComponent(site.origin + path)}`)).text),
  );

async function scanned() {
  const [site, service] = await Promise.all([startListedSite(each(pageOf), TARGETS), startService()]);
  const again = (changes, request) => {
    Object.assign(site.files, changes);
    return service.scan({ url: site.sitemap, ...request });
  };
  await again({});
  const ids = async () => (await service.list(`${DEFAULT}/pages`, 100)).map(({ id }) => id.replace(site.origin, ''));
  const age = (ms) =>
    service.catalog.store.write(async ({ scans }) => {
      for (const path of PATHS) {
        const record = await scans.fetchRecord(1, site.origin + path);
        if (record?.awaySince) await scans.putFetchRecord(1, { ...record, awaySince: record.awaySince - ms });
      }
    });
  return { site, service, again, ids, age };
}

describe('a scan', () => {
  test.each(BAD_DAYS)('keeps every page when all answer with %s, also the second time', async (_, answerOf) => {
    const { site, service, again } = await scanned();
    const texts = await textsOf(service, site);
    for (const { status, errors, outcomes } of [await again(each(answerOf)), await again({})]) {
      expect([status, errors[0].detail]).toEqual(['failed', expect.stringContaining('seems down')]);
      expect(outcomes).toMatchObject(each(() => 'failed'));
    }
    expect(await textsOf(service, site)).toEqual(texts);
    expect(await again(each(pageOf))).toMatchObject({ status: 'done', outcomes: each(() => 'unchanged'), errors: [] });
  });

  test('keeps a page that a challenge stands in for, and takes a new text or a 404 of another', async () => {
    const { again, ids } = await scanned();
    const { status, outcomes } = await again({ '/0': CHALLENGE, '/1': pageOf('new'), '/2': undefined });
    expect([status, outcomes['/0'], outcomes['/1'], outcomes['/2']]).toEqual(['done', 'failed', 'stored', 'gone']);
    expect(await ids()).toHaveLength(7);
  });

  test('takes it when all pages are rewritten, or move', async () => {
    const { again, ids } = await scanned();
    expect(await again(each((path) => pageOf(`new${path}`)))).toMatchObject({ errors: [], counts: { stored: 8 } });
    const moved = PATHS.map((path) => `/v2${path}`);
    const { errors } = await again({ ...each((path) => redirect(`/v2${path}`)), ...each(pageOf, moved) });
    expect([errors, await ids()]).toEqual([[], moved]);
  });

  test.each([
    ['502', { status: 502 }],
    ['404', { status: 404 }],
  ])('fails if the site starts answering %s on the way', async (_, answer) => {
    const { again, ids } = await scanned();
    let answered = 0;
    const { status, errors } = await again(each((path) => () => (answered++ < 5 ? pageOf(path) : answer)));
    expect([status, errors[0].detail, await ids()]).toEqual(['failed', expect.stringContaining('seems down'), PATHS]);
  });

  test('deletes many listed pages once that has lasted a day, or a week if no page answers', async () => {
    const { again, ids, age } = await scanned();
    const { errors } = await again(each(() => undefined, PATHS.slice(4)));
    expect(errors.at(-1).detail).toContain('confirm removals');
    await again({});
    expect(await ids()).toEqual(PATHS);
    await age(DAY + HOUR);
    expect(await again({})).toMatchObject({ status: 'done', counts: { gone: 4 } });
    await again(each(() => undefined));
    await age(2 * DAY);
    await again({});
    expect(await ids()).toEqual(PATHS.slice(0, 4));
    await age(6 * DAY);
    await again({});
    expect(await ids()).toEqual([]);
  });

  test('deletes many unlisted pages at the next scan', async () => {
    const { again, ids } = await scanned();
    const first = await again({ ...each(() => undefined, PATHS.slice(2)), ...listing(PATHS.slice(0, 2)) });
    expect([first.status, first.errors.length, await ids()]).toEqual(['done', 1, PATHS]);
    expect([(await again({})).errors, await ids()]).toEqual([[], PATHS.slice(0, 2)]);
  });

  test('keeps a section whose sitemap fails with its pages, also the second time', async () => {
    const { again, ids, site } = await scanned();
    const index = sitemapIndex(['{{origin}}/up.xml', '{{origin}}/down.xml']);
    await again({
      ...each(() => undefined, PATHS.slice(3)),
      '/sitemap.xml': index,
      '/up.xml': listing(PATHS.slice(0, 3))['/sitemap.xml'],
    });
    await again({});
    expect([site.asked('/7').length, await ids()]).toEqual([3, PATHS]);
  });

  test('of a few URLs asks other stored pages whether the site is up', async () => {
    const { site, service, again, ids } = await scanned();
    const urls = [`${site.origin}/7`];
    expect(await again({ '/7': undefined }, { url: undefined, urls })).toMatchObject({
      status: 'done',
      counts: { gone: 1 },
    });
    const texts = await textsOf(service, site, ['/0']);
    expect((await again(each(unforeseen), { maxPages: 1 })).status).toBe('failed');
    expect([await textsOf(service, site, ['/0']), await ids()]).toEqual([texts, PATHS.slice(0, 7)]);
  });

  test("takes a site's many login pages for no outage", async () => {
    const site = await startListedSite({
      '/': pageOf('home'),
      ...each(
        () => LOGIN,
        PATHS.map((path) => `/login?next=${path}`),
      ),
    });
    expect(await (await startService()).scan({ url: site.sitemap })).toMatchObject({ status: 'done', errors: [] });
  });

  test('deletes at once what the user confirms, or what was renamed', async () => {
    const { again, ids } = await scanned();
    const renamed = PATHS.map((path) => `/v2${path}`);
    await again({ ...each(() => undefined), ...each((path) => pageOf(path.slice(3)), renamed), ...listing(renamed) });
    expect(await ids()).toEqual(renamed);
    await again(
      each(() => undefined, renamed),
      { confirmRemovals: true },
    );
    expect(await ids()).toEqual([]);
  });

  test('never deletes what a CMS stored, and follows its moves', async () => {
    const { site, service, again, ids } = await scanned();
    const [text] = await textsOf(service, site, ['/2']);
    await service.store([
      { id: 'gone', url: `${site.origin}/0`, text: paragraph('a') },
      { id: 'merged', url: `${site.origin}/1`, text: paragraph('b') },
      { id: 'moved', url: `${site.origin}/2`, text },
      { url: `${site.origin}/3`, text: paragraph('c') },
    ]);
    await again({});
    const changes = {
      '/0': undefined,
      '/1': redirect('/7'),
      '/2': redirect('/2/'),
      '/2/': pageOf('/2'),
      '/3': undefined,
    };
    expect((await again(changes, { confirmRemovals: true })).outcomes['/0']).toBe('failed');
    expect(await ids()).toEqual(['gone', ...PATHS.slice(3), 'merged', 'moved']);
    expect(await service.call('GET', `${DEFAULT}/pages/moved`)).toMatchObject({ url: `${site.origin}/2/`, text });
  });

  test('that meets only challenges fails the command, also in a new database', async () => {
    const site = await startListedSite(each(() => CHALLENGE));
    const db = join(temporaryFolder(), 'pages.db');
    const { code, stderr } = await run(['scan', site.sitemap, '--db', db, '--fail-on', 'duplicates,errors']);
    expect([code, stderr]).toEqual([3, expect.stringContaining('seems down')]);
  });
});

describe('a watch', () => {
  test.each(BAD_DAYS)('keeps every page through three days of %s, and says so', async (_, answerOf) => {
    const site = await startListedSite(each(pageOf), TARGETS);
    const watched = await startWatched(site);
    await watched.pass();
    const texts = await textsOf(watched, site);
    Object.assign(site.files, each(answerOf));
    await watched.pass(4 * DAY);
    await watched.pass(3 * DAY, DAY);
    expect((await watched.watch()).errors).toMatchObject([{ detail: expect.stringContaining('seems down') }]);
    expect(await textsOf(watched, site)).toEqual(texts);
    Object.assign(site.files, each(pageOf));
    await watched.pass(DAY);
    expect((await watched.watch()).errors).toEqual([]);
  });

  test('that fetches one page at a time keeps each from a notice that no rule knows', async () => {
    const site = await startListedSite({}, each(pageOf));
    const watched = await startWatched(site);
    for (const end of [1, 2, 3, 4]) {
      Object.assign(site.files, listing(PATHS.slice(0, end)));
      await watched.put();
      await watched.pass(6 * HOUR);
    }
    const texts = await textsOf(watched, site, PATHS.slice(0, 4));
    Object.assign(site.files, each(unforeseen));
    expect(new Set(await watched.pass(5 * DAY, 6 * HOUR)).size).toBe(4);
    expect(await textsOf(watched, site, PATHS.slice(0, 4))).toEqual(texts);
  });

  test('deletes most of a site, when the sitemap drops it, only after a day', async () => {
    const site = await startListedSite(each(pageOf));
    const watched = await startWatched(site);
    await watched.pass();
    Object.assign(
      site.files,
      each(() => undefined, PATHS.slice(2)),
      listing(PATHS.slice(0, 2)),
    );
    await watched.pass(12 * HOUR, 4 * HOUR);
    expect(await watched.paths()).toEqual(PATHS);
    await watched.pass(2 * DAY, DAY);
    expect(await watched.paths()).toEqual(PATHS.slice(0, 2));
  });
});

describe('a redirect to an ever new address', () => {
  async function sessionSite() {
    let session = 0;
    return startListedSite(
      { '/a': () => redirect(`/s${(session += 1)}/a`, 302), '/b': pageOf('b') },
      { '*': ({ url }) => (/^\/s\d/.test(url) ? pageOf('a') : undefined) },
    );
  }

  test('leaves one copy after scans', async () => {
    const [site, { scan, list }] = await Promise.all([sessionSite(), startService()]);
    for (let i = 0; i < 3; i += 1) await scan({ url: site.sitemap });
    expect((await list(`${DEFAULT}/pages`, 10)).map(({ url }) => new URL(url).pathname)).toEqual(['/b', '/s3/a']);
  });

  test('leaves one copy of the pages that it links to', async () => {
    let session = 0;
    const site = await startSite({
      '/': pageOf('home', { links: ['/shop'] }),
      '/shop': () => redirect(`/s${(session += 1)}/shop`, 302),
      '*': ({ url }) => (/^\/s\d/.test(url) ? pageOf(url.slice(3), { links: ['hats'] }) : undefined),
    });
    const { scan, list } = await startService();
    for (let i = 0; i < 3; i += 1) await scan({ url: site.origin });
    expect((await list(`${DEFAULT}/pages`, 10)).map(({ url }) => new URL(url).pathname)).toEqual([
      '/',
      '/s3/hats',
      '/s3/shop',
    ]);
  });

  test('leaves one copy in a watch', async () => {
    const site = await sessionSite();
    const watched = await startWatched(site);
    await watched.pass(100 * DAY, 10 * DAY);
    expect(site.asked('/a').length).toBeGreaterThan(3);
    expect(await watched.paths()).toHaveLength(2);
    expect((await watched.watch()).urls).toBeLessThan(5);
  });
});

test('with credentials, nothing that signs out or changes something is asked for', async () => {
  const actions = [
    '/logout',
    '/wp-login.php?action=logout&_wpnonce=1',
    '/Account/LogOff',
    '/users/sign_out',
    '/posts/1/delete',
  ];
  const pages = ['/help/logout-problems', '/docs/sql/delete', '/docs/csrf'];
  const labelled =
    '<a href="/u/7"><b>Sign</b> out</a> <a href="/u/8">Abmelden</a> <a href="/u/9" data-method="delete">x</a>';
  const site = await startSite({
    '/': pageOf('home', { links: [...actions, '/leave', ...pages] }) + labelled,
    '/leave': redirect('/logout.php', 302),
    '*': ({ url }) => (/robots|sitemap|probe/.test(url) ? undefined : pageOf(url)),
  });
  const { scan } = await startService();
  await scan({ url: site.origin, headers: { cookie: 'session=1' } });
  const asked = () => new Set(site.requests.flatMap(({ path }) => (/robots|sitemap|probe/.test(path) ? [] : path)));
  expect(asked()).toEqual(new Set(['/', '/leave', ...pages]));
  await scan({ url: site.origin });
  expect(asked()).toContain('/posts/1/delete');
});
