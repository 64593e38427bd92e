import { describe, expect, test, vi } from 'vitest';
import { pruneScans } from '../../../src/crawl/scan/prune.js';
import { DAY_MS } from '../../../src/util/time.js';
import { startWithMeaning } from '../../support/meaning.js';
import { DEFAULT, startService } from '../../support/service.js';
import { barrier, pageOf, redirect, startListedSite, startSite, urlset } from '../../support/site.js';
import { paragraph } from '../../support/texts.js';
import { visitorOf } from '../../support/visitor.js';

const titled = (seed, options) => pageOf(seed, options).replace('<title>Page', `<title>Of ${seed}`);
const others = (...names) => Object.fromEntries(names.map((name) => [`/${name}`, titled(name)]));

/** One duplicate, which is last in the sitemap. */
const PAGES = () => ({ ...others('b', 'c', 'd', 'e', 'f', 'g'), '/a': titled('a'), '/a-copy': titled('a') });

/** `again` edits the site and scans it. A page that is null leaves the sitemap and answers 404. */
async function scanned(pages = PAGES()) {
  const [site, service] = [await startSite({}), await startService()];
  const listed = new Set();
  const pathsIn = (value) => JSON.parse(JSON.stringify(value).replaceAll(site.origin, ''));
  const changesOf = async ({ id }, query = '') =>
    pathsIn(await service.call('GET', `${DEFAULT}/scans/${id}/changes?${query}`));
  async function again(edits = {}, request = {}) {
    for (const [path, page] of Object.entries(edits)) listed[page === null ? 'delete' : 'add'](path);
    Object.assign(site.files, edits, { '/sitemap.xml': urlset([...listed].map((path) => site.origin + path)) });
    const scan = await service.scan({ url: `${site.origin}/sitemap.xml`, ...request });
    return { ...scan, ...(await changesOf(scan)) };
  }
  return { site, service, listed, again, changesOf, first: await again(pages) };
}

const NO_PAGES = { added: [], removed: [], changed: [] };
const named = (findings) => findings.map(({ kind, urls }) => `${kind} ${urls.join(' ')}`);
const listsOf = ({ findings }) =>
  Object.fromEntries(Object.entries(findings).map(([list, some]) => [list, named(some)]));
const DUPLICATE = 'duplicate /a /a-copy';

test("in a site's first scan, all is added and new", async () => {
  const { first } = await scanned();
  expect(first).toMatchObject({ since: null, notes: [], figures: { findings: 1, pages: { total: 8 } } });
  expect(first.pages).toEqual({ ...NO_PAGES, added: Object.keys(PAGES()).sort() });
  expect(listsOf(first)).toEqual({ new: [DUPLICATE], fixed: [], remaining: [] });
});

test('a scan tells what was added, removed and changed, and what is new, fixed and remaining', async () => {
  const { again, first, changesOf } = await scanned({ ...PAGES(), '/b-copy': titled('b') });
  const canonical = titled('a', { head: '<link rel="canonical" href="/a">' });
  const second = await again({
    '/a-copy': canonical,
    '/c-copy': titled('c'),
    '/d': null,
    '/e': titled('e').replace('Of e', 'New'),
  });
  expect(second.since.id).toBe(first.id);
  expect(second.pages).toEqual({ added: ['/c-copy'], removed: ['/d'], changed: ['/a-copy', '/e'] });
  expect(listsOf(second)).toEqual({
    new: ['duplicate /c /c-copy'],
    fixed: [DUPLICATE],
    remaining: ['duplicate /b /b-copy'],
  });

  const third = await again({ '/b-copy': redirect('/b') });
  expect([third.pages.removed, named(third.findings.fixed)]).toEqual([['/b-copy'], ['duplicate /b /b-copy']]);
  expect(third.trend.map(({ figures }) => figures.findings)).toEqual([2, 2, 1]);
  const overall = await changesOf(third, `since=${first.id}&limit=1`);
  expect([overall.pages.removed, overall.counts.pages.removed, overall.counts.findings.fixed]).toEqual([
    ['/b-copy'],
    2,
    2,
  ]);
});

test("a finished scan's findings and figures stay as they were, unless another rule is asked for", async () => {
  const { again, first, service } = await scanned();
  const answers = (query) =>
    Promise.all(
      ['findings?', 'findings?format=csv&', 'overview?'].map((path) =>
        service.call('GET', `${DEFAULT}/${path}${query}`),
      ),
    );
  const present = await answers('');
  await again({ '/a-copy': titled('other') });
  expect(await answers(`scan=${first.id}`)).toEqual(present);
  expect([present[0].total, (await answers(`scan=${first.id}&threshold=0.9`))[0].total]).toEqual([1, 0]);
});

test('what is kept has waited for the template, which the last pages make known', async () => {
  const terms = [1, 2, 3, 4].map((seed) => paragraph(`terms ${seed}`)).join('</p><p>');
  const product = (i) => [`/${i}`, titled(`p${i}`).replace('</main>', `<p>${terms}</p></main>`)];
  const { first, service } = await scanned(Object.fromEntries(Array.from({ length: 80 }, (_, i) => product(i))));
  await service.settled();
  const [overview, { total }] = [
    await service.call('GET', `${DEFAULT}/overview`),
    await service.call('GET', `${DEFAULT}/findings`),
  ];
  expect(overview.words.template).toBeGreaterThan(0);
  expect(first.figures).toEqual({ ...overview, findings: total, unchecked: 0 });
});

test.each([
  ['waits for the embeddings', undefined, []],
  ['ends without them if the model fails', 401, [expect.stringContaining('3 pages to embed')]],
])('with meaning, a scan %s', async (_, status, notes) => {
  const [service, site] = [await startWithMeaning(), await startListedSite(others('a', 'b', 'c'))];
  service.endpoint.status = status;
  const scan = await service.scan({ url: site.sitemap });
  expect(scan).toMatchObject({ status: 'done', errors: [], figures: { pages: { total: 3 } } });
  const kept = await service.call('GET', `${DEFAULT}/findings?scan=${scan.id}`);
  expect(kept.notes.filter((note) => note.includes('to embed'))).toEqual(notes);
});

describe('a finding whose pages were not read is not fixed, until a scan reads them', () => {
  const robots = { type: 'text/plain', body: 'User-agent: *\nDisallow: /a-copy' };
  const down = Object.fromEntries(Object.keys(PAGES()).map((path) => [path, { status: 403 }]));
  test.each([
    ['failed', { '/a-copy': { status: 403 }, '/a': titled('rewritten') }, {}],
    ['blocked', { '/robots.txt': robots }, {}],
    ['excluded', {}, { exclude: ['/a-copy'] }],
    ['past maxPages', {}, { maxPages: 6 }],
    ['in an outage', down, {}],
  ])('%s', async (_, files, request) => {
    const { again, site } = await scanned();
    Object.assign(site.files, files);
    const partial = await again({}, request);
    expect([partial.pages.removed, listsOf(partial)]).toEqual([[], { new: [], fixed: [], remaining: [DUPLICATE] }]);
    expect([partial.findings.remaining[0].unchecked, partial.notes.length]).toEqual([true, 1]);

    site.files['/robots.txt'] = null;
    const whole = await again({ ...PAGES(), '/a-copy': titled('other') });
    expect([whole.pages.added, listsOf(whole)]).toEqual([[], { new: [], fixed: [DUPLICATE], remaining: [] }]);
  });
});

test('a page that only leaves the sitemap is not removed, and its finding is fixed once the page is', async () => {
  const { again, listed, site } = await scanned();
  listed.delete('/a-copy');
  const unlisted = await again();
  expect([unlisted.pages, listsOf(unlisted)]).toEqual([NO_PAGES, { new: [], fixed: [], remaining: [DUPLICATE] }]);
  site.files['/a-copy'] = titled('a', { head: '<meta name="robots" content="noindex">' });
  expect(listsOf(await again()).fixed).toEqual([DUPLICATE]);
});

test('an orphan is not fixed by a scan that cannot judge orphans', async () => {
  const home = titled('home', { links: ['/b', '/c', '/d', '/e', '/f'] });
  const { again, first } = await scanned({ '/': home, ...others('b', 'c', 'd', 'e', 'f', 'lost') });
  expect(named(first.findings.new)).toEqual(['orphan /lost']);
  const unread = Object.fromEntries(['/w', '/x', '/y', '/z'].map((path) => [path, { status: 403 }]));
  expect((await again(unread)).findings).toMatchObject({ fixed: [], remaining: [{ kind: 'orphan', unchecked: true }] });
});

test('a finding remains when traffic picks another page to keep, and when a page joins it', async () => {
  const { again, first, service, site } = await scanned();
  await service.call('POST', `${DEFAULT}/traffic`, `Top pages,Clicks,Impressions\n${site.origin}/a-copy,900,9000\n`, {
    'content-type': 'text/csv',
  });
  const turned = await again();
  expect(listsOf(turned)).toEqual({ new: [], fixed: [], remaining: ['duplicate /a-copy /a'] });
  expect(turned.findings.remaining[0].id).not.toBe(first.findings.new[0].id);
  const { findings } = await again({ '/a-again': titled('a') });
  expect(findings).toMatchObject({ new: [], fixed: [], remaining: [{ newPages: 1 }] });
});

test("`since` is the site's own scan before, and another site's pages are not removed", async () => {
  const { again, first, service, changesOf } = await scanned();
  const other = await startSite(others('z'));
  const between = await service.scan({ urls: [`${other.origin}/z`] });
  expect((await changesOf(between)).since).toBeNull();
  expect(await changesOf(between, `since=${first.id}`)).toMatchObject({
    pages: { removed: [] },
    findings: { fixed: [] },
  });
  expect((await again()).since.id).toBe(first.id);
});

test('a change of settings is named', async () => {
  const { again, service } = await scanned();
  await service.call('PUT', DEFAULT, { settings: { threshold: 0.9 } });
  expect((await again()).notes).toEqual([expect.stringContaining('other settings')]);
});

test('a scan that has nothing to compare says why', async () => {
  const { again, first, service, site, changesOf } = await scanned();
  const refusal = async (id, query = '') => {
    const { status, body } = await service.send('GET', `${DEFAULT}/scans/${id}/changes?${query}`);
    return `${status} ${body.code}: ${body.detail}`;
  };
  const gate = barrier();
  site.files['/b'] = gate.behind(titled('b'));
  const running = await service.call('POST', `${DEFAULT}/scans`, { url: `${site.origin}/sitemap.xml` });
  expect(await refusal(running.id)).toMatch(/^409 scan_without_result: .* has not ended/);
  await service.call('DELETE', `${DEFAULT}/scans/${running.id}`);
  gate.open();
  expect(await changesOf(running)).toMatchObject({ pages: NO_PAGES, notes: [expect.stringContaining('cancelled')] });
  expect(await refusal(first.id, `since=${running.id}`)).toMatch(/^422 invalid_request: since: .* is later/);
  expect(await refusal(first.id, 'since=none')).toMatch(/^404 scan_not_found/);

  // As an earlier release left it.
  await service.catalog.store.write(async ({ scans }) => {
    const old = await scans.find(1, first.id);
    await scans.save({ ...old, progress: { ...old.progress, figures: undefined } });
  });
  expect(await refusal(first.id)).toMatch(/^409 scan_without_result: .* an earlier release/);
  expect(await again()).toMatchObject({ since: null, notes: ['The earlier scans of this site kept no findings.'] });
});

test('a scan that is stopped while it works out its findings keeps them when it goes on', async () => {
  const { service, site, first } = await scanned();
  const report = vi.spyOn(service.catalog.workers, 'report').mockReturnValue(new Promise(() => {}));
  const { id } = await service.call('POST', `${DEFAULT}/scans`, { url: `${site.origin}/sitemap.xml` });
  await expect.poll(() => report.mock.calls.length, { timeout: 60_000 }).toBe(1);
  await service.stop();
  const next = await startService({ file: service.file });
  expect(await next.scanEnded(id)).toMatchObject({ status: 'done', figures: first.figures });
});

test('a fault in the findings is an error of a scan that is done', async () => {
  const { service, site } = await scanned();
  vi.spyOn(service.catalog.workers, 'report').mockRejectedValue(new Error('out of memory'));
  expect(await service.scan({ url: `${site.origin}/sitemap.xml` })).toMatchObject({
    ...{ status: 'done', figures: null },
    errors: [{ detail: 'The findings could not be kept: out of memory' }],
  });
});

test("another site's scans leave a site its last two for 90 days", async () => {
  const { again, service } = await scanned(others('a'));
  const last = [await again(), await again()].map(({ id }) => id).reverse();
  const other = await startSite(others('z'));
  for (let i = 0; i < 20; i += 1) await service.scan({ urls: [`${other.origin}/z`] });
  async function leftAfter(days) {
    await service.catalog.store.write(async ({ scans }) => {
      for (const old of await scans.list(1, 1000, 100))
        await scans.save({ ...old, finishedAt: Date.now() - days * DAY_MS });
    });
    await pruneScans(service.catalog.store, 1, 'default');
    return (await service.list(`${DEFAULT}/scans`, 100)).slice(20).map(({ id }) => id);
  }
  expect([await leftAfter(80), await leftAfter(100)]).toEqual([last, []]);
});

test('the scan, the overview and the report lead with the changes, and the last two have the trend', async () => {
  const { again, first, service } = await scanned();
  const visitor = visitorOf(service.url);
  expect((await visitor.read('/c/default')).text).not.toMatch(/What has changed|Trend/);
  const { id } = await again({ '/a-copy': null });
  for (const path of [`/scans/${id}`, '', '/exports/report.html']) {
    const { text } = await visitor.read(`/c/default${path}`);
    expect(text).toMatch(/What has changed.*1 page removed.*1 fixed finding.*a-copy.*Unique pages/);
    expect(/Trend.*Findings0.*From 1/.test(text)).toBe(!path.includes(id));
  }
  expect((await visitor.read(`/c/default/findings?scan=${first.id}`)).text).toContain('/a-copy');
});
