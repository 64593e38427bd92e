// Screens whose figures, notices and links must say what is so.
import { describe, expect, test } from 'vitest';
import { DEFAULT, startService } from '../../support/service.js';
import { linksTo, pageOf, startListedSite } from '../../support/site.js';
import { article, paragraph, paragraphs, webPage } from '../../support/texts.js';
import { press, settled, textOf, useChromium } from '../support/browser.js';

const open = useChromium();

const SITE = 'https://www.site.example';
const copies = (count) =>
  Array.from({ length: 2 * count }, (_, i) => ({ url: `${SITE}/${i}/`, text: article(i >> 1) }));

async function opened(path, pages = copies(1)) {
  const service = await startService();
  await service.store(pages);
  await service.settled();
  const page = await open(`${service.url}/c/default/${path}`);
  await settled(page);
  return { ...service, page };
}

async function slide(page, value) {
  await page.getByLabel('Least similarity').fill(value);
  await page.getByText(`duplicates if ${Math.round(value * 100)}% or more`).waitFor();
}

test('the shares of a draft’s sources are those of their marks, and what two have is shown as shared', async () => {
  const { page } = await opened('check', [
    { id: 'first', text: article(1, 2, 'both', 'x', 'y', 'z') },
    { id: 'second', text: article('both', 3, 'u', 'v', 'w') },
  ]);
  await page.getByLabel('The text or its HTML').fill(article(1, 2, 'both', 3, 'own'));
  await press(page, 'Check the draft');
  const marked = async (kind) =>
    (await page.locator(`.text mark.${kind}`).allInnerTexts()).join(' ').match(/\w+/g).length;
  expect([await marked('source-1'), await marked('source-2'), await marked('several')]).toEqual([120, 60, 60]);
  expect(await page.locator('.sources .meter').allInnerTexts()).toEqual(
    [40, 20, 20].map((share) => `${share}% of the draft`),
  );
  expect(await textOf(page, '.score')).toBe('20% original');
});

describe('the rule of the clusters', () => {
  const SAVED = 'The settings are saved.';

  test.each([
    ['the slider moves', (page) => slide(page, '0.6')],
    ['the view is reloaded', (page) => page.reload()],
  ])('is no longer said to be saved once %s', async (_, step) => {
    const { page } = await opened('clusters');
    await slide(page, '0.9');
    await press(page, 'Save as the collection’s rule');
    expect(await textOf(page)).toContain(SAVED);
    await step(page);
    expect(await textOf(page)).not.toContain(SAVED);
  });

  test('is saved as the slider stands, even before the list has followed', async () => {
    const { page, call } = await opened('clusters?threshold=0.9');
    const moveAndSave = `const slider = document.querySelector('[name=threshold]');
      slider.value = 0.61;
      slider.dispatchEvent(new Event('input', { bubbles: true }));
      document.querySelector('[formmethod=post]').click();`;
    await Promise.all([page.waitForEvent('load'), page.evaluate(moveAndSave)]);
    expect((await call('GET', DEFAULT)).settings.threshold).toBe(0.61);
  });

  test('is not saved by Enter in a filter', async () => {
    const { page, call } = await opened('clusters?threshold=0.9');
    await Promise.all([page.waitForEvent('load'), page.getByLabel('Search').press('Enter')]);
    expect([await textOf(page, 'h1'), (await call('GET', DEFAULT)).settings.threshold]).toEqual(['Clusters', 0.6]);
  });

  test('gives an error if the service does not answer, until it does', async () => {
    const { page } = await opened('clusters');
    await page.route('**/clusters?*', (route) => route.abort());
    await page.getByLabel('Least similarity').fill('0.73');
    await page.getByRole('alert').getByText('The service does not answer.').waitFor();
    await page.unrouteAll();
    await page.getByText('duplicates if 73% or more').waitFor();
    expect(await textOf(page)).not.toContain('does not answer');
  });
});

test('under equal segments, every view gives that figure, and none says that duplicates share nothing', async () => {
  const pages = [1, 2, 3, 4, 5, 6].map((seed) => ({
    url: `${SITE}/${seed}`,
    title: paragraph(seed, 3),
    text: `${paragraph(seed, 400)}\n${paragraph('terms', 300)}`,
  }));
  const { page } = await opened('clusters', pages);
  await page.getByLabel('Method').selectOption('Equal segments');
  await page.getByRole('heading', { name: '1 cluster' }).waitFor();
  expect(await textOf(page, 'td[data-head="Equal segments"]')).toMatch(/^\d+ of \d+/);
  await press(page, /./, page.locator('.rows .page-name'));
  expect(await page.locator('td[data-head="Equal segments"]').last().innerText()).toMatch(/^\d+ of \d+$/);
  await press(page, /^Compare with/);
  expect(await textOf(page, '.verdict')).toMatch(/^\d+ of \d+ segments equal Duplicates .* also counts the template/);
  expect(await textOf(page)).not.toMatch(/0% similar|share no passage/);
});

test.each([
  ['a group for Googlebot', 'User-agent: Googlebot\nDisallow: /', /Blocked Line 2/],
  ['no text', '', /is empty.*No rule applies/],
  ['an address', 'https://site.example/robots.txt', /This is an address.*No rule applies/],
  ['no User-agent', 'Disallow: /', /ignore 1 rule from line 1.*No rule applies/],
])('Googlebot-Image is tested against a robots.txt with %s', async (_, robots, result) => {
  const page = await open(`${(await startService()).url}/robots`);
  await page.getByLabel('The robots.txt').fill(robots);
  await page.getByLabel('Addresses or paths').fill('/a.jpg');
  await page.getByLabel('Crawler').fill('Googlebot-Image');
  await press(page, /^Test$/);
  expect(await textOf(page, '.card')).toMatch(result);
});

test('a table’s blocks are labelled with its class, and the label strips that table alone', async () => {
  const table = (name) =>
    `<table class="table ${name}"><tbody><tr><th>${paragraph(name, 30)}</th></tr></tbody></table>`;
  const html = webPage(`<main>${paragraphs([paragraph(1)])}${table('sizes')}${table('delivery')}</main>`);
  const { page } = await opened('page?id=shirt', [{ id: 'shirt', html }]);
  const label = await page
    .locator('.block', { hasText: paragraph('delivery', 30) })
    .locator('code')
    .textContent();
  expect(label).toBe('table.delivery > tbody > tr > th');
  await page.getByLabel('Try a CSS selector').fill(label);
  await press(page, 'Try it');
  expect(await textOf(page, '#blocks .notice')).toContain('changes 1 block');
});

test('the way back from a cluster keeps the filter and the page, also after a choice', async () => {
  const { page } = await opened('clusters?search=site&sort=address&page=2', copies(26));
  await press(page, /./, page.locator('.rows .page-name'));
  await press(page, 'Accept as intended');
  await press(page, 'Clusters', page.locator('main'));
  expect([await page.getByLabel('Search').inputValue(), await page.getByLabel('Sort by').inputValue()]).toEqual([
    'site',
    'address',
  ]);
  expect(await textOf(page, '.pager')).toContain('Page 2 of 2');
});

test('a page links to its cluster, if it has one', async () => {
  const { page, url } = await opened(`page?id=${SITE}/3/`, [...copies(2), { id: 'alone', text: article('alone') }]);
  await press(page, 'See its cluster');
  expect(await textOf(page, '.rows')).toMatch(/example\/2\/.*example\/3\//);
  await page.goto(`${url}/c/default/page?id=alone`);
  await settled(page);
  expect(await textOf(page)).not.toContain('its cluster');
});

test('a template block can be read to its end', async () => {
  const terms = paragraph('terms', 100);
  const { page } = await opened(
    'template',
    [1, 2, 3, 4, 5].map((id) => ({ id, text: `${paragraph(id, 200)}\n${terms}` })),
  );
  expect(await textOf(page)).not.toContain(terms.slice(-40, -1));
  await page.getByText('Read all of it').click();
  expect(await textOf(page)).toContain(terms.slice(0, -1));
});

test('Compare takes addresses as an address bar shows them', async () => {
  const { page } = await opened('compare');
  await page.getByLabel('Address or id of page A').fill('site.example/0');
  await page.getByLabel('Address or id of page B').fill(' www.site.example/1/');
  await press(page, 'Compare the pages');
  expect(await textOf(page, '.score')).toBe('100% similar');
});

test('each view that shows link rank says what it is', async () => {
  const { url, scan } = await startService();
  const site = await startListedSite({ '/': pageOf('home') + linksTo('/a', '/b'), '/a': pageOf(1), '/b': pageOf(1) });
  await scan({ url: site.sitemap });
  const page = await open(url);
  for (const path of ['', '/findings', `/page?id=${site.origin}/a`, '/watch', '/exports']) {
    await page.goto(`${url}/c/default${path}`);
    await settled(page);
    expect(await textOf(page), path).toContain('Link rank is the share');
  }
});

describe('keys', () => {
  const owner = { authorization: 'Bearer the-key-of-the-owner' };

  async function signedIn(url, key, path) {
    const page = await open(url + path);
    await page.getByLabel('API key').fill(key);
    await press(page, 'Sign in');
    return page;
  }

  test('one that may only check is offered nothing else', async () => {
    const { url, call } = await startService({ keys: ['the-key-of-the-owner'] });
    await call('POST', `${DEFAULT}/pages`, { id: 'story', text: article(1) }, owner);
    const { key } = await call('POST', '/v1/keys', { name: 'writer', access: { '*': 'check' } }, owner);
    const page = await signedIn(url, key, '/');
    const links = new Set([`${url}/`]);
    async function inspect() {
      expect(await textOf(page, 'body'), page.url()).not.toMatch(
        /\bscan|cluster|finding|not allowed|sample site|settings/i,
      );
      for (const link of await page.evaluate('[...document.links].map(({ origin, pathname }) => origin + pathname)'))
        if (link.startsWith(url) && !link.endsWith('/docs')) links.add(link);
    }
    await page.getByLabel('The text or its HTML').fill(article(1));
    await press(page, /^Check$/);
    await inspect();
    for (const link of links) await page.goto(link).then(inspect);
    expect([...links].map((link) => link.slice(url.length)).sort()).toEqual([
      '/',
      '/c/default/check',
      '/c/default/compare',
      '/robots',
    ]);
  });

  test('the form reaches every collection', async () => {
    const { url, call } = await startService({ keys: ['the-key-of-the-owner'] });
    for (let i = 10; i < 70; i += 1) await call('PUT', `/v1/collections/site-${i}`, {}, owner);
    const page = await signedIn(url, 'the-key-of-the-owner', '/keys');
    await page.getByLabel('Who or what it is for').fill('CMS');
    await page.getByText('51 more collections').click();
    await page.getByLabel('Role in site-69').selectOption('write');
    await press(page, 'Make the key');
    expect((await call('GET', '/v1/keys', undefined, owner)).items).toMatchObject([{ access: { 'site-69': 'write' } }]);
  });
});
