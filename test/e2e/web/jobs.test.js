// The jobs that people do in the web page, from the first click to the last.
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer, request as forward } from 'node:http';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, onTestFinished, test } from 'vitest';
import { startHttpsProxy } from '../../support/https.js';
import { DEFAULT, startService, temporaryFolder } from '../../support/service.js';
import { barrier, pageOf, startListedSite } from '../../support/site.js';
import { ORCHARD, article, paragraph, paragraphs, webPage } from '../../support/texts.js';
import { PHONE, downloaded, press, settled, textOf, useChromium } from '../support/browser.js';

const open = useChromium();

const EDITED = [ORCHARD[0], ORCHARD[1].replace('children', 'pupils'), ORCHARD[2]];
const pageWith = (texts, aside = '') => webPage(`<main>${paragraphs(texts)}${aside}</main>`);
const seeded = (...seeds) => seeds.map((seed) => paragraph(seed));

test('a scan is watched, and leads to a cluster, its comparison and the exports', async () => {
  const slowPage = barrier();
  const site = await startListedSite({
    '/orchard': pageWith(ORCHARD),
    '/print/orchard': pageWith(EDITED),
    '/other': slowPage.behind(pageOf('other')),
  });
  const page = await open((await startService()).url);
  expect(await textOf(page)).toContain('Nothing is stored yet');

  await page.getByLabel('The site’s address').fill(site.origin);
  await page.getByRole('button', { name: 'Scan', exact: true }).click();
  await page.getByRole('heading', { name: '2 of 3 URLs' }).waitFor();
  slowPage.open();
  await page.getByRole('heading', { name: 'The scan read 3 pages' }).waitFor();

  await press(page, 'See the results');
  expect(await textOf(page, '.figures')).toMatch(/Pages 3 .* Unique pages 1 .* Duplicates 1 /);
  expect(await textOf(page, '.findings')).toContain('Duplicate: print view');

  await press(page, 'See the clusters');
  await press(page, 'Hill Notes');
  expect(await textOf(page)).toMatch(new RegExp(`The primary Hill Notes ${site.origin}/orchard.* Why: `));

  await press(page, /^Compare with/);
  const [a, b] = ['Text A', 'Text B'].map((name) => page.getByRole('group', { name }));
  expect(await textOf(page, '.ruling')).toContain('Duplicates');
  expect(await a.locator('.changed').allInnerTexts()).toEqual(['children']);
  expect(await b.locator('.changed').allInnerTexts()).toEqual(['pupils']);
  expect(await a.locator('mark').first().innerText()).toContain('The orchard on the hill');
  await page.getByRole('link', { name: 'Passage 1: show it in B' }).click();
  expect(await page.evaluate('document.activeElement.id')).toBe('B1');

  await press(page, 'Exports');
  const csv = readFileSync(await (await downloaded(page, 'Clusters as CSV')).path());
  expect(parse(csv, { bom: true, columns: true }).map(({ url }) => url)).toEqual(
    ['/orchard', '/print/orchard'].map((path) => site.origin + path),
  );

  const file = join(temporaryFolder(), 'report.html');
  await (await downloaded(page, 'Report as HTML')).saveAs(file);
  const report = await open(`file://${file}`, { offline: true });
  expect(await report.locator('#comparisons .changed:not(.legend *, rect)').allInnerTexts()).toEqual([
    'children',
    'pupils',
  ]);
  expect(await report.evaluate('getComputedStyle(document.querySelector(".panes")).display')).toBe('grid');
});

test('the slider, the method and the search change the clusters in place, and each state has its address', async () => {
  const { url, store } = await startService();
  await store([
    { id: 'pears', text: article('a', 'b', 'c') },
    { id: 'pears-again', text: article('a', 'b', 'c') },
    { id: 'plums', text: article('d', 'e', 'f', 'g', 'h') },
    { id: 'plums-in-part', text: article('d', 'e', 'i', 'j', 'k') },
  ]);
  const page = await open(`${url}/c/default/clusters`);
  const listed = (count) => page.getByRole('heading', { name: count }).waitFor();
  await listed('1 cluster');

  await page.getByLabel('Least similarity').press('Home');
  await listed('2 clusters');
  expect(await page.evaluate('document.activeElement.name')).toBe('threshold');
  expect(await page.getByRole('link', { name: 'Exports' }).getAttribute('href')).toContain('threshold=0.2');
  await page.reload();
  await listed('2 clusters');

  await page.getByLabel('Fewest pages').fill('1');
  await page.getByLabel('Search').fill('plums');
  await listed('1 cluster');
  expect(await textOf(page, 'tbody')).toContain('plums');

  await page.getByLabel('Method').selectOption('Same summary');
  await page.getByLabel('Search').fill('nothing like it');
  await page.getByText('No cluster matches').waitFor();
  expect(await page.getByLabel('Least similarity').isVisible()).toBe(false);
});

test('another page is pinned, and the cluster is accepted', async () => {
  const { url, store, call } = await startService();
  await store(['a', 'b/c'].map((path) => ({ url: `https://hill.example/${path}`, text: article('a', 'b') })));
  const page = await open(`${url}/c/default/clusters`);
  await press(page, /^https:\/\/hill.example\/a$/);

  await press(page, /^Pin as primary.*b\/c/);
  await press(page, 'Accept as intended');

  expect((await call('GET', `${DEFAULT}/clusters`)).items).toMatchObject([
    { primary: 'https://hill.example/b/c', resolvedBy: ['accepted'] },
  ]);
});

test('a pasted draft is coloured by its sources, and leads to a comparison', async () => {
  const { url, store } = await startService();
  await store([
    { id: 'first', title: 'First source', text: article('a', 'b', 'x') },
    { id: 'second', title: 'Second source', text: article('c', 'y', 'z') },
  ]);
  const page = await open(url);

  await page.getByLabel('The text or its HTML').fill(article('a', 'b', 'own', 'c'));
  await press(page, /^Check$/);

  expect(await textOf(page, '.score')).toBe('25% original');
  expect(await textOf(page, '.sources')).toMatch(/^1 First source .* 50% of the draft .* 2 Second source .* 25% of/);
  const draft = page.getByRole('group', { name: 'The draft' });
  expect((await draft.locator('mark.source-2').innerText()).trim()).toContain(paragraph('c').slice(0, -1));
  // This keeps Firefox from restoring the view from memory, which Playwright would never see end.
  await page.evaluate("addEventListener('unload', () => {})");
  await press(page, 'Compare with source 2');
  expect(await textOf(page, '.pane + .pane')).toContain('Second source');
  await page.goBack();
  await press(page, 'Compare with source 1');
  expect(await textOf(page, '.pane + .pane')).toContain('First source');
});

test('a file that is dropped on the form is checked', async () => {
  const { url, store } = await startService();
  await store([{ id: 'first', text: ORCHARD.join('\n') }]);
  const page = await open(`${url}/c/default/check`);
  const dataTransfer = await page.evaluateHandle(
    `const files = new DataTransfer();
     files.items.add(new File([${JSON.stringify(pageWith(EDITED))}], 'draft.html'));
     files`,
  );

  await page.getByLabel('The text or its HTML').dispatchEvent('drop', { dataTransfer });

  expect(await textOf(page, '.verdict')).toMatch(/Duplicate .* read as HTML/);
});

test('a draft file over the limit is refused in words', async () => {
  const { url } = await startService();
  const file = join(temporaryFolder(), 'huge.txt');
  writeFileSync(file, Buffer.alloc(40 * 2 ** 20, 'word '));
  const page = await open(`${url}/c/default/check`);

  await page.getByLabel('Or a file').setInputFiles(file);
  await page.getByRole('button', { name: 'Check the draft' }).click();

  expect(await textOf(page, '[role=alert]')).toMatch(/32 MiB/);
});

test('a selector is tried on a page, used for all, and changes the clusters', async () => {
  const { url, store, clusters, call } = await startService();
  const offer = `<div class="offer">${paragraphs(seeded(1, 2, 3, 4, 5, 6, 7, 8))}</div>`;
  await store(['a', 'b'].map((id) => ({ id, html: pageWith(seeded(id), offer) })));
  expect(await clusters()).toEqual([['a', 'b']]);
  const page = await open(`${url}/c/default/page?id=a`);

  await page.getByLabel('Try a CSS selector').fill('.offer');
  await press(page, 'Try it');
  expect(await textOf(page, '.blocks')).toContain('Stripped by your selector');
  expect((await call('GET', DEFAULT)).settings.excludeSelectors).toEqual([]);
  await press(page, 'Use it for every page');
  await press(page, 'Clusters');
  expect(await textOf(page)).toContain('0 clusters');

  await press(page, 'Settings');
  const selectors = page.getByLabel('Selectors to strip');
  expect(await selectors.inputValue()).toBe('.offer');
  await selectors.fill('.offer\ndiv[');
  await press(page, 'Save the settings');
  expect([await selectors.getAttribute('aria-invalid'), await selectors.inputValue()]).toEqual([
    'true',
    '.offer\ndiv[',
  ]);
  expect(await textOf(page, '.fault')).toMatch(/^Entry 2: /);
  await selectors.fill('');
  await press(page, 'Save the settings');
  expect(await clusters()).toEqual([['a', 'b']]);
});

test('saving the settings changes only what was edited, and asks before it deletes the HTML', async () => {
  const { url, call } = await startService();
  await call('PUT', DEFAULT, { settings: { threshold: 2 / 3, ignorePhrases: ['two\nlines', 'one'] } });
  const page = await open(`${url}/c/default/settings`);
  const { settings } = await call('PUT', DEFAULT, { settings: { excludeSelectors: ['.set-meanwhile'] } });

  await page.getByLabel('Method').selectOption('Equal segments');
  await page.getByLabel('Equal segments needed').fill('0');
  await page.getByLabel('Method').selectOption('Shared passages');
  await page.getByLabel('Keep each page’s HTML').uncheck();
  const questions = [];
  page.on('dialog', (dialog) => questions.push(dialog.message()) && dialog.accept());
  await press(page, 'Save the settings');

  expect(questions).toEqual([expect.stringContaining('Delete the stored HTML')]);
  expect((await call('GET', DEFAULT)).settings).toEqual({ ...settings, keepHtml: false });
});

test('signing in leads on to the view that was asked for, and signing out closes it', async () => {
  const { url } = await startService({ keys: ['the-key-of-the-owner'] });
  const page = await open(`${url}/c/default/settings`);

  await page.getByLabel('API key').fill('another');
  await press(page, 'Sign in');
  expect(await textOf(page, '[role=alert]')).toContain('That did not work');
  await page.getByLabel('API key').fill('the-key-of-the-owner');
  await press(page, 'Sign in');

  expect(page.url()).toBe(`${url}/c/default/settings`);
  const cookies = await page.context().cookies();
  expect(cookies).toMatchObject([{ httpOnly: true, sameSite: 'Lax' }]);
  expect(cookies[0].value).not.toContain('the-key-of-the-owner');

  await press(page, 'Sign out');
  expect(await textOf(page)).toContain('You are signed out.');
  await page.context().addCookies(cookies);
  await page.goto(`${url}/c/default/settings`);
  expect(await textOf(page, 'h1')).toBe('Sign in');
});

test('a form on another page of the same site is refused, although the browser sends the cookie', async () => {
  const { url, call } = await startService({ keys: ['the-key-of-the-owner'] });
  const site = await startListedSite({
    '/': `<form method="post" action="${url}/?do=sample"><button>Send</button></form>`,
  });
  const page = await open(url);
  await page.getByLabel('API key').fill('the-key-of-the-owner');
  await press(page, 'Sign in');
  const other = await page.context().newPage();
  // Another scheme would be another site.
  const secure = url.startsWith('https:') && Object.assign(await startHttpsProxy(), { target: site.origin });
  await other.goto(secure ? secure.url : site.origin);

  const [answer] = await Promise.all([other.waitForResponse(`${url}/?do=sample`), other.getByText('Send').click()]);

  expect([answer.status(), await answer.request().headerValue('cookie')]).toEqual([403, expect.any(String)]);
  const { items } = await call('GET', '/v1/collections', undefined, { authorization: 'Bearer the-key-of-the-owner' });
  expect(items.map(({ name }) => name)).toEqual(['default']);
});

test('the sample site is one click away, with no script, and by keyboard', async () => {
  const page = await open((await startService()).url, { javaScriptEnabled: false });
  await page.keyboard.press('Tab');
  expect(await textOf(page, ':focus')).toBe('Skip to the content');

  await Promise.all([page.waitForEvent('load'), page.getByRole('button', { name: 'Load the sample' }).press('Enter')]);
  await page.goto(`${page.url().split('?')[0]}/clusters`);
  await page.getByLabel('Search').fill('tomatoes');
  await Promise.all([page.waitForEvent('load'), page.keyboard.press('Enter')]);

  while (await page.getByText('Look again').count()) await page.getByText('Look again').click();
  expect(await textOf(page, '[data-announce]')).toBe('1 cluster');
});

test('on a phone, the menu opens and leads on', async () => {
  const page = await open(`${(await startService()).url}/c/default`, { viewport: PHONE });
  expect(await page.getByRole('link', { name: 'Settings' }).isVisible()).toBe(false);

  await page.getByRole('button', { name: 'Menu' }).click();
  await press(page, 'Settings');

  expect(await textOf(page, 'h1')).toBe('Settings');
});

test('right-to-left text runs from the right', async () => {
  const { url, store } = await startService();
  const text = 'הבוסתן שעל הגבעה ניטע בעצי אגס הרבה לפני שנולד מישהו מתושבי הכפר, ורוב העצים עדיין נושאים פרי.';
  await store(['a', 'b'].map((id) => ({ id, text: `${text}\n${ORCHARD[0]}` })));
  const page = await open(`${url}/c/default/compare?a=a&b=b`);

  const directions = '[...document.querySelectorAll(".text p")].map((line) => getComputedStyle(line).direction)';
  expect(await page.evaluate(directions)).toEqual(['rtl', 'ltr', 'rtl', 'ltr']);
});

test('it works under a path of a proxy', async () => {
  const proxy = createServer();
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => proxy.close().closeAllConnections());
  const base = `http://127.0.0.1:${proxy.address().port}/tools/pageprint`;
  const { url } = await startService({ keys: ['the-key-of-the-owner'], publicUrl: new URL(base) });
  const strays = [];
  proxy.on('request', (request, response) => {
    if (!request.url.startsWith('/tools/pageprint/')) return strays.push(request.url) && response.end();
    const target = url + request.url.slice('/tools/pageprint'.length);
    const answer = (from) => from.pipe(response.writeHead(from.statusCode, from.headers));
    request.pipe(forward(target, { method: request.method, headers: request.headers }, answer));
  });
  const page = await open(`${base}/`);

  await page.getByLabel('API key').fill('the-key-of-the-owner');
  await press(page, 'Sign in');
  await press(page, 'Load the sample site');
  await press(page, 'Open the cluster');
  await press(page, /^Compare with/);
  await settled(page);

  expect([await textOf(page, 'h1'), strays]).toEqual(['Compare', []]);
  expect(await page.context().cookies()).toMatchObject([{ path: '/tools/pageprint' }]);
});
