import { expect, test } from 'vitest';
import { redirectFile } from '../../../src/advice/redirects/file.js';

const at = (path) => new URL(path, 'https://site.example').href;

async function linesFor(pairs, pages = []) {
  const redirects = pairs.map(([from, to]) => ({ from: at(from), to: at(to) }));
  return (await redirectFile('netlify', redirects, pages.map(at))).split('\n');
}

const rulesIn = (lines) => lines.filter((line) => /^[^#]/.test(line));

test('rules are forced, encoded, and name a host only where there are several', async () => {
  expect(rulesIn(await linesFor([['/old café', '/new?a=1']]))).toEqual(['/old%20caf%C3%A9 /new?a=1 301!']);
  expect(rulesIn(await linesFor([['/a', '/b']], ['https://other.example/a']))).toEqual([
    'https://site.example/a https://site.example/b 301!',
  ]);
  expect(rulesIn(await linesFor([['http://site.example/a', '/a']]))).toEqual([
    'http://site.example/a https://site.example/a 301!',
  ]);
});

test('two spellings with one target are both written', async () => {
  const pairs = ['/a', '/a/'].map((from) => [from, '/b']);
  expect(rulesIn(await linesFor(pairs))).toHaveLength(2);
});

test.each([
  ['/a/', '/a', [], 'could catch its target'],
  ['/A', '/a', [], 'could catch its target'],
  ['/a/index.html', '/a/', [], 'could catch its target'],
  ['/a', '/b', ['/a?page=2'], 'another page'],
  ['/a?id=1', '/b', [], 'query'],
  ['/a*', '/b', [], 'placeholder'],
  ['/wiki/:name', '/b', [], 'placeholder'],
  ['/a', '/b/:splat', [], 'placeholder'],
  ['/a', 'https://site.example//other.example', [], 'double slash'],
])('%s to %s beside %j is left out', async (from, to, pages, reason) => {
  const lines = await linesFor([[from, to]], pages);
  expect(rulesIn(lines)).toEqual([]);
  expect(lines[0]).toContain('0 written, 1 left out');
  expect(lines.find((line) => line.startsWith('# Left out'))).toContain(reason);
});
