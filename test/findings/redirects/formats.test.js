import { describe, expect, test } from 'vitest';
import { redirectFile } from '../../../src/findings/redirects/file.js';

const at = (path) => new URL(path, 'https://site.example').href;
const redirectsOf = (pairs) => pairs.map(([from, to]) => ({ from: at(from), to: at(to) }));

const linesFor = async (format, pairs, pages = [], existing = []) =>
  (await redirectFile(format, redirectsOf(pairs), pages.map(at), redirectsOf(existing))).split(/\r?\n/);

const rulesIn = (lines) => lines.filter((line) => /^"?(?:\/|http)/.test(line));
const rulesFor = async (...site) => rulesIn(await linesFor(...site));

describe.each([
  ['netlify', (from, to) => `${from} ${to} 301!`],
  ['cloudflare', (from, to) => `${from} ${to} 301`],
  ['wordpress', (from, to) => `"${from}","${to}",0,301`],
])('%s', (format, rule) => {
  test('a rule is of bare paths, whatever other origins the collection has', async () => {
    const others = ['https://shop.example/cart', 'http://site.example/b'];
    expect(await rulesFor(format, [['/café', '/b']], others)).toEqual([rule('/caf%C3%A9', '/b')]);
  });

  test('one rule serves a path on several origins', async () => {
    const www = 'https://www.site.example';
    const toOne = [at('/a'), `${www}/a`].map((from) => [from, '/b']);
    expect(await rulesFor(format, toOne)).toEqual([rule('/a', at('/b'))]);
    const toEach = ['https://site.example', www].map((origin) => [`${origin}/a`, `${origin}/b`]);
    expect(await rulesFor(format, toEach)).toEqual([rule('/a', '/b')]);
  });

  test('a spelling that the site redirects to the source is no page that must stay', async () => {
    expect(await rulesFor(format, [['/a/', '/b/']], [], [['/a', '/a/']])).toEqual([rule('/a/', '/b/')]);
  });
});

test('netlify names a host only in the rules that need one', async () => {
  const pairs = [
    ['http://site.example/secure', '/secure'],
    ['/a', '/b'],
    ['/c', '/d?e=1'],
  ];
  expect(await rulesFor('_redirects', pairs, ['https://other.example/a'])).toEqual([
    'http://site.example/secure https://site.example/secure 301!',
    'https://site.example/a https://site.example/b 301!',
    '/c /d?e=1 301!',
  ]);
});

test('cloudflare tells case and index files apart, and takes 2,000 rules', async () => {
  const many = Array.from({ length: 2001 }, (_, i) => [`/Page-${i}`, `/page-${i}`]);
  const lines = await linesFor('cloudflare', [['/A/index.html', '/A/'], ...many]);
  expect(rulesIn(lines).slice(0, 2)).toEqual(['/A/index.html /A/ 301', '/Page-0 /page-0 301']);
  expect(rulesIn(lines)).toHaveLength(2000);
  expect(lines[0]).toContain('2000 written, 2 left out');
});

test('wordpress starts with its columns, and has its comments in rows of one cell', async () => {
  const lines = await linesFor('wordpress', [
    ['/a,(b)?print=1', '/a,(b)'],
    ['/x;=1+1', '/y'],
  ]);
  expect(lines.slice(0, 3)).toEqual([
    'source,target,regex,code',
    '"/a,(b)?print=1","/a,(b)",0,301',
    '"# Redirects from pageprint: 1 written, 1 left out."',
  ]);
  expect(lines.slice(2, -1).filter((line) => !/^"# (?:[^"]|"")*"$/.test(line))).toEqual([]);
});

test.each([
  ['netlify', '/a/', '/a', [], 'could catch its target'],
  ['netlify', '/A', '/a', [], 'could catch its target'],
  ['netlify', '/a/index.html', '/a/', [], 'could catch its target'],
  ['netlify', '/a', '/b', ['/a?page=2'], 'another page, https://site.example/a?page=2'],
  ['netlify', '/a?id=1', '/b', [], 'query'],
  ['netlify', '/a*', '/b', [], 'placeholder'],
  ['netlify', '/wiki/:name', '/b', [], 'placeholder'],
  ['netlify', '/a', '/b/:splat', [], 'placeholder'],
  ['netlify', '/a', 'https://site.example//other.example', [], 'double slash'],
  ['cloudflare', 'https://www.site.example/a', '/a', [], 'could catch its target'],
  ['cloudflare', '/a', '/a.html', [], 'could catch its target'],
  ['cloudflare', '/a', '/b', ['https://other.example/a'], 'another page'],
  ['cloudflare', '/a/', '/b/index.html', [], 'for a loop'],
  ['cloudflare', '/a', 'http://www.site.example/b', [], 'http://'],
  ['cloudflare', `/${'a'.repeat(993)}`, '/b', [], 'too long'],
  ['wordpress', '/CAFÉ', '/café/', [], 'could catch its target'],
  ['wordpress', '/a?y=2&x=1', '/a?x=1&y=2', [], 'could catch its target'],
  ['wordpress', '/a/', '/a/index.php', [], 'could catch its target'],
  ['wordpress', '/hello/', '/?p=7', [], 'permalink'],
  ['wordpress', '/a', '/[userid]', [], 'a character'],
  ['wordpress', '/a', 'https://site.example//other.example', [], 'a character'],
  ['nginx', 'https://site.example:80/a', '/a', [], 'could catch its target'],
])('%s leaves out %s to %s beside %j', async (format, from, to, pages, reason) => {
  const lines = await linesFor(format, [[from, to]], pages);
  expect(rulesIn(lines)).toEqual([]);
  expect(lines.find((line) => line.includes('from pageprint'))).toContain('0 written, 1 left out');
  expect(lines.find((line) => line.includes('# Left out'))).toContain(reason);
});

test.each([
  ['apache', '/b', '/a', 'the site redirects its target'],
  ['netlify', '/b?x', '/a?x', 'another page'],
])('%s leaves out /a to /b where the site leads %s to %s', async (format, from, to, reason) => {
  const lines = await linesFor(format, [['/a', '/b']], [], [[from, to]]);
  expect(lines.find((line) => line.startsWith('# Left out'))).toContain(reason);
});
