import { once } from 'node:events';
import { get } from 'node:http';
import { describe, expect, test } from 'vitest';
import { isLoopback } from '../../src/http/guards.js';
import { assertSafeToListen } from '../../src/http/server.js';
import { DEFAULT, startService } from '../support/service.js';

/** fetch would not send a Host header of our choosing. */
async function statusWith(url, headers) {
  const [response] = await once(get(url + DEFAULT, { headers }), 'response');
  return response.resume().statusCode;
}

test('only literal loopback addresses and localhost are loopback', () => {
  const loopback = ['127.0.0.1', '127.8.9.10', 'localhost', '::1', '[::1]', '::ffff:127.0.0.1'];
  const others = ['0.0.0.0', '::', '', '192.0.2.1', '127.0.0.1.example.com', 'localhost.example.com'];
  expect([...loopback, ...others].filter(isLoopback)).toEqual(loopback);
});

test('any other address needs a key', () => {
  expect(() => assertSafeToListen('0.0.0.0', false)).toThrow(/PAGEPRINT_API_KEY/);
  expect(() => assertSafeToListen('0.0.0.0', true)).not.toThrow();
});

describe('on loopback', () => {
  test('a foreign Host or Origin is refused', async () => {
    const { url } = await startService();
    const { port } = new URL(url);
    const refused = [
      { host: `rebound.example:${port}` },
      { origin: 'https://other.example' },
      { origin: 'null' },
      { origin: 'http://localhost:1' },
    ];
    for (const headers of refused) expect([headers, await statusWith(url, headers)]).toEqual([headers, 403]);
    for (const headers of [{}, { host: `localhost:${port}` }, { origin: url }])
      expect(await statusWith(url, headers)).toBe(200);
    expect(await statusWith(url, { host: 'not a host' })).toBe(400);
  });

  test("a proxy's address is accepted once it is named", async () => {
    const { url } = await startService({ publicUrl: new URL('https://dupes.example') });
    expect(await statusWith(url, { host: 'dupes.example', origin: 'https://dupes.example' })).toBe(200);
    expect(await statusWith(url, { host: 'dupes.example', origin: 'http://dupes.example' })).toBe(403);
  });
});

describe('with keys', () => {
  const keys = ['first-secret', 'second-secret'];

  test('each is accepted, nothing else is, and none is logged', async () => {
    const { send, logged } = await startService({ keys });
    const statusOf = async (authorization) => (await send('GET', DEFAULT, undefined, { authorization })).status;
    expect(await Promise.all(['Bearer first-secret', 'bearer second-secret'].map(statusOf))).toEqual([200, 200]);
    expect(
      await Promise.all(['Bearer first-secre', 'Bearer first-secrets', 'Bearer ', 'first-secret'].map(statusOf)),
    ).toEqual([401, 401, 401, 401]);
    await send('GET', `${DEFAULT}/pages/first-secret?key=first-secret`);
    expect(logged.map((line) => JSON.parse(line).status)).toEqual([200, 200, 401, 401, 401, 401, 401]);
    expect(logged.join()).not.toContain('secre');
  });
});
