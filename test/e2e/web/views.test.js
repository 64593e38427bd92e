// Every view and the report, filled with titles, addresses, ids, texts and robots.txt lines that hold markup.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { VIEWS } from '../../../src/ui/app.js';
import { DEFAULT, startService, temporaryFolder } from '../../support/service.js';
import { redirect, startListedSite } from '../../support/site.js';
import { ORCHARD, paragraph } from '../../support/texts.js';
import { PHONE, WIDE, accessibilityFaults, downloaded, press, settled, useChromium } from '../support/browser.js';

const open = useChromium();

/** It would close an attribute, a title and a text area, and it names where it came from. */
const markup = (from) => `"'></title></textarea><img/data-injected/src=${from}>`;
const [TITLE, TYPED_PATH, ID, TEXT, RULE, NAME] = ['title', 'url', 'id', 'text', 'rule', 'name'].map(markup);

/** As the URL standard writes it, which leaves the apostrophe. */
const PATH = new URL(`http://host/${TYPED_PATH}`).pathname;

const escaped = (text) => text.replace(/[<>"&]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const SCRIPT_URL = 'javascript:alert(1)';
const STORY = [`${TEXT} ${ORCHARD[0]}`, ORCHARD[1], ORCHARD[2]];
const TERMS = `Terms ${TEXT} ${paragraph('terms', 20)}`;

const pageWith = (texts) => `<!doctype html><html lang="en"><title>${escaped(TITLE)}</title>
  <meta name="description" content="${escaped(TEXT)}"><script src="/${encodeURI(RULE)}.js"></script>
  <nav><a href="${SCRIPT_URL}">Home</a> <a href="/orchard">Orchard</a></nav>
  <main class="${escaped(NAME)}">${[...texts, TERMS].map((text) => `<p>${escaped(text)}</p>`).join('')}</main>`;

async function filledService() {
  const others = [1, 2, 3, 4, 5].map((seed) => [`/${seed}`, pageWith([paragraph(seed), paragraph(-seed)])]);
  const site = await startListedSite(
    {
      '/orchard': pageWith(STORY),
      [PATH]: pageWith(STORY.map((text) => text.replace('children', 'pupils'))),
      '/moved': redirect(PATH),
      '/broken': redirect(SCRIPT_URL),
      [`/${encodeURI(RULE)}`]: '',
      ...Object.fromEntries(others),
    },
    { '/robots.txt': { type: 'text/plain', body: `User-agent: *\nDisallow: /${RULE}` } },
  );
  const { url, scan, store, settled: derived, call } = await startService();
  // So that there are changes to show.
  await scan({ url: site.origin, maxPages: 1 });
  const scanned = await scan({ url: site.origin });
  await store([ID, SCRIPT_URL].map((id) => ({ id, title: TITLE, text: STORY.join('\n') })));
  await store([{ url: `https://new.example${PATH}`, title: TITLE, text: STORY.join('\n') }], '/v1/collections/new');
  await derived();
  await call('PUT', `${DEFAULT}/watch`, { url: site.origin });
  await expect.poll(async () => (await call('GET', `${DEFAULT}/watch`)).listedAt, { timeout: 60_000 }).not.toBeNull();
  site.files['/5'] = site.files['/5'].replace('</title>', ' again</title>');
  await call('POST', `${DEFAULT}/watch/fetch`, { url: `${site.origin}/5` });
  const [cluster] = (await call('GET', `${DEFAULT}/clusters`)).items;
  const { key } = await call('POST', '/v1/keys', { name: NAME, access: { '*': 'admin' }, rateLimit: 10_000 });
  return { url, key, scan: scanned.id, cluster: cluster.id, page: site.origin + PATH };
}

const fill = (page, label, text) => page.getByLabel(label, { exact: true }).fill(text);
const query = (fields) => new URLSearchParams(fields).toString();

/** Each state of each view: its address, the markup that it must show, and how its form is sent. */
const statesOf = ({ scan, cluster, page: stored }) => [
  ['/', []],
  ['/keys', [NAME]],
  [
    '/robots',
    [RULE, TYPED_PATH],
    async (page) => {
      await fill(page, 'The robots.txt', `User-agent: *\nDisallow: /${RULE}`);
      await fill(page, 'Addresses or paths', `/${RULE}\n/${TYPED_PATH}`);
      await press(page, /^Test$/);
    },
  ],
  ['/c/default', [PATH, TITLE, RULE]],
  ['/c/default/findings', [PATH, TITLE, TEXT, RULE]],
  [`/c/default/clusters?${query({ search: TITLE })}`, [TITLE]],
  [`/c/default/clusters/${cluster}`, [TITLE, PATH, ID, SCRIPT_URL]],
  ['/c/default/pages', [TITLE, PATH, ID]],
  [`/c/default/page?${query({ id: stored, selector: NAME })}`, [TITLE, PATH, ID, TEXT]],
  [`/c/default/page?${query({ id: ID })}`, [TITLE, ID, TEXT]],
  [`/c/default/compare?${query({ a: ID, b: stored })}`, [TITLE, PATH, ID, TEXT]],
  [`/c/default/compare?${query({ a: ID, b: NAME })}`, [NAME]],
  [
    '/c/default/check',
    [TITLE, TEXT],
    async (page) => {
      await fill(page, 'The text or its HTML', [...STORY, paragraph('own')].join('\n'));
      await page.getByText('Options').click();
      await page.getByLabel('Read it as').selectOption('text');
      await press(page, 'Check the draft');
    },
  ],
  ['/c/default/scans', []],
  [`/c/default/scans/${scan}`, [PATH, RULE]],
  ['/c/default/watch', [PATH, TITLE]],
  [
    '/c/default/watch',
    [PATH],
    async (page) => {
      await fill(page, 'Address of a watched page', stored);
      await press(page, 'Fetch the page');
      expect(await page.locator('.notice.good').innerText()).toContain('It has not changed.');
    },
  ],
  ['/c/default/watch/changes', [TITLE]],
  [
    '/c/default/traffic',
    [PATH],
    async (page) => {
      const buffer = Buffer.from(`Top pages,Clicks,Impressions\nhttps://other.example${PATH},1,2\n`);
      await page.getByLabel('Files').setInputFiles({ name: '<img data-injected>.csv', mimeType: 'text/csv', buffer });
      await press(page, /^Import$/);
    },
  ],
  ['/c/default/template', [TEXT]],
  [
    '/c/default/settings',
    [],
    async (page) => {
      await fill(page, 'Selectors to strip', NAME);
      await press(page, 'Save the settings');
      expect(await page.getByLabel('Selectors to strip').inputValue()).toBe(NAME);
    },
  ],
  ['/c/default/migration', []],
  ['/c/default/migration?to=new', [TITLE, PATH]],
  [`/c/default/migration/row?${query({ to: 'new', from: stored })}`, [TITLE, PATH, TEXT]],
  ['/c/default/exports', []],
  [`/c/default/scans/${encodeURIComponent(NAME)}`, [NAME]],
  ['/nowhere', []],
];

/** Calls `inspect` on each state of each view, and on the report. */
async function tour(options, inspect) {
  const service = await filledService();
  const page = await open(`${service.url}/sign-in`, options);
  await inspect(page, []);
  await fill(page, 'API key', service.key);
  await press(page, 'Sign in');
  for (const [address, shown, send] of statesOf(service)) {
    await page.goto(service.url + address);
    await settled(page);
    await send?.(page);
    await inspect(page, shown);
  }
  await page.goto(`${service.url}/c/default/exports`);
  const file = join(temporaryFolder(), 'report.html');
  await (await downloaded(page, 'Report as HTML')).saveAs(file);
  await inspect(await open(`file://${file}`, options), [TITLE, PATH, ID, TEXT, RULE]);
}

test('the tour leaves out no view', () => {
  const paths = ['/sign-in', '/c/default/exports/report.html', ...statesOf({}).map(([at]) => at.split('?')[0])];
  const isToured = ({ path }) => paths.some((toured) => new RegExp(`^${path.replace(/:\w+/g, '[^/]+')}$`).test(toured));
  expect(VIEWS.filter((view) => !isToured(view))).toEqual([]);
});

test('markup shows as text, and every link is http, https or within the file', () =>
  tour({}, async (page, shown) => {
    const text = await page.locator('main').textContent();
    const links = await page.evaluate(
      '[...document.querySelectorAll("[href]")].map((link) => link.getAttribute("href"))',
    );
    expect
      .soft({
        at: page.url(),
        injected: await page.locator('[data-injected]').count(),
        missing: shown.filter((sample) => !text.includes(sample)),
        links: links.filter((href) => !/^(https?:\/\/|\.\.?\/|#)/.test(href)),
      })
      .toEqual({ at: page.url(), injected: 0, missing: [], links: [] });
  }));

test.each([
  ['wide and light', { viewport: WIDE, colorScheme: 'light' }],
  ['on a phone, in the dark', { viewport: PHONE, colorScheme: 'dark' }],
])(
  'axe finds no serious violation, %s',
  (_name, options) =>
    tour(options, async (page) => expect.soft(await accessibilityFaults(page), page.url()).toEqual([])),
  300_000,
);
