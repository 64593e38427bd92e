import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { run } from '../support/program.js';
import { temporaryFolder } from '../support/service.js';
import { linksTo, redirect, startListedSite, startSite } from '../support/site.js';
import { paragraph, titleOf } from '../support/texts.js';

const html = (seed) => `<title>${titleOf(seed)}</title><main><p>${paragraph(seed)}</p></main>`;
const pagesOf = (names, prefix) => Object.fromEntries(names.map((name) => [`${prefix}${name}`, html(name)]));

test('--verify names each kind of wrong answer, and the old site is not scanned again after the launch', async () => {
  const cwd = temporaryFolder();
  const moved = ['right', 'missing', 'served', 'chain', 'temporary', 'elsewhere', 'dead', 'loop'];
  const old = await startListedSite(pagesOf([...moved, 'dropped', 'homeward'], '/'));
  const site = await startListedSite({ ...pagesOf(moved, '/new/'), '/': html('home') });
  const migrate = (...flags) => run(['migrate', old.origin, site.origin, ...flags], { cwd });
  const first = await migrate('--basic-auth', 'staging:secret');
  expect(first).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('10 old pages: 8 sure, 0 likely, 2 with no successor.'),
  });
  expect([old, site].map(({ requests }) => requests.some(({ headers }) => headers.authorization))).toEqual([
    false,
    true,
  ]);

  const toNew = (name, status) => redirect(`${site.origin}/new/${name}`, status);
  Object.assign(old.files, {
    ...{ '/right': toNew('right'), '/missing': undefined, '/dropped': { status: 410 }, '/dead': toNew('dead') },
    ...{ '/chain': redirect('/chain/'), '/chain/': toNew('chain'), '/temporary': toNew('temporary', 302) },
    ...{ '/elsewhere': toNew('right'), '/loop': redirect('/loop'), '/homeward': redirect(site.origin) },
  });
  delete site.files['/new/dead'];
  const verified = await migrate('--verify', '--json');
  expect(verified.code).toBe(1);
  const faults = JSON.parse(verified.stdout).items.map(({ from, faults }) => [
    from.slice(old.origin.length + 1),
    faults.join(),
  ]);
  expect(Object.fromEntries(faults)).toEqual({
    ...{
      right: '',
      dropped: '',
      missing: 'not-found',
      served: 'not-redirected',
      chain: 'chain',
      temporary: 'temporary',
    },
    ...{ elsewhere: 'wrong-target', homeward: 'wrong-target', dead: 'not-found', loop: 'loop' },
  });

  const asked = old.requests.length;
  const again = await migrate('-o', 'map.csv');
  expect(again.stderr).toContain('--rescan-old scans it again');
  expect(old.requests).toHaveLength(asked);
  expect(readFileSync(join(cwd, 'map.csv'), 'utf8')).toContain(`${old.origin}/right,${site.origin}/new/right,sure`);
});

test('a new site in a folder of the old one is no part of that', async () => {
  const site = await startSite({
    ...{ '/': html('home') + linksTo('/a', '/beta/'), '/a': html('a') },
    ...{ '/beta/': html('new home') + linksTo('/beta/b'), '/beta/b': html('a') },
  });
  const args = ['migrate', site.origin, `${site.origin}/beta/`, '--new-url', site.origin, '--json'];
  const { items } = JSON.parse((await run(args, { cwd: temporaryFolder() })).stdout);
  expect(items.map(({ from, to }) => [from, to].map((url) => url.slice(site.origin.length))).sort()).toEqual([
    ['/', '/'],
    ['/a', '/b'],
  ]);
});

test('two folders are mapped, and their collections can then be named', async () => {
  const cwd = temporaryFolder();
  for (const [folder, file] of [
    ['before', 'a.html'],
    ['after', 'b.html'],
  ]) {
    mkdirSync(join(cwd, folder));
    writeFileSync(join(cwd, folder, file), html(1));
  }
  const migrate = (...args) => run(['migrate', ...args], { cwd });
  expect(await migrate('before', 'after')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('The folder before needs --old-url'),
  });
  expect(
    (await migrate('before', 'after', '--old-url', 'https://a.example', '--new-url', 'https://a.example')).code,
  ).toBe(0);
  expect((await migrate('old-a.example', 'new-a.example', '--format', 'netlify')).stdout).toContain(
    '\n/a.html /b.html 301!\n',
  );
  expect(await migrate('old-a.example', 'typo')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('no such folder or collection'),
  });
});
