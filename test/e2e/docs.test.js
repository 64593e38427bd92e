import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { startService } from '../support/service.js';

const onPath = (name) =>
  process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);

test('/docs shows the API and calls it, with nothing from another host', async () => {
  const executablePath = process.env.CHROMIUM ?? onPath('chromium') ?? onPath('chromium-browser');
  expect(executablePath, 'Install Chromium, or name it in CHROMIUM.').toBeDefined();
  const { url } = await startService();
  const browser = await chromium.launch({ executablePath });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const [origins, errors] = [new Set(), []];
  page.on('request', (request) => origins.add(new URL(request.url()).origin));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));

  await page.goto(`${url}/docs`);
  await page.getByText('/v1/analyze').click();
  await page.getByRole('button', { name: 'Try it out' }).click();
  const answered = page.waitForResponse(/\/v1\/analyze/);
  await page.getByRole('button', { name: 'Execute' }).click();

  expect(await (await answered).json()).toMatchObject({ text: 'The tide turns twice a day.' });
  expect([[...origins], errors]).toEqual([[url], []]);
});
