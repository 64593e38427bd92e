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
