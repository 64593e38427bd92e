import fc from 'fast-check';
import { expect, test } from 'vitest';
import { policyFor } from '../../src/crawl/robots/match.js';
import { parseRobots } from '../../src/crawl/robots/parse.js';
import { allowLines } from '../../src/findings/allow-lines.js';
import { normaliseUrl } from '../../src/util/url.js';

const at = (path) => normaliseUrl(`https://site.example${path}`);
const policyOf = (lines) => policyFor(parseRobots(Buffer.from(lines.join('\n'))), 'Googlebot');

test.each([
  ['/js/app.js', '/js/', '/js/app.js$'],
  ['/js/app.js?ver=6.1', '/*?', '/js/app.js?'],
  ['/js/app.js?ver=6.1', '/js/app.js?ver=', '/js/app.js?*****'],
  ['/load.php?file=a', '/load.php', '/load.php?file=a$'],
  ['/a.js', '/*.js$', '/a.j*s$'],
  ['/a*b$.css', '/a', '/a%2Ab%24.css$'],
  ['/é.js', '/é', '/%C3%A9.js$'],
])('%s under Disallow: %s is opened by Allow: %s', (path, disallowed, allowed) => {
  expect(allowLines([at(path)], `Disallow: ${disallowed}`)).toEqual([`Allow: ${allowed}`]);
});

test('many files are opened by their folder and type', () => {
  const chunks = [1, 2, 3, 4, 5].map((n) => `/_next/static/chunks/${n}.js`);
  const urls = [...chunks, '/_next/static/main.js', '/_next/css/all.css', '/_next/load?a'].map(at);
  expect(allowLines(urls, 'Disallow: /_next/')).toEqual([
    'Allow: /_next/load?a$',
    'Allow: /_next/static/*.js$',
    'Allow: /_next/css/all.css$',
  ]);
});

const piece = fc.constantFrom('/', '/', 'a', 'js', '.js', '.css', '?', 'v=1', '*', '$', 'é', '%2F', ' ', '%', '|');
const address = fc.array(piece, { minLength: 1, maxLength: 7 }).map((pieces) => at(`/a${pieces.join('')}`));
const pattern = fc.array(fc.oneof(piece, fc.constant('*')), { maxLength: 9 }).map((pieces) => `/${pieces.join('')}`);
const line = fc.oneof(
  { weight: 5, arbitrary: pattern.map((text) => `Disallow: ${text}`) },
  pattern.map((text) => `Allow: ${text}`),
  fc.constantFrom('User-agent: *', 'User-agent: Googlebot', 'User-agent: other'),
);

test('the lines, put above the rule, open its files and no page', () => {
  fc.assert(
    fc.property(fc.array(line, { minLength: 1 }), fc.array(address, { minLength: 1, size: 'medium' }), (rest, urls) => {
      const lines = ['User-agent: *', ...rest];
      const before = policyOf(lines);
      const first = urls.map(before.decide).find(({ allowed }) => !allowed);
      fc.pre(first !== undefined);
      const blocked = urls.filter((url) => before.decide(url).line === first.line);
      const after = policyOf(lines.toSpliced(first.line - 1, 0, ...allowLines(blocked, first.rule)));
      expect(blocked.filter((url) => !after.decide(url).allowed)).toEqual([]);
      for (const page of ['/', '/a/page.html', '/a.json', '/a.js.map'].map(at))
        expect(after.decide(page).allowed).toBe(before.decide(page).allowed);
    }),
    { numRuns: 500 },
  );
});
