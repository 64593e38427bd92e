import { expect, test } from 'vitest';
import { EmptyShapes, endlessByAddress } from '../../../src/crawl/scan/record/endless.js';
import { isSameSite, rootOf } from '../../../src/crawl/scan/scope.js';

const at = (path) => `https://a.example${path}`;

test.each([
  ['http://www.a.example/x', true],
  ['https://a.example:8443/', false],
  ['https://blog.a.example/', false],
  ['https://a.example.org/', false],
])('%s is on the site of a.example: %s', (url, expected) => expect(isSameSite(url, at('/'))).toBe(expected));

test.each([
  ['/', '/en/home', ''],
  ['/index.html', '/index.html', ''],
  ['/docs/3.11', '/docs/3.11/', '/docs/3.11'],
  ['/docs/index.php?a=b/c', '/docs/start', '/docs'],
  ['/docs', '/manual/', '/manual'],
])('a start at %s that leads to %s stays below "%s"', (given, reached, path) => {
  expect(rootOf(at(given), at(reached)).path).toBe(path);
});

test.each([
  ['/a/news/b/news/c/news', 3, false],
  ['/items/1/1/1/1/1', 3, false],
  ['/en/shop/en/shop/en/shop/en/shop', 3, true],
  ['/list?sort=up&sort=up&sort=up&sort=up', 3, true],
  ['/page/500', 500, false],
  ['/page/501', 501, true],
])('%s at depth %i looks endless: %s', (path, depth, expected) => {
  expect(endlessByAddress(at(path), depth) !== undefined).toBe(expected);
});

test("an archive's bare lists go on for as long as they lead to pages with content", () => {
  const shapes = new EmptyShapes();
  for (let page = 1; page <= 450; page += 1) {
    shapes.count(at(`/page/${page}`), true, true);
    shapes.count(at(`/events/${page}`), true, true);
    shapes.count(at(`/events/${-page}`), true, true);
    for (let post = 0; post < 10; post += 1) shapes.count(at(`/post-${page}-${post}`), false, true);
  }
  expect(shapes.refusal(at('/page/451'))).toBeUndefined();
  expect(shapes.refusal(at('/events/451'))).toContain('/events/#');
});
