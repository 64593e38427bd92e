import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { ON_DEMAND, packageOnDemand } from '../../src/util/on-demand.js';
import { inProject } from '../support/program.js';
import { temporaryFolder } from '../support/service.js';
import { startSite } from '../support/site.js';

test('the Playwright that users get is the one that the tests use, and no install asks for either package', async () => {
  const { packages } = JSON.parse(readFileSync(inProject('package-lock.json'), 'utf8'));
  expect(packages['node_modules/playwright-core']).toMatchObject({ version: ON_DEMAND['playwright-core'], dev: true });
  expect(packages['node_modules/onnxruntime-node']).toBeUndefined();
  const installing = vi.fn();
  expect((await packageOnDemand('playwright-core', installing)).chromium.name()).toBe('chromium');
  expect(installing).not.toHaveBeenCalled();
});

test('an install that fails says what to do, and leaves nothing', async () => {
  const folder = temporaryFolder();
  vi.stubEnv('PAGEPRINT_MODELS', folder);
  vi.stubEnv('npm_config_registry', (await startSite({})).origin);
  await expect(packageOnDemand('onnxruntime-node')).rejects.toThrow(
    /could not be installed \(.*404.*\)\. Install onnxruntime-node@\d/,
  );
  expect(readdirSync(join(folder, 'packages'))).toEqual([]);
});
