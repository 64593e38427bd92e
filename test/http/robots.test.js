import { expect, test } from 'vitest';
import { startService } from '../support/service.js';

const ROUTE = '/v1/robots/test';
const robots = 'User-agent: *\nCrawl-delay: 2\nDisallow: /cart/\n\nUser-agent: Googlebot\nAllow: /\nSitemap: /map.xml';

test('the verdict names the rule, its line, the delay and the sitemaps', async () => {
  const { call } = await startService();
  expect(await call('POST', ROUTE, { robots, url: 'https://example.com/a/../cart/1' })).toEqual({
    allowed: false,
    rule: 'Disallow: /cart/',
    line: 3,
    crawlDelay: 2,
    sitemaps: ['/map.xml'],
    truncated: false,
    warnings: [],
  });
  const robotsBase64 = Buffer.from(robots).toString('base64').replace(/.{76}/g, '$&\n');
  expect(await call('POST', ROUTE, { robotsBase64, userAgent: 'Googlebot/2.1', url: '/cart/1' })).toMatchObject({
    allowed: true,
    line: 6,
    crawlDelay: null,
  });
});

test('an empty file allows everything, and a long one is cut', async () => {
  const { call } = await startService();
  const open = { allowed: true, rule: null, line: null };
  expect(await call('POST', ROUTE, { robots: '', url: '/' })).toMatchObject(open);
  const long = `${'#'.repeat(600_000)}\n${robots}`;
  expect(await call('POST', ROUTE, { robots: long, url: '/cart/' })).toMatchObject({ ...open, truncated: true });
});

test.each([
  [{ url: '/' }, 'needs `robots` or `robotsBase64`'],
  [{ robots, robotsBase64: '', url: '/' }, 'not both'],
  [{ robotsBase64: 'User-agent: *', url: '/' }, 'robotsBase64'],
  [{ robots, url: 'example.com/cart' }, 'must be an absolute http or https URL'],
])('a bad request is refused with its cause (%#)', async (request, cause) => {
  const { send } = await startService();
  const { status, body } = await send('POST', ROUTE, request);
  expect([status, body.detail]).toEqual([422, expect.stringContaining(cause)]);
});
