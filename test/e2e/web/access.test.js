import { expect, test } from 'vitest';
import { startService } from '../../support/service.js';
import { article, paragraph } from '../../support/texts.js';
import { press, textOf, useChromium } from '../support/browser.js';

const open = useChromium();

async function signIn(page, key) {
  await page.getByLabel('API key').fill(key);
  await press(page, 'Sign in');
}

test('the Keys form makes no key that does more than it says, none twice, and leaves one to manage them', async () => {
  const page = await open(`${(await startService()).url}/keys`);
  const liveKeys = () => page.getByRole('button', { name: /^Revoke/ }).count();
  page.on('dialog', (dialog) => dialog.accept());
  await page.getByLabel('Who or what it is for').fill('Mine');
  await press(page, 'Make the key');
  await page.reload();
  expect([await liveKeys(), await textOf(page, '[role=alert]')]).toEqual([1, expect.stringContaining('made already')]);

  await press(page, /^Revoke/);
  expect([await liveKeys(), await textOf(page, '[role=alert]')]).toEqual([1, expect.stringContaining('the last key')]);

  await page.getByLabel('Who or what it is for').fill('WordPress');
  await page.getByLabel('Role in every collection').selectOption('write');
  expect(await page.getByLabel('Role in default').innerText()).not.toContain('No access');
  await page.getByLabel('Role in default').selectOption('check');
  await press(page, 'Make the key');
  expect(await textOf(page, '[role=alert]')).toContain('"check" in default is less than "write" in every collection');
  await page.getByLabel('Role in default').selectOption('');
  await press(page, 'Make the key');
  await page.reload();
  expect(await liveKeys()).toBe(2);
});

test.for([
  ['signed out', undefined, true],
  ['signed in as the next person', 'the-second-key', true],
  ['signed in as the next person, with no script', 'the-second-key', false],
])('going back and reloading shows nothing of the last draft, %s', async ([, nextKey, javaScriptEnabled]) => {
  const { url } = await startService({ keys: ['the-first-key', 'the-second-key'] });
  const page = await open(`${url}/c/default/check`, { javaScriptEnabled });
  const shown = () => page.evaluate('document.body.innerText + document.querySelector("textarea")?.value');
  await signIn(page, 'the-first-key');
  await page.getByLabel('The text or its HTML').fill(article('secret'));
  await press(page, 'Check the draft');
  expect(await shown()).toContain(paragraph('secret'));
  await press(page, 'Sign out');
  if (nextKey) await signIn(page, nextKey);

  for (let steps = nextKey ? 3 : 2; steps > 0; steps--) {
    // A result that the browser no longer has is an error page, whose Reload sends the form again.
    await page.goBack().catch(() => page.waitForEvent('load'));
    expect(await shown()).not.toContain(paragraph('secret'));
    await page.reload();
    expect(await shown()).not.toContain(paragraph('secret'));
  }
});

test('a page that a browser brings back from memory is left, once its visitor has signed out', async () => {
  const { url } = await startService({ keys: ['the-first-key'] });
  const page = await open(`${url}/c/default/check`);
  // Chromium keeps no answer to a form in memory, so the event is that which other browsers send.
  const bringBack = () => page.evaluate('dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }))');
  await signIn(page, 'the-first-key');
  const other = await page.context().newPage();
  await other.goto(url);
  await press(other, 'Sign out');
  await Promise.all([page.waitForURL(/sign-in/), bringBack()]);
  await bringBack();
  expect(await textOf(page, 'h1')).toBe('Sign in');
});
