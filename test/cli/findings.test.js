import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { canonical, html, storing } from '../findings/support.js';
import { run } from '../support/program.js';
import { temporaryFolder } from '../support/service.js';

function folderOf(files) {
  const cwd = temporaryFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, 'public', name)), { recursive: true });
    writeFileSync(join(cwd, 'public', name), content);
  }
  return { cwd, pageprint: (line) => run(line.split(' '), { cwd }) };
}

const SCAN = 'scan public --base-url https://site.example';

test("a folder's files count as listed, and its robots.txt is read", async () => {
  const { cwd, pageprint } = folderOf({
    'index.html': html([1], { links: ['docs/index.html', 'about'], head: '<script src="js/app.js"></script>' }),
    'docs/index.html': html(['To come.'], { head: canonical('/docs/index.html') }),
    'about.html': html([3]),
    'lost.html': html([4]),
    '404.html': html(['Not found.']),
    'robots.txt': 'User-agent: *\nDisallow: /js/\n',
  });
  const report = async () => JSON.parse((await pageprint('findings --json')).stdout);
  await pageprint(SCAN);
  expect(await report()).toMatchObject({
    items: [
      { kind: 'blocked-resource', allow: ['Allow: /js/app.js$'] },
      { kind: 'orphan', urls: ['https://site.example/lost.html'] },
      { kind: 'thin', urls: ['https://site.example/docs/'] },
    ],
    notes: [],
  });
  for (const name of ['robots.txt', 'lost.html', 'docs/index.html']) rmSync(join(cwd, 'public', name));
  await pageprint(SCAN);
  expect((await pageprint('findings')).stdout).toBe('No findings.\n');
});

test('a robots.txt below the root does not count', async () => {
  const { pageprint } = folderOf({
    'index.html': html([1], { head: '<script src="app.js"></script>' }),
    'robots.txt': 'User-agent: *\nDisallow: /\n',
  });
  await pageprint(`${SCAN}/docs/`);
  expect((await pageprint('findings')).stdout).toBe('No findings.\n');
});

test('redirects writes the rules, and none for the spellings that a folder only may have', async () => {
  const { cwd, pageprint } = folderOf({ 'a.html': html([1]), 'old-a.html': html([1]) });
  await pageprint(SCAN);
  const { stdout } = await pageprint('redirects --format _redirects --cures all');
  expect(stdout.split('\n').filter((line) => line.startsWith('/'))).toEqual(['/old-a.html /a.html 301!']);
  await pageprint('redirects --format netlify --cures all -o _redirects');
  expect(readFileSync(join(cwd, '_redirects'), 'utf8')).toBe(stdout);
  await pageprint('pin https://site.example/old-a.html');
  expect((await pageprint('redirects --format wordpress -o r.csv')).stderr).toContain('1 written, 0 left out. r.csv');
  expect(readFileSync(join(cwd, 'r.csv'), 'utf8')).toContain('\r\n"/a.html","/old-a.html",0,301\r\n');
  expect(await pageprint('redirects')).toMatchObject({ code: 2, stderr: expect.stringContaining('--format') });
});

test('findings prints the first of a service, and no control character of a page', async () => {
  const title = 'Offers\u001b[2J';
  const { url } = await storing({
    '/a': { html: html([1]), views: 1200 },
    '/a/': html([1]),
    '/b': { html: html([2]), title },
    '/c': { html: html([3]), title },
  });
  const findings = async (...flags) => (await run(['findings', '--server', url, ...flags])).stdout;
  expect((await findings('--limit', '1')).split('\n')).toEqual([
    '1. duplicate: slash, 1,200 views',
    expect.stringContaining('Redirect https://site.example/a/ to https://site.example/a with a 301'),
    '     keep  https://site.example/a',
    expect.stringContaining('      fix  https://site.example/a/  (100% alike'),
    '',
    'The first 1 of 2 findings: 1 duplicate, 1 duplicate-title.',
    '--limit lists more.',
    '',
  ]);
  expect(await findings('--kind', 'duplicate-title')).toMatch(/^1\. duplicate-title: "Offers ?\[2J"\n/);
  expect((await findings('--format', 'csv')).trim().split('\r\n')).toHaveLength(5);
});

test('findings, clusters and urls are exported in the format that the name of --output tells', async () => {
  const { cwd, pageprint } = folderOf({ 'a.html': html([1, 2, 3]), 'b.html': html([1, 2, 3]) });
  await pageprint(SCAN);
  for (const [command, format] of [
    ['findings', 'csv'],
    ['clusters', 'ndjson'],
    ['urls', 'csv'],
  ]) {
    expect(await pageprint(`${command} -o out.${format}`)).toMatchObject({ code: 0, stdout: '' });
    const written = readFileSync(join(cwd, `out.${format}`), 'utf8');
    expect(written).toContain('/b.html');
    expect(written).toBe((await pageprint(`${command} --format ${format}`)).stdout);
  }
  expect(await pageprint('clusters -o out.xlsx')).toMatchObject({ code: 2, stderr: expect.stringContaining('.csv') });
  expect(await pageprint('clusters -o pageprint.db --format csv')).toMatchObject({ code: 2 });
});

test('findings follow --threshold, and redirects say how many were written, and why none', async () => {
  const { cwd, pageprint } = folderOf({ 'a.html': html([1, 2, 3, 4]), 'b.html': html([1, 2, 3, 5]) });
  await pageprint(SCAN);
  const duplicates = async (flags) => JSON.parse((await pageprint(`findings --json${flags}`)).stdout).counts.duplicate;
  expect([await duplicates(''), await duplicates(' --threshold 0.95')]).toEqual([1, 0]);
  expect((await pageprint('redirects')).stderr).toContain('nginx, apache');
  expect((await pageprint('redirects --format nginx -o r.conf')).stderr).toContain('0 written');
  expect(readFileSync(join(cwd, 'r.conf'), 'utf8')).toContain('No duplicate is best fixed by a redirect.');
});
