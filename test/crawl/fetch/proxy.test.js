import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { AddressRule } from '../../../src/crawl/fetch/addresses.js';
import { Network } from '../../../src/crawl/fetch/network.js';
import { proxyFor } from '../../../src/crawl/fetch/proxy.js';
import { startProxy } from '../../support/proxy.js';
import { startSite } from '../../support/site.js';

/** From the range for documentation. */
const ADDRESSES = { 'site.test': '192.0.2.1', 'inner.test': '192.0.2.200', 'local.test': '127.0.0.1' };

function setVariables(values) {
  for (const name of ['HTTP_PROXY', 'HTTPS_PROXY', 'NO_PROXY'])
    for (const spelling of [name, name.toLowerCase()]) vi.stubEnv(spelling, values[spelling]);
}

async function setUp({ allowed = [], login = '', status } = {}) {
  const site = await startSite({ '/': 'Hello' });
  const { port } = new URL(site.origin);
  const proxy = await startProxy(port, { status });
  setVariables({ HTTP_PROXY: `http://${login}${proxy.address}` });
  const lookup = (host, _, callback) =>
    host in ADDRESSES
      ? callback(null, [{ address: ADDRESSES[host], family: 4 }])
      : callback(Object.assign(new Error(host), { code: 'ENOTFOUND' }));
  const network = new Network(new AddressRule(['192.0.2.0/25', ...allowed]), { lookup });
  onTestFinished(() => network.close());
  const ask = { headers: {}, silenceMs: 20_000, totalMs: 20_000, signal: new AbortController().signal };
  return { site, port, proxy, get: (url) => network.get({ ...ask, url }, ({ body }) => text(body)) };
}

test('a proxy is given the address that was checked, and the site its own name', async () => {
  const { site, proxy, get } = await setUp({ login: 'me:p%40ss@' });
  expect(await get('http://site.test/')).toBe('Hello');
  expect(proxy.asked).toMatchObject([
    { to: '192.0.2.1:80', headers: { 'proxy-authorization': `Basic ${btoa('me:p@ss')}` } },
  ]);
  expect(site.requests[0].headers.host).toBe('site.test');
  expect(site.requests[0].headers).not.toHaveProperty('proxy-authorization');
});

test('a proxy is not asked for what the rule forbids, or cannot check', async () => {
  const { proxy, port, get } = await setUp();
  for (const url of ['http://inner.test/', 'http://192.0.2.200/', `http://local.test:${port}/`])
    await expect(get(url), url).rejects.toMatchObject({ kind: 'blocked' });
  await expect(get('http://unknown.test/')).rejects.toThrow('allow that with --allow-host unknown.test');
  expect(proxy.asked).toEqual([]);
});

test('a name that is allowed is left to the proxy, and loopback is reached without it', async () => {
  const { site, proxy, port, get } = await setUp({ allowed: ['unknown.test', 'local.test', '127.0.0.1'] });
  for (const url of ['http://unknown.test/', `http://local.test:${port}/`, site.origin])
    expect(await get(url)).toBe('Hello');
  expect(proxy.asked.map(({ to }) => to)).toEqual(['unknown.test:80']);
});

test("a proxy's refusal is named as the proxy's, without its password", async () => {
  const { proxy, get } = await setUp({ login: 'me:secret@', status: 407 });
  await expect(get('http://site.test/')).rejects.toMatchObject({
    kind: 'lasting',
    message: `the proxy http://${proxy.address} answered 407 Proxy Authentication Required to a connection to 192.0.2.1:80`,
  });
});

test.each([
  ['', 'example.com', true],
  ['*', 'example.com', false],
  ['other.org, Example.com', 'www.example.com', false],
  ['.example.com', 'example.com', false],
  ['*.example.com', 'a.example.com', false],
  ['example.com', 'notexample.com', true],
  ['example.com:443', 'example.com', false],
  ['example.com:8443', 'example.com', true],
  ['::1/128,192.0.2.0/24', '192.0.2.9', false],
  ['192.0.2.0/29', '192.0.2.9', true],
])('with NO_PROXY=%s, whether %s goes through the proxy is %s', (exempt, host, isProxied) => {
  setVariables({ https_proxy: 'proxy.test:3128', NO_PROXY: exempt });
  expect(proxyFor({ protocol: 'https:', host, port: 443 })?.href).toBe(
    isProxied ? 'http://proxy.test:3128/' : undefined,
  );
  expect(proxyFor({ protocol: 'http:', host, port: 80 })).toBeUndefined();
});

test('a proxy of another kind is refused, and not passed by', () => {
  setVariables({ HTTPS_PROXY: 'socks5://me:secret@proxy.test' });
  expect(() => proxyFor({ protocol: 'https:', host: 'example.com', port: 443 })).toThrow(
    /^HTTPS_PROXY is no http or https address$/,
  );
});
