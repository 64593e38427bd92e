import { expect, test } from 'vitest';
import { html, storing } from '../../findings/support.js';
import { PHONE, accessibilityFaults, press, settled, textOf, useChromium } from '../support/browser.js';

const open = useChromium();

const [LIVE, STAGING] = ['https://site.example', 'https://staging.site.example'];

async function findingsOf(pages, options) {
  const { url } = await storing(Object.fromEntries(pages));
  const page = await open(`${url}/c/default/findings?kind=mirror`, options);
  await settled(page);
  return page;
}

const under = (...roots) =>
  roots.flatMap((root) => [1, 2, 3, 4, 5].map((n) => [`${root}/page-${n}`, html([n, -n], { title: `Page ${n}` })]));

test('a mirror shows its evidence, and is turned round and accepted in a step each', async () => {
  const page = await findingsOf(under(LIVE, STAGING), { viewport: PHONE });
  const pair = (kept, copy) => new RegExp(`Keep ${kept}/(page-\\d) Fix ${copy}/\\1 100% alike · no canonical Compare`);
  expect(await textOf(page, '.findings')).toContain(`Original ${LIVE}/ Copy ${STAGING}/`);
  expect(await textOf(page, '.findings')).toMatch(pair(LIVE, STAGING));
  expect(await accessibilityFaults(page)).toEqual([]);

  await press(page, /^Compare with/);
  expect(await textOf(page, '.ruling')).toContain('Duplicates');
  await page.goBack();
  await press(page, /^Keep .* instead$/);
  expect(await textOf(page, '.findings')).toMatch(pair(STAGING, LIVE));

  await press(page, 'Accept as intended');
  expect(await page.locator('.findings').count()).toBe(0);
  await page.goto(new URL('settings', page.url()).href);
  const listed = (label) => page.getByLabel(label).inputValue();
  expect([await listed('Preferred folders'), await listed('Accepted folders')]).toEqual([`${STAGING}/`, `${LIVE}/`]);
});

test('a copy that holds its original is no choice', async () => {
  const page = await findingsOf(under(LIVE, `${LIVE}/backup`));
  await press(page, /^Keep .* instead$/);
  expect(await textOf(page, '.findings')).toContain(`Original ${LIVE}/backup/ Copy ${LIVE}/`);
  expect(await page.locator('.findings button').count()).toBe(0);
});
