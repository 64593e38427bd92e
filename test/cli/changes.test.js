import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { newFindings } from '../../src/cli/scan/known-findings.js';
import { run } from '../support/program.js';
import { temporaryFolder } from '../support/service.js';
import { pageOf } from '../support/site.js';

const NAMES = ['index', 'a', 'b', 'c', 'd'];

/** A working folder with a built site. `build` takes the head of each page. */
function workplace() {
  const cwd = temporaryFolder();
  mkdirSync(join(cwd, 'public'));
  function build(headOf = () => '') {
    for (const name of NAMES) {
      const html = pageOf(name, { head: headOf(name), links: NAMES.map((other) => `/${other}.html`) });
      writeFileSync(join(cwd, `public/${name}.html`), html.replace('<title>Page', `<title>Of ${name}`));
    }
  }
  const pageprint = (...args) => run(args, { cwd });
  const scanAt = (url, ...args) => pageprint('scan', 'public', '--base-url', url, ...args);
  return { cwd, build, pageprint, scanAt, scan: (...args) => scanAt('https://a.example', ...args) };
}

const homeAsCanonical = (names) => (name) => (names.includes(name) ? '<link rel="canonical" href="/">' : '');

test('a build that gives every page the home page as its canonical fails', async () => {
  const { build, scan } = workplace();
  build();
  expect((await scan('--fail-on', 'findings')).code).toBe(0);
  build(homeAsCanonical(NAMES));
  const { code, stdout } = await scan('--fail-on', 'findings');
  expect(code).toBe(1);
  expect(stdout).toMatch(/^Since the scan of .*: 1 new finding, 0 fixed, 0 remaining\. 5 pages changed\./);
  expect(stdout).toContain('Findings to fail on: 1.\n  canonical-conflict (unrelated): https://a.example/');
  expect((await scan('--fail-on', 'thin,canonical-conflict')).code).toBe(1);
  expect((await scan('--fail-on', 'thin,duplicates')).code).toBe(0);
});

test('with a baseline, only a page that is newly at fault fails, also at a preview address', async () => {
  const { cwd, build, scan, scanAt } = workplace();
  const gate = ['--baseline', 'known.json', '--fail-on', 'findings'];
  build(homeAsCanonical(['a', 'b']));
  await scan('--output', 'known.json');
  expect((await scanAt('https://pr-1.example', '--db', 'ci.db', ...gate)).code).toBe(0);
  build(homeAsCanonical(['a', 'c']));
  const { code, stdout } = await scan(...gate, '--json');
  expect([code, JSON.parse(stdout).newFindings.length]).toEqual([1, 1]);

  const { clusters } = JSON.parse(readFileSync(join(cwd, 'known.json'), 'utf8'));
  writeFileSync(join(cwd, 'known.json'), JSON.stringify({ clusters }));
  expect((await scan('--baseline', 'known.json')).code).toBe(0);
  expect(await scan(...gate)).toMatchObject({ code: 2, stderr: expect.stringContaining('has no findings') });
});

test('a finding with more pages than an export lists is new only if it has grown', () => {
  const thin = (urls, omittedUrls) => ({ kind: 'thin', urls, omittedUrls });
  expect(newFindings([thin(['b', 'c'], 5), thin(['b', 'c'], 6)], [thin(['a', 'b'], 5)])).toEqual([thin(['b', 'c'], 6)]);
});

test("`changes` has what a folder's robots.txt causes, and gives the same after a move", async () => {
  const { cwd, build, scan, pageprint } = workplace();
  build(() => '<link rel="stylesheet" href="/css/site.css">');
  await scan();
  writeFileSync(join(cwd, 'public/robots.txt'), 'User-agent: *\nDisallow: /css/');
  rmSync(join(cwd, 'public/d.html'));
  await scan();
  const { stdout } = await pageprint('changes');
  expect(stdout).toMatch(/ new {2}blocked-resource: .*\n\n {2}removed {2}https:\/\/a.example\/d.html\n/);
  await pageprint('export', '--all', 'all.ndjson');
  await pageprint('import', 'all.ndjson', '--db', 'moved.db');
  expect((await pageprint('changes', '--db', 'moved.db')).stdout).toBe(stdout);
});

test.each(['findings', 'clusters'])('%s says that its results are partial, until a scan reads all', async (command) => {
  const { build, scan, pageprint } = workplace();
  build();
  await scan('--max-pages', '2');
  expect((await pageprint(command, '--format', 'csv')).stderr).toContain(
    'limited to 2 pages, so the results are partial',
  );
  await scan();
  expect((await pageprint(command)).stderr).toBe('');
});
