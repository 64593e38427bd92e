// What the web page says of scans, watches and traffic while they run, and after they went wrong.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { DEFAULT, startService } from '../../support/service.js';
import { barrier, pageOf, startListedSite, startSite } from '../../support/site.js';
import { downloaded, press, retype, settled, textOf, useChromium } from '../support/browser.js';

const open = useChromium();

const ADDRESS = 'The site’s address';
const PAGES = { '/blog/a': pageOf('a'), '/blog/b': pageOf('b'), '/shop/c': pageOf('c') };

const field = (page, label) => page.getByLabel(label, { exact: true });
const heading = (page, name) => page.getByRole('heading', { name }).waitFor();
const collectionOf = ({ origin }) => new URL(origin).host.replace(':', '-');

/** Unlike `press`, it does not wait for the work that it starts. */
const start = (page, name) =>
  Promise.all([page.waitForEvent('load'), page.getByRole('button', { name, exact: true }).click()]);

async function enterLogin(page) {
  await page.getByLabel('User name').fill('editor');
  await field(page, 'Its password').fill('a-secret');
}

test('a watch takes over the options of the scan, and stores no page outside its scope', async () => {
  const [site, { url, call, list }] = [await startListedSite(PAGES), await startService()];
  const page = await open(`${url}/c/default/scans`);
  await field(page, ADDRESS).fill(site.origin);
  await page.getByText('Options').click();
  await field(page, 'Only URLs like these').fill('/blog/');
  await field(page, 'No URL like these').fill('/blog/b');
  await field(page, 'User-Agent').fill('audit');
  await retype(field(page, 'Requests at once'), '2');
  await page.getByLabel('Disregard robots.txt').check();
  await press(page, /^Scan$/);

  await press(page, /^Watch$/);
  expect(await field(page, 'Only URLs like these').isVisible()).toBe(true);
  await start(page, 'Watch');
  await settled(page);

  expect(await call('GET', `${DEFAULT}/watch`)).toMatchObject({
    ...{ include: ['/blog/'], exclude: ['/blog/b'], userAgent: 'audit', concurrency: 2, ignoreRobots: true },
    urls: 1,
  });
  expect((await list(`${DEFAULT}/pages`, 10)).map(({ id }) => id)).toEqual([`${site.origin}/blog/a`]);
});

test.each([
  ['Scan again', 'Scan', 'The scan read 1 page'],
  ['Keep it fresh', 'Watch', 'URLs watched 1'],
])('after a scan with a login, “%s” asks for the login', async (link, button, result) => {
  const token = `Basic ${btoa('editor:a-secret')}`;
  const site = await startSite({
    '*': ({ url, headers }) => (headers.authorization === token ? { '/': pageOf('a') }[url] : { status: 401 }),
  });
  const page = await open((await startService()).url);
  await field(page, ADDRESS).fill(site.origin);
  await page.getByText('Options').click();
  await enterLogin(page);
  await press(page, /^Scan$/);

  await press(page, link);
  expect(await textOf(page)).toContain('This site needs a login.');
  expect(await page.content()).not.toContain('a-secret');
  await start(page, button);
  expect(await textOf(page)).toContain('enter the login');
  await enterLogin(page);
  await start(page, button);
  await settled(page);

  expect(await textOf(page)).toContain(result);
  expect(site.requests.filter(({ status }) => status === 401)).toEqual([]);
});

test('a scan that was answered 401 asks for the login when it is repeated', async () => {
  const [site, { url, scan }] = [await startSite({ '*': { status: 401 } }), await startService()];
  const page = await open(`${url}/c/default/scans/${(await scan({ url: site.origin })).id}`);

  await press(page, 'Scan again');

  expect(await field(page, 'Its password').isVisible()).toBe(true);
});

test('a site that no longer needs its login is scanned without', async () => {
  const [site, { url, scan }] = [await startListedSite(PAGES), await startService()];
  await scan({ url: site.origin, headers: { 'x-pass': 'a-secret' } });
  const page = await open(`${url}/c/default/scans`);

  await field(page, 'The site still needs a login').uncheck();
  await press(page, /^Scan$/);

  expect(await textOf(page)).toContain('The scan read 3 pages');
});

test('the figures of a new watch fill in by themselves, and count only the requests that were made', async () => {
  const [site, { url, scan }] = [await startListedSite(PAGES), await startService()];
  await scan({ url: site.origin });
  const [sitemap, before] = [barrier(), site.requests.length];
  site.files['/sitemap.xml'] = sitemap.behind(site.files['/sitemap.xml']);
  const page = await open(`${url}/c/default/watch`);

  await start(page, 'Watch');
  await page.getByText('before this round').waitFor();
  expect(await textOf(page)).toMatch(/looking for the site’s pages\. Requests today 0 /);
  expect(await textOf(page)).not.toMatch(/URLs watched|No watch covers/);
  await retype(field(page, 'Requests a day'), '77');
  sitemap.open();
  await settled(page);

  expect(await textOf(page)).toContain(
    `Requests today ${site.requests.length - before} of a budget of 1,000 URLs watched 3`,
  );
  expect(await textOf(page)).not.toMatch(/The watch is (looking|fetching)|has not listed/);
  expect(await field(page, 'Requests a day').inputValue()).toBe('77');
});

test.each([
  ['/scans', /Running|Queued/, / 1 0 \d+ Done/],
  ['', /A scan is under way/, /Last scanned .* Pages 1 /],
])('the view at “%s” follows a scan to its end', async (path, during, after) => {
  const slow = barrier();
  const [site, { url, call }] = [await startListedSite({ '/a': slow.behind(pageOf('a')) }), await startService()];
  await call('POST', `${DEFAULT}/scans`, { url: site.origin });
  const page = await open(`${url}/c/default${path}`);
  expect(await textOf(page)).toMatch(during);

  slow.open();
  await settled(page);

  expect(await textOf(page)).toMatch(after);
  expect(await textOf(page)).not.toMatch(during);
});

test('after a failed scan, the overview and the watch keep to the last one that read pages', async () => {
  const [site, mistyped, { url, scan }] = [await startListedSite(PAGES), await startSite({}), await startService()];
  const { finishedAt } = await scan({ url: site.origin });
  mistyped.files['/'] = { status: 403 };
  await scan({ url: mistyped.origin });
  const page = await open(`${url}/c/default`);
  await settled(page);

  expect(await page.locator('.lead time').getAttribute('datetime')).toBe(finishedAt);
  expect(await textOf(page)).toContain('A later scan failed and read no page.');
  expect((await downloaded(page, 'Download the report')).suggestedFilename()).toBe('default-report.html');
  await press(page, 'See the scan');
  await heading(page, '1 error');
  expect((await textOf(page)).match(/403 Forbidden/g)).toHaveLength(1);
  await press(page, 'Scans');
  expect(await textOf(page, 'tbody tr')).toMatch(/ 0 1 – Failed$/);
  await press(page, /^Watch$/);
  expect(await field(page, ADDRESS).inputValue()).toBe(`${site.origin}/`);
});

test('after a cancelled scan, the results and their files say that they are partial, also to a key that may write', async () => {
  const site = await startListedSite({ '/a': pageOf('a'), '/b': pageOf('a'), '/c': barrier().behind(pageOf('c')) });
  const { url, call } = await startService();
  const { id } = await call('POST', `${DEFAULT}/scans`, { url: site.origin });
  const page = await open(`${url}/c/default/scans/${id}`);
  await heading(page, '2 of 3 URLs');
  await press(page, 'Cancel the scan');
  await signInToWrite(page, url, call);

  const warning = 'The last scan was cancelled after 2 pages, so the results are partial';
  for (const view of ['Overview', 'Findings', 'Clusters', 'Pages', 'Exports']) {
    await press(page, new RegExp(`^${view}$`));
    expect(await textOf(page), view).toContain(warning);
  }
  expect((await downloaded(page, 'Findings as CSV')).suggestedFilename()).toBe('default-findings-partial.csv');
  for (const file of ['Report as HTML', 'Advised redirects as nginx'])
    expect(readFileSync(await (await downloaded(page, file)).path(), 'utf8'), file).toContain(warning);
});

async function signInToWrite(page, url, call) {
  const owner = await call('POST', '/v1/keys', { name: 'owner', access: { '*': 'admin' } });
  const asOwner = { authorization: `Bearer ${owner.key}` };
  const { key } = await call('POST', '/v1/keys', { name: 'editor', access: { default: 'write' } }, asOwner);
  await page.goto(`${url}/c/default`);
  await field(page, 'API key').fill(key);
  await press(page, 'Sign in');
}

test('a key that may write sees what has changed, and no link that it cannot follow', async () => {
  const [site, { url, scan, call }] = [await startListedSite(PAGES), await startService()];
  await scan({ url: site.origin });
  site.files['/blog/b'] = pageOf('a');
  await scan({ url: site.origin });
  const page = await open(url);

  await signInToWrite(page, url, call);

  expect(await textOf(page)).toMatch(/Last scanned .* What has changed .* New findings 1 /);
  expect(await page.locator('a[href*="/scans"]').count()).toBe(0);
});

test('a failed first scan shows its cause and lists no collection, and the corrected address gets its own', async () => {
  const [site, mistyped, { url, call }] = [await startListedSite(PAGES), await startSite({}), await startService()];
  const names = async () => (await call('GET', '/v1/collections')).items.map(({ name }) => name);
  const page = await open(url);
  await field(page, ADDRESS).fill(mistyped.origin);
  await press(page, /^Scan$/);
  const failed = page.url();

  expect(await textOf(page)).toMatch(/The scan failed .* It stored nothing\. .* 1 error .*404/);
  expect(await names()).toEqual(['default']);
  const path = `/v1/collections/${collectionOf(mistyped)}/scans/${failed.split('/').at(-1)}`;
  expect((await call('GET', path)).status).toBe('failed');
  await press(page, /^Watch$/);
  expect(await field(page, ADDRESS).inputValue()).toBe('');
  await press(page, /^Start$/);
  expect(await textOf(page)).toContain('Nothing is stored yet');

  await page.goto(failed);
  await press(page, 'Scan again');
  await field(page, ADDRESS).fill(site.origin);
  await press(page, /^Scan$/);
  expect(await names()).toEqual([collectionOf(site), 'default']);
});

test('traffic that matches nothing gets a warning, and what is imported is still shown later', async () => {
  const { url, store } = await startService();
  await store([{ url: 'https://hill.example/a', html: pageOf('a') }]);
  const page = await open(`${url}/c/default/traffic`);
  const csvOf = (host) => `Top pages,Clicks,Impressions\nhttps://${host}/a,12,340\n`;
  const logOf = (path) =>
    `192.0.2.1 - - [05/Jan/2026:10:00:00 +0000] "GET ${path} HTTP/1.1" 200 5 "-" "Googlebot/2.1"\n`;
  async function send(name, text) {
    await field(page, 'Files').setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
    await press(page, /^Import$/);
    return textOf(page);
  }
  await settled(page);
  expect(await textOf(page)).toContain('No traffic is imported');

  for (const text of [csvOf('other.example'), logOf('/elsewhere')]) {
    expect(await send('other.txt', text)).toContain('Nothing in other.txt matches this collection');
    expect(await textOf(page, '.notice.warn')).toContain('is of this site');
  }
  expect(await send('Pages.csv', csvOf('hill.example'))).toContain('Pages.csv is imported');
  await send('access.log', logOf('/a'));
  await press(page, 'Overview');
  await press(page, 'Traffic');

  expect(await textOf(page)).toMatch(
    /URLs with traffic 1 and 1 URL not in this collection Clicks 12 of 340 impressions Logged views 0 since 5 Jan 2026.* Googlebot 1 /,
  );
});
