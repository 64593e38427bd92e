import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { run } from '../support/program.js';
import { startService, temporaryFolder } from '../support/service.js';
import { linksTo, redirect, startListedSite, startSite } from '../support/site.js';
import { paragraph, titleOf } from '../support/texts.js';

const html = (seed) => `<title>${titleOf(seed)}</title><main><p>${paragraph(seed)}</p></main>`;
const pagesOf = (names, prefix) => Object.fromEntries(names.map((name) => [`${prefix}${name}`, html(name)]));

test('--verify names each kind of wrong answer, and the old site is not scanned again after the launch', async () => {
  const cwd = temporaryFolder();
  const moved = ['right', 'missing', 'served', 'chain', 'temporary', 'elsewhere', 'dead', 'loop'];
  const old = await startListedSite(pagesOf([...moved, 'dropped', 'homeward', 'query', 'left'], '/'));
  const site = await startListedSite({ ...pagesOf(moved, '/new/'), '/': html('home') });
  const migrate = (...flags) => run(['migrate', old.origin, site.origin, ...flags], { cwd });
  const first = await migrate('--basic-auth', 'staging:secret');
  expect(first).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('12 old pages: 8 sure, 0 likely, 4 with no successor.'),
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
    '/query': redirect(`${site.origin}/?id=7`),
  });
  delete site.files['/new/dead'];
  site.files['/?id=7'] = site.files['/'];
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
    ...{ query: 'wrong-target', left: '' },
  });
  expect((await migrate('--verify')).stdout).toContain(
    `undecided: ${old.origin}/left\n    is still served, and has no successor`,
  );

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

test('one address is both sides, before and after the launch, and its scans work out no findings', async () => {
  const cwd = temporaryFolder();
  const site = await startSite({ '/': html('home') + linksTo('/a'), '/a': html('a') });
  const migrate = () => run(['migrate', site.origin, site.origin], { cwd });
  const { stderr } = await migrate();
  expect(stderr).toMatch(/links were followed[^]*Both sites have one address/);
  Object.assign(site.files, { '/': html('home') + linksTo('/b'), '/a': undefined, '/b': html('a') });
  expect((await migrate()).stdout).toContain(`sure    ${site.origin}/a\n    to  ${site.origin}/b`);
  const changes = await run(['changes', '--collection', /"(new-.+)"/.exec(stderr)[1]], { cwd });
  expect(changes.stderr).toContain('has no findings to compare');
});

test('a service scans both sites, and what it cannot do is refused before any scan', async () => {
  const [cwd, service] = [temporaryFolder(), await startService()];
  const [old, site] = [await startListedSite(pagesOf(['a'], '/')), await startListedSite(pagesOf(['a'], '/new/'))];
  const migrate = (...args) => run(['migrate', old.origin, ...args, '--server', service.url], { cwd });
  await service.call('PUT', '/v1/collections/plain', {});
  for (const [args, cause] of [
    [[site.origin, '--allow-host', '127.0.0.1'], 'it is the service that must be started with it'],
    [['.', '--new-url', site.origin], 'A service cannot read the folder'],
    [['plain', '--meaning'], 'needs the setting "meaning"'],
  ])
    expect(await migrate(...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  expect(old.requests).toEqual([]);
  const { stdout } = await migrate(site.origin, '--new-url', 'https://live.example', '--json');
  expect(JSON.parse(stdout).items).toMatchObject([{ to: 'https://live.example/new/a', confidence: 'sure' }]);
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
  const inFolder = ['--new-url', 'https://a.example/docs/'];
  const { stderr, stdout } = await migrate('old-a.example', 'after', ...inFolder);
  expect(stdout).not.toContain('give --new-url');
  expect((await migrate('old-a.example', /"(new-.+)"/.exec(stderr)[1], ...inFolder)).stdout).toContain(
    'to  https://a.example/docs/b.html',
  );
  expect(await migrate('old-a.example', 'typo')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('no such folder or collection'),
  });
});
