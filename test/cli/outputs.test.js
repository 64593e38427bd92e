import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { run, start } from '../support/program.js';
import { temporaryFolder } from '../support/service.js';
import { article, paragraphs } from '../support/texts.js';

/** A working folder whose two pages are copies, and are stored. */
async function folderOfCopies() {
  const cwd = temporaryFolder();
  for (const name of ['a.html', 'b.html']) writeFileSync(join(cwd, name), paragraphs([article(1)]));
  await run(['add', '.'], { cwd });
  return cwd;
}

test('a pipe that its reader has closed cuts no work short, and changes no exit code', async () => {
  const cwd = await folderOfCopies();
  async function unread(line) {
    const { child, ended } = start(line.split(' '), { cwd });
    for (const stream of [child.stdout, child.stderr]) stream.destroy();
    return (await ended).code;
  }
  const scan = 'scan . --base-url https://example.com --fail-on duplicates';
  expect(await unread(scan)).toBe(1);
  expect(await unread(`${scan} --format csv --report report.html`)).toBe(1);
  expect(readFileSync(join(cwd, 'report.html'), 'utf8')).toContain('https://example.com/b.html');
  expect(await unread('add a.html missing.html')).toBe(2);
  expect(await unread('export')).toBe(0);
  expect(await unread('export --all')).toBe(0);
});

test('an output never replaces a database, and one that cannot be written is refused by its name', async () => {
  const cwd = await folderOfCopies();
  for (const [line, cause] of [
    ['export pageprint.db', 'pageprint.db: it holds a database'],
    ['export --all pageprint.db-wal', 'pageprint.db-wal: it holds a database'],
    ['redirects --format nginx -o ./pageprint.db', './pageprint.db: it holds a database'],
    ['scan . --base-url https://example.com --format csv -o pageprint.db', 'pageprint.db: it holds a database'],
    ['backup -', '"-": name a file'],
    ['backup a.html/copy.db', 'a.html/copy.db: not a directory'],
  ]) {
    const stderr = expect.stringContaining(`Cannot write ${cause}`);
    expect(await run(line.split(' '), { cwd })).toMatchObject({ code: 2, stderr });
  }
  expect((await run(['settings'], { cwd })).stdout).toContain('"default" has 2 pages.');
});
