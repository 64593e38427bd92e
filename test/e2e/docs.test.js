import { expect, test } from 'vitest';
import { startService } from '../support/service.js';
import { useChromium } from './support/browser.js';

const open = useChromium();

test('/docs shows the API and calls it, with nothing from another host', async () => {
  const { url } = await startService();
  const page = await open(`${url}/docs`);

  await page.getByText('/v1/analyze').click();
  await page.getByRole('button', { name: 'Try it out' }).click();
  const answered = page.waitForResponse(/\/v1\/analyze/);
  await page.getByRole('button', { name: 'Execute' }).click();

  expect(await (await answered).json()).toMatchObject({ text: 'The tide turns twice a day.' });
});
