import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { policyFor, productToken } from '../../../src/crawl/robots/match.js';
import { ROBOTS_LIMIT_BYTES, parseRobots } from '../../../src/crawl/robots/parse.js';
import { normaliseUrl } from '../../../src/util/url.js';

const policy = (file, agent = 'pageprint/0.1') => policyFor(parseRobots(Buffer.from(file)), agent);
const decide = (file, path, agent) => policy(file, agent).decide(normaliseUrl(`https://example.com${path}`));
const forAll = (...lines) => ['User-agent: *', ...lines].join('\n');

test.each([
  ['pageprint/0.1', 'pageprint'],
  [' Googlebot-Image/1.0', 'googlebot-image'],
  ['Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)', 'googlebot'],
  [
    'Mozilla/5.0 (Linux; Nexus 5X Build/MMB29P) Chrome/120.0 Mobile Safari/537.36 (compatible; Googlebot/2.1)',
    'googlebot',
  ],
  [
    'Mozilla/5.0 (Macintosh) AppleWebKit/605.1 Version/17.4 Safari/605.1 (Applebot/0.1; +http://a.example/b)',
    'applebot',
  ],
  ['Mozilla/5.0 (compatible; MJ12bot/v1.4.8)', 'mj12bot'],
  ['Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0', 'mozilla'],
  ['', ''],
])('the product token of %j is %j', (userAgent, token) => {
  expect(productToken(userAgent)).toBe(token);
});

describe('rules', () => {
  test('the longest match decides, and is named without its comment', () => {
    const file = forAll('Allow: /shop', '  Disallow: /shop/cart  # private', 'Allow: /*.js');
    expect(decide(file, '/shop/cart/a.js')).toEqual({ allowed: false, rule: 'Disallow: /shop/cart', line: 3 });
    expect(decide(file, '/shop/hats')).toEqual({ allowed: true, rule: 'Allow: /shop', line: 2 });
    expect(decide(file, '/about')).toEqual({ allowed: true, rule: null, line: null });
  });

  test('Allow wins a tie, and the first of equal rules is named', () => {
    expect(decide(forAll('Disallow: /~a', 'Allow: /%7Ea', 'Allow: /~a'), '/~a')).toMatchObject({
      allowed: true,
      line: 3,
    });
  });

  test('an empty rule forbids nothing, and none forbids robots.txt', () => {
    expect(decide(forAll('Disallow:'), '/')).toEqual({ allowed: true, rule: null, line: null });
    expect(decide(forAll('Disallow: /'), '/robots.txt').allowed).toBe(true);
    expect(decide(forAll('Disallow: /'), '/robots.txt.bak').allowed).toBe(false);
  });

  test("allowing an index page allows its folder's address and no more", () => {
    const file = forAll('Disallow: /', 'Allow: /docs/index.html');
    expect(decide(file, '/docs/')).toEqual({ allowed: true, rule: 'Allow: /docs/index.html', line: 3 });
    expect(decide(file, '/docs/a').allowed).toBe(false);
  });

  test.each([
    ['/%7Ejoe', '/~joe', true],
    ['/çay', '/%c3%a7ay', true],
    ['/%c3%a7ay', '/çay', true],
    ['/voilà', '/voilà', true],
    ['/voilà', '/voilé', false],
    ['/a b', '/a%20b', true],
    ["/*?q=o'neil", "/find?q=o'neil", true],
    ['/*?f[', '/find?f%5B0%5D=1', true],
    ['/a%2Fb', '/a/b', false],
    ['/a/b', '/a%2Fb', false],
    ['/a%2Ab', '/a*b', true],
    ['/a%2Ab', '/axb', false],
    ['/a%24', '/a$b', true],
    ['/a$b', '/a$b', true],
    ['/50%off', '/50%off', true],
    ['/*%', '/çay', true],
    ['/*%', '/a*b', false],
    ['/*?', '/a?b', true],
    ['/Tide', '/tide', false],
    ['tide', '/tide', false],
  ])('Disallow: %s against %s is %s', (pattern, path, forbids) => {
    expect(decide(forAll(`Disallow: ${pattern}`), path).allowed).toBe(!forbids);
  });

  test('the right one is found among thousands', () => {
    const many = policy(forAll(...Array.from({ length: 9000 }, (_, i) => `Disallow: /*?item=${i}$`)));
    expect(many.decide('https://example.com/a?item=4321').line).toBe(4323);
    expect(many.decide('https://example.com/a?item=9000').line).toBe(null);
  });
});

describe('groups', () => {
  const file = [
    'Disallow: /early',
    'User-agent: * any',
    'Disallow: /all',
    'User-agent: PagePrint/2',
    'Sitemap: /map.xml',
    'User-agent: MJ12bot',
    'Disallow: /first',
    'User-agent: pageprint',
    'Disallow: /second',
    'User-agent: free',
  ].join('\n');

  test.each([
    ['pageprint', ['/first', '/second']],
    ['MJ12bot', ['/first']],
    ['pageprint-news', ['/all']],
    ['', ['/all']],
    ['free', []],
  ])('%j is kept from %j', (agent, paths) => {
    const tried = ['/early', '/all', '/first', '/second'];
    expect(tried.filter((path) => !decide(file, path, agent).allowed)).toEqual(paths);
  });

  test('a Crawl-delay holds for the agents just above it, and ends no group', () => {
    const delays = 'User-agent: *\nCrawl-delay: 0,5\nUser-agent: slow\nCrawl-delay: 30\nDisallow: /x\nUser-agent: own';
    expect(['any', 'slow', 'own'].map((agent) => policy(delays, agent).crawlDelay)).toEqual([0.5, 30, undefined]);
    expect(decide(delays, '/x', 'any').allowed).toBe(false);
  });

  test.each(['soon', '-1', '', '1e999'])('Crawl-delay: %s is ignored', (value) => {
    expect(policy(forAll(`Crawl-delay: ${value}`)).crawlDelay).toBe(undefined);
  });
});

describe('files', () => {
  test.each([
    ['CR', 'User-agent: *\rDisallow: /a'],
    ['CRLF', 'User-agent: *\r\nDisallow: /a\r\n'],
    ['a byte order mark', '\ufeffUser-agent: *\nDisallow: /a'],
    ['a part of one', Buffer.from('\xef\xbbUser-agent: *\nDisallow: /a', 'latin1')],
    ['UTF-16', Buffer.from('\ufeffUser-agent: *\r\nDisallow: /a', 'utf16le')],
    ['misspellings', 'user agent : *\nDISSALOW:/a'],
    ['no colons', 'useragent *\ndisallow\t/a'],
  ])('are read with %s', (_, file) => {
    expect(decide(file, '/a')).toMatchObject({ allowed: false, line: 2 });
  });

  test('a rule in a legacy encoding matches its own bytes', () => {
    const file = Buffer.from(forAll('Disallow: /café'), 'latin1');
    expect(decide(file, '/caf%E9')).toEqual({ allowed: false, rule: 'Disallow: /café', line: 2 });
  });

  test('sitemaps are listed as written, each once', () => {
    const file = 'Sitemap: https://example.com/ç.xml\nUser-agent: a\nsite-map:/b.xml # b\nSitemap:\nSITEMAP: /b.xml';
    expect(parseRobots(Buffer.from(file)).sitemaps).toEqual(['https://example.com/ç.xml', '/b.xml']);
  });

  test('a line that the limit cuts is dropped, and one that ends there is kept', () => {
    const last = '\nDisallow: /a';
    const full = forAll('#').padEnd(ROBOTS_LIMIT_BYTES - last.length, '.') + last;
    expect(decide(`${full}rchive\n`, '/about').allowed).toBe(true);
    expect(decide(full, '/about').allowed).toBe(true);
    expect(decide(`${full}\nAllow: /about\n`, '/about').allowed).toBe(false);
  });

  test('any bytes give a verdict', () => {
    const piece = fc.oneof(fc.uint8Array(), fc.constantFrom('\nUser-agent: *\n', '\nDisallow: /', '%', '*', '$'));
    fc.assert(
      fc.property(fc.array(piece), fc.string({ unit: 'binary' }), (pieces, url) => {
        const { allowed, rule } = policy(Buffer.concat(pieces.map((each) => Buffer.from(each)))).decide(url);
        expect(allowed).toBe(rule === null);
      }),
    );
  });
});

test.each([
  ['Googlebot-Image/1.0', '/googlebot'],
  ['Googlebot-News', '/news'],
  ['Google-InspectionTool', '/googlebot'],
  ['GoogleOther-Video', '/all'],
  ['AdsBot-Google', undefined],
  ['Googlebot-Fan', '/all'],
])('%s obeys the group that forbids %s', (agent, path) => {
  const groups = { '*': '/all', Googlebot: '/googlebot', 'Googlebot-News': '/news' };
  const file = Object.entries(groups)
    .map(([name, rule]) => `User-agent: ${name}\nDisallow: ${rule}\n`)
    .join('');
  expect(Object.values(groups).filter((one) => !decide(file, one, agent).allowed)).toEqual(path ? [path] : []);
});
