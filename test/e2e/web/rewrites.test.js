import { expect, test } from 'vitest';
import { reworded, sentencesOf, startWithMeaning, story } from '../../support/meaning.js';
import { DEFAULT } from '../../support/service.js';
import { PHONE, WIDE, accessibilityFaults, press, textOf, useChromium } from '../support/browser.js';

const open = useChromium();

const SENTENCES = sentencesOf('a');
const DRAFT = [...SENTENCES.map((one, i) => (i < 2 ? one : reworded(one))), story('own', 2)].join(' ');

test.for([WIDE, PHONE])('a rewrite shows beside its source, apart from copied words, at $width', async (viewport) => {
  const pages = [
    { id: 'source', title: 'The <b>source</b>', text: story('a'), lang: 'en' },
    { id: 'german', text: reworded(story('b')), lang: 'de' },
    { id: 'english', text: story('b'), lang: 'en' },
  ];
  const { url, endpoint, settled, call } = await startWithMeaning(pages, { settings: { meaning: false } });
  const page = await open(`${url}/c/default/settings`, { viewport });
  await page.getByLabel('Also match by meaning').check();
  await page.getByLabel('A rewrite or translation').selectOption('block');
  await press(page, 'Save the settings');
  await settled();
  expect(await page.getByLabel('A rewrite or translation').inputValue()).toBe('block');

  async function check(text) {
    await page.goto(`${url}/c/default/check`);
    await page.locator('textarea').fill(`<html lang="en"><body><p>${text}</p></body></html>`);
    await press(page, 'Check the draft');
  }
  const underlineOf = (mark) =>
    page
      .locator(`.text ${mark}`)
      .first()
      .evaluate((one) => one.ownerDocument.defaultView.getComputedStyle(one).textDecorationStyle);
  async function expectRewrite(copied) {
    expect(await textOf(page, '.ruling')).toContain('Reworded');
    expect(await page.locator('.pair').first().locator('dd').allInnerTexts()).toEqual([
      reworded(SENTENCES[2]),
      SENTENCES[2],
    ]);
    expect([await underlineOf('.reworded'), await underlineOf(copied)]).toEqual(['wavy', 'solid']);
    expect(await accessibilityFaults(page)).toEqual([]);
  }
  await check(DRAFT);
  await expectRewrite('.source');
  expect(await textOf(page, '.rewrites')).toContain('The <b>source</b>');
  await press(page, /Compare with R1/);
  await expectRewrite('.shared');

  await page.goto(`${url}/c/default/page?id=german`);
  expect(await textOf(page, '.rewrites')).toMatch(/english.*Translated/);

  endpoint.status = 400;
  await check(story('new'));
  expect(await textOf(page, '.notice.warn')).toMatch(/Rewrites may be missing.*endpoint .* failed/);
  expect(await page.locator('.verdict .good').count()).toBe(0);
  await call('POST', `${DEFAULT}/pages`, { id: 'late', text: story('late') });
  await page.goto(`${url}/c/default/settings`);
  await expect
    .poll(() => textOf(page, '#rederiving'), { timeout: 30_000 })
    .toMatch(/being embedded.*3 of 4.*endpoint .* failed/);
});
