import { getEventListeners, once } from 'node:events';
import { createServer } from 'node:http';
import { isIP } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { Agent } from 'undici';
import { expect, onTestFinished, test } from 'vitest';
import { Client } from '../../src/client/index.js';

const JSON_TYPE = { 'content-type': 'application/json' };

async function clientOf(handle, options) {
  const server = createServer((request, response) => handle(response, request)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { server, client: new Client({ url: `http://127.0.0.1:${server.address().port}/base`, ...options }) };
}

test.each([
  ['its headers', () => {}],
  ['its body', (response) => response.writeHead(200, JSON_TYPE).write('{')],
  ['its problem', (response) => response.writeHead(500, { 'content-type': 'application/problem+json' }).write('{')],
])('an answer that stalls in %s times out', async (_, handle) => {
  const { client } = await clientOf(handle, { timeoutMs: 200 });
  await expect(client.health()).rejects.toMatchObject({ code: 'timeout' });
});

test("a call's own time-out holds even against a fetch that heeds no signal", async () => {
  const client = new Client({ url: 'http://127.0.0.1', timeoutMs: Infinity, fetch: () => new Promise(() => {}) });
  await expect(client.health({ timeoutMs: 10 })).rejects.toMatchObject({ code: 'timeout' });
});

test("the client's time-out cuts off neither a batch nor an export", async () => {
  async function slowly(response, { method }) {
    await sleep(50);
    response.writeHead(200, method === 'GET' ? { 'content-type': 'text/csv' } : JSON_TYPE).write('{"stored":1,');
    await sleep(50);
    response.end('"errors":[]}');
  }
  const { client } = await clientOf(slowly, { timeoutMs: 1 });
  expect((await client.addBatch('blog', [{ text: 'a' }])).stored).toBe(1);
  expect(await new Response(await client.exportClusters('blog', 'csv')).text()).toMatch(/}$/);
});

test('an abort gives its reason and closes the connection, in the middle of an export too', async () => {
  let closed;
  const { client } = await clientOf((response) => {
    closed = once(response, 'close');
    response.writeHead(200, { 'content-type': 'text/csv' }).write('a');
  });
  const [controller, reason] = [new AbortController(), new Error('Enough.')];
  const { signal } = controller;
  const reader = (await client.exportClusters('blog', 'csv', {}, { signal })).getReader();
  await reader.read();
  controller.abort(reason);
  await expect(reader.read()).rejects.toBe(reason);
  await closed;
  await expect(client.health({ signal })).rejects.toBe(reason);
});

test('a finished call leaves no listener on its signal, and keeps the path of the address', async () => {
  const { client } = await clientOf((response, { url }) => response.writeHead(200, JSON_TYPE).end(`{"url":"${url}"}`));
  const { signal } = new AbortController();
  expect(await client.health({ signal })).toEqual({ url: '/base/healthz' });
  expect(getEventListeners(signal, 'abort')).toEqual([]);
});

test.each([
  [
    "a proxy's page",
    (response) => response.writeHead(503, { 'retry-after': '7' }).end(),
    { status: 503, retryAfter: 7 },
  ],
  ['a web page', (response) => response.writeHead(200, { 'content-type': 'text/html' }).end('Hi'), { status: 200 }],
  ['broken JSON', (response) => response.writeHead(200, JSON_TYPE).end('{'), { status: 200 }],
  ['a redirect of a write', (response) => response.writeHead(301, { location: '/' }).end(), { status: 301 }],
  ['a broken connection', (response) => response.writeHead(200, JSON_TYPE).write('{', () => response.destroy()), {}],
])('%s counts as unreachable', async (_, handle, more) => {
  const { client } = await clientOf(handle);
  for (const call of [() => client.addPage('blog', { text: 'a' }), () => client.deletePage('blog', 1)])
    await expect(call()).rejects.toMatchObject({ code: 'unreachable', ...more });
});

test('a stopped service is unreachable, with no status', async () => {
  const { client, server } = await clientOf(() => {});
  await once(server.close(), 'close');
  await expect(client.health()).rejects.toMatchObject({ code: 'unreachable', status: undefined });
});

test('the failure at each address of a host is named', async () => {
  const { server } = await clientOf(() => {});
  const { port } = server.address();
  await once(server.close(), 'close');
  const addresses = ['127.0.0.1', '::1'].map((address) => ({ address, family: isIP(address) }));
  const lookup = (_host, _options, callback) => setImmediate(callback, null, addresses);
  const dispatcher = new Agent({ connect: { lookup, autoSelectFamily: true } });
  onTestFinished(() => dispatcher.close());
  const client = new Client({ url: `http://localhost:${port}`, fetch: (request) => fetch(request, { dispatcher }) });
  await expect(client.health()).rejects.toThrow(`: connect ECONNREFUSED 127.0.0.1:${port}; connect `);
});

test.each([{ url: 'http://me:secret@127.0.0.1' }, { url: 'http://127.0.0.1', apiKey: 'secret\n' }])(
  'the options %j are refused without being quoted',
  (options) => expect(() => new Client(options)).toThrow(/^(?!.*secret).* must /),
);
