import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { run } from '../support/program.js';
import { temporaryFolder } from '../support/service.js';
import { locked, workbookOf, zipOf } from '../traffic/downloads.js';
import { GOOGLEBOT, SITE, logLine, logOf, pagesAt, serviceWith } from '../traffic/support.js';

const LOG = logOf([{}, { second: 1 }, { agent: GOOGLEBOT }, { path: '/new?token=1' }, { status: 404 }]);
const EXPORT = `Top pages,Clicks,Impressions,CTR,Position\n${SITE}/a,12,2400,0.5%,3\n`;

function folderWith(files) {
  const cwd = temporaryFolder();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
  return cwd;
}

test('imports files and standard input into a database, once each, until it is cleared', async () => {
  const cwd = folderWith({ 'access.log.gz': gzipSync(LOG), 'Pages.csv': EXPORT });
  await run(['add', '-'], { cwd, input: JSON.stringify(pagesAt(['/a'])[0]) });
  expect(await run(['traffic', 'access.log.gz', 'Pages.csv', '-'], { cwd, input: LOG })).toEqual({
    code: 0,
    stderr: '',
    stdout: [
      'access.log.gz: 2 views and 1 visit of Googlebot. 3 lines matched, 1 unmatched, 1 ignored.',
      '  unmatched: /new?…',
      'Pages.csv: 12 clicks and 2,400 impressions. 1 row matched.',
      'standard input: 0 views and 0 visits of Googlebot. 3 lines matched, 3 counted before, 1 unmatched, 1 ignored.',
      '  unmatched: /new?…',
      '',
    ].join('\n'),
  });
  const { stdout } = await run(['traffic', '--clear', '--json', 'access.log.gz'], { cwd });
  expect(JSON.parse(stdout)).toMatchObject({
    matched: 3,
    unmatched: 1,
    files: [{ file: 'access.log.gz', repeated: 0, totals: { views: 2 } }],
  });
});

test("imports Search Console's ZIP and workbook, and names one that is locked", async () => {
  const tables = {
    Pages: [
      ['Top pages', 'Clicks', 'Impressions'],
      [`${SITE}/a`, 12, 2400],
    ],
  };
  const cwd = folderWith({ 'a.zip': zipOf(tables), 'a.xlsx': workbookOf(tables), 'locked.zip': locked(zipOf(tables)) });
  const { code, stdout, stderr } = await run(['traffic', 'a.zip', 'locked.zip', 'a.xlsx'], { cwd });
  expect([code, stderr]).toEqual([2, expect.stringContaining('locked.zip: The file is locked with a password')]);
  expect(stdout).toMatch(/a\.zip: 12 clicks and 2,400 impressions.*a\.xlsx: 12 clicks and 2,400 impressions/s);
});

test('with a service, a bad file or line is named, and costs only itself', async () => {
  const { url, visited } = await serviceWith(['/a', 'https://shop.test/a']);
  const cwd = folderWith({ 'all.zip': `PK\x03\x04${'x'.repeat(5e6)}`, 'access.log': `${logLine()}rubbish\n` });
  mkdirSync(join(cwd, 'logs'));
  const { code, stderr } = await run(
    ['traffic', 'all.zip', 'logs', 'access.log', '--site', 'shop.test', '--server', url],
    { cwd },
  );
  expect(code).toBe(2);
  expect(stderr.trim().split('\n')).toEqual([
    expect.stringContaining('all.zip: The file is a ZIP archive'),
    expect.stringMatching(/logs: .*directory/),
    expect.stringContaining('access.log:2: The line has no time'),
  ]);
  expect(await visited()).toEqual({ 'https://shop.test/a': [1, 0, 0] });
  expect((await run(['traffic', '--clear', '--server', url])).stdout).toBe('Cleared the traffic of "default".\n');
  expect(await visited()).toEqual({});
});

test.each([
  [[], 'Name a file'],
  [['--clear', 'typo.log'], 'typo.log: no such file'],
  [['--clear', '--site', 'a b', '-'], '--site: must be a host'],
])('traffic %j is refused before the database is touched', async (args, cause) => {
  const cwd = temporaryFolder();
  expect(await run(['traffic', ...args], { cwd })).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  expect(existsSync(join(cwd, 'pageprint.db'))).toBe(false);
});

test('a folder in place of its files is refused before the traffic is cleared', async () => {
  const { url, upload, searched } = await serviceWith(['/a']);
  await upload(EXPORT);
  expect(await run(['traffic', '--clear', '.', '--server', url], { cwd: temporaryFolder() })).toEqual({
    code: 2,
    stdout: '',
    stderr: 'pageprint: .: it is a folder. Name the files in it.\n',
  });
  expect(await searched()).toEqual({ '/a': [12, 2400] });
});

test.each([
  [['bad.csv'], 'bad.csv: The file'],
  [['Pages.csv', 'bad.csv'], 'bad.csv: The file'],
  [['cut.log.gz'], 'cut.log.gz'],
  [['-'], 'standard input: The collection knows none'],
])('--clear %j leaves the traffic as it was', async (files, cause) => {
  const { url, upload, searched } = await serviceWith(['/a']);
  await upload(EXPORT);
  const cut = gzipSync(logOf(Array.from({ length: 5000 }, (_, second) => ({ second })))).subarray(0, -500);
  const cwd = folderWith({ 'bad.csv': 'a,b\n1,2\n', 'Pages.csv': EXPORT.replace('12', '24'), 'cut.log.gz': cut });
  const input = logLine({ path: '/elsewhere' });
  const { code, stderr } = await run(['traffic', '--clear', ...files, '--server', url], { cwd, input });
  expect([code, stderr, await searched()]).toEqual([2, expect.stringContaining(cause), { '/a': [12, 2400] }]);
});

test('--clear takes standard input', async () => {
  const { url, upload, stored } = await serviceWith(['/a']);
  await upload(EXPORT);
  await run(['traffic', '--clear', '-', '--server', url], { input: logLine() });
  expect(await stored('views', 'clicks')).toEqual({ '/a': [1, null] });
});
