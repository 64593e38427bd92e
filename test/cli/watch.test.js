import { join } from 'node:path';
import { expect, test } from 'vitest';
import { run, serve } from '../support/program.js';
import { DEFAULT, temporaryFolder } from '../support/service.js';
import { pageOf, startListedSite } from '../support/site.js';

test('a watch that is started on a file runs in the service, and its clusters take choices', async () => {
  const cwd = temporaryFolder();
  const pageprint = (...args) => run(args, { cwd });
  const site = await startListedSite({ '/a': pageOf(1), '/copy': pageOf(1) });
  const address = site.sitemap.replace('http://', 'http://editor:sesame@');
  const started = await pageprint('watch', 'start', address, '--daily-budget', '50');
  expect(started.stdout).toBe(`Watching ${site.sitemap}, with up to 50 requests a day.\n`);
  expect(started.stderr).toContain('pageprint serve');
  expect((await pageprint('watch', 'status')).stdout).toContain('has not been read yet');

  const service = await serve(['--db', join(cwd, 'pageprint.db'), '--allow-host', '127.0.0.1']);
  const outcomes = async () =>
    (await service.list(`${DEFAULT}/urls`, 10)).map((row) => `${row.outcome} ${row.waiting}`);
  await expect.poll(outcomes, { timeout: 60_000 }).toEqual(['stored tier', 'stored tier']);
  expect(site.asked('/a')[0].headers.authorization).toBe(`Basic ${btoa('editor:sesame')}`);
  expect((await pageprint('watch', 'status', '--server', service.url)).stdout).toContain('2 URLs, 0 due.');
  expect((await pageprint('urls', '--limit', '1')).stdout).toMatch(/50\.000% .* tier .*\/a\nThe first 1 of 2 URLs/);
  expect((await pageprint('urls', `${site.origin}/copy`)).stdout).toContain('its time has not come');

  expect((await pageprint('pin', `${site.origin}/copy`)).stdout).toMatch(/keep .*\/copy\n.*\n +It was pinned/);
  expect((await pageprint('pin', `${site.origin}/copy`, '--undo')).stdout).toMatch(/keep .*\/a\n/);
  expect((await pageprint('accept', `${site.origin}/a`)).stdout).toContain('accepted as intended');
  expect((await pageprint('clusters', '--unresolved')).stdout).toContain('No unresolved duplicates');
  expect(await pageprint('pin', `${site.origin}/b`)).toMatchObject({ code: 2, stderr: expect.stringContaining('/b') });

  site.files['/copy'] = pageOf(1).replace('<title>Page', '<title>Tides');
  expect((await pageprint('watch', 'fetch', `${site.origin}/copy`)).stdout).toMatch(
    /^It has changed\. Its title was “Page”\.\nIts next fetch is at [\d-]+ [\d:]+ UTC\.\n$/,
  );
  expect((await pageprint('watch', 'changes', '--server', service.url)).stdout).toMatch(/UTC {2}changed .*\/copy\n/);
  site.files['/a'] = { status: 403 };
  expect(await pageprint('watch', 'fetch', `${site.origin}/a`, '--server', service.url)).toMatchObject({
    code: 3,
    stdout: expect.stringContaining('403'),
  });
  expect(await pageprint('watch', 'fetch', `${site.origin}/b`)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('/b is not watched'),
  });

  expect((await pageprint('watch', 'stop')).stdout).toContain('no longer watched');
  expect(await pageprint('watch', 'status')).toMatchObject({ code: 2, stderr: expect.stringContaining('not watched') });
  expect((await pageprint('watch', 'start', './public')).stderr).toContain('is no web address');
});
