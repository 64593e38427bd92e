import { getEventListeners, once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { AddressRule } from '../../../src/crawl/fetch/addresses.js';
import { failureOf } from '../../../src/crawl/fetch/failures.js';
import { Network } from '../../../src/crawl/fetch/network.js';

async function textOf({ body }) {
  const parts = [];
  for await (const part of body) parts.push(part);
  return Buffer.concat(parts).toString();
}

const coded = (code) => Object.assign(new Error('secret'), { code });

/** A server on loopback, and a network in which every name leads to it. */
async function setUp(handler, { allowed = ['127.0.0.1'], answer = ['127.0.0.1'] } = {}) {
  const seen = { connections: 0, lookups: 0 };
  const server = createServer(handler).on('connection', () => (seen.connections += 1));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const lookup = (_host, _options, callback) => {
    seen.lookups += 1;
    if (answer instanceof Error) return callback(answer);
    callback(
      null,
      answer.map((address) => ({ address, family: 4 })),
    );
  };
  const network = new Network(new AddressRule(allowed), { lookup });
  onTestFinished(async () => {
    await network.close();
    server.close().closeAllConnections();
  });
  const { port } = server.address();
  const usual = { url: `http://site.test:${port}/`, headers: {}, silenceMs: 20_000, totalMs: 20_000 };
  const get = (ask = {}, read = textOf) =>
    network.get({ ...usual, signal: new AbortController().signal, ...ask }, read);
  return { get, port, seen, server, network };
}

const failure = (kind, message) => ({ kind, message: expect.stringMatching(message) });

test('a Location that is not UTF-8 keeps its bytes', async () => {
  const { get } = await setUp((_, response) => response.writeHead(301, { location: '/caf\xe9?q=\xd0\xd2' }).end());
  expect(await get({}, async (reply) => reply.header('location'))).toEqual(['/caf%E9?q=%D0%D2']);
});

test('it sends the headers and no credentials, and follows no redirect', async () => {
  let request;
  const { get, port } = await setUp((incoming, response) => {
    request = incoming;
    const location = Buffer.from('/größe').toString('latin1');
    const link = ['a'.repeat(64 * 1024), 'caf\xe9'];
    response.writeHead(301, { location, link, 'content-encoding': 'gzip' }).end();
  });
  const ask = { url: `http://me:pw@site.test:${port}//a?b#c`, headers: { 'user-agent': 'bot' } };
  const reply = await get(ask, async (reply) => ({ ...reply, text: await textOf(reply) }));
  expect(request.url).toBe('//a?b');
  expect(request.headers).toEqual({
    host: `site.test:${port}`,
    connection: 'keep-alive',
    'accept-encoding': 'gzip, deflate, br',
    'user-agent': 'bot',
  });
  expect(reply).toMatchObject({ status: 301, text: '' });
  expect(['location', 'constructor'].map(reply.header)).toEqual([['/größe'], []]);
  expect(reply.header('link')[1]).toBe('café');
});

test('a refused address gets no connection, by name or as a number', async () => {
  const { get, port, seen } = await setUp((_, response) => response.end(), { allowed: [] });
  for (const host of ['site.test', '127.0.0.1', '0x7f.1', '[::ffff:127.0.0.1]'])
    await expect(get({ url: `http://${host}:${port}/` })).rejects.toMatchObject(failure('blocked', /loopback/));
  await expect(get({ url: `ftp://site.test:${port}/` })).rejects.toMatchObject(failure('blocked', /only http/));
  expect(seen).toEqual({ connections: 0, lookups: 1 });
});

test('of one answer, only the allowed addresses are tried', async () => {
  const { get, seen } = await setUp((request, response) => response.end(request.socket.localAddress), {
    answer: ['127.0.0.2', '127.0.0.1'],
  });
  expect(await get()).toBe('127.0.0.1');
  expect(seen).toEqual({ connections: 1, lookups: 1 });
});

test('the address is checked again once connected', async () => {
  const { port } = await setUp(() => expect.unreachable());
  const verdicts = [undefined, 'changed its mind'];
  const network = new Network({ refusal: () => verdicts.shift() });
  const ask = { url: `http://127.0.0.1:${port}/`, headers: {}, silenceMs: 20_000, totalMs: 20_000 };
  await expect(network.get({ ...ask, signal: new AbortController().signal }, textOf)).rejects.toMatchObject(
    failure('blocked', /changed its mind/),
  );
  await network.close();
});

test('small unread bodies leave the connection open, and an endless one closes it', async () => {
  let closed;
  const { get, seen } = await setUp((request, response) => {
    if (request.headers.endless === undefined) return response.end('x'.repeat(20_000));
    closed = once(response, 'close');
    response.on('drain', () => response.write(Buffer.alloc(100_000))).write(Buffer.alloc(100_000));
  });
  for (let i = 0; i < 10; i++) await get({}, async () => {});
  expect(seen.connections).toBeLessThanOrEqual(2);
  await get({ headers: { endless: '1' } }, async () => {});
  await closed;
});

test('a 304 has no body, whatever its headers say', async () => {
  const { get } = await setUp((_, response) =>
    response.writeHead(304, { 'content-encoding': 'br', 'content-length': 50 }).end(),
  );
  expect(await get()).toBe('');
});

test.each([
  ['no answer', () => {}, { silenceMs: 50 }, 'passing', /no answer in 50 ms/],
  ['a stalled body', (_, response) => response.write('a'), { silenceMs: 700 }, 'passing', /stalled for 700 ms/],
  [
    'a dripping body',
    (_, response) => {
      const timer = setInterval(() => response.write('a'), 10);
      response.on('close', () => clearInterval(timer));
    },
    { totalMs: 700 },
    'passing',
    /not complete after 700 ms/,
  ],
  ['a reset', (request) => request.socket.resetAndDestroy(), {}, 'passing', /closed before an answer/],
  ['a cut body', (request, response) => response.write('a', () => request.socket.end()), {}, 'passing', /broke off/],
  ['another protocol', (request) => request.socket.end('220 hello\r\n'), {}, 'lasting', /not valid HTTP/],
  ['a huge head', (_, response) => response.setHeader('a', 'a'.repeat(200_000)).end(), {}, 'lasting', /too large/],
  ['a bad header', () => {}, { headers: { a: 'secret\n' } }, 'lasting', /^a header of the request cannot be sent/],
])('%s is a failure', async (_, handler, ask, kind, message) => {
  const { get } = await setUp(handler);
  await expect(get(ask)).rejects.toMatchObject(failure(kind, message));
});

test.each([
  [65_536, 65_536, undefined],
  [30_000, 90_000, 'passing'],
])('a busy reader gets the %d of %d bytes that came before the server hung up', async (sent, stated, kind) => {
  const { get } = await setUp(({ socket }) =>
    socket.end(`HTTP/1.1 200 OK\r\ncontent-length: ${stated}\r\n\r\n${'x'.repeat(sent)}`),
  );
  let bytes = 0;
  const error = await get({}, async ({ body }) => {
    await sleep(200);
    for await (const part of body) bytes += part.length;
  }).catch((thrown) => thrown);
  expect([bytes, error?.kind]).toEqual([sent, kind]);
});

test('failures to connect are named', async () => {
  const { get, port, server } = await setUp(() => {});
  await expect(get({ url: `https://site.test:${port}/` })).rejects.toMatchObject(failure('lasting', /try http/));
  await once(server.close(), 'close');
  await expect(get()).rejects.toMatchObject(failure('passing', /refused/));
  const unknown = await setUp(() => {}, { answer: coded('ENOTFOUND') });
  await expect(unknown.get()).rejects.toMatchObject(failure('lasting', /no such host/));
  expect(failureOf(coded('EAI_AGAIN')).kind).toBe('passing');
  expect(failureOf(coded('DEPTH_ZERO_SELF_SIGNED_CERT'))).toMatchObject(
    failure('lasting', /is self-signed.*NODE_EXTRA_CA_CERTS/),
  );
});

test("the reader's own time is not counted", async () => {
  let finish;
  const packed = gzipSync(Array.from({ length: 50_000 }, (_, i) => i).join());
  const { get } = await setUp((_, response) => {
    response.setHeader('content-encoding', 'gzip').write(packed.subarray(0, 20_000));
    finish = () => response.end(packed.subarray(20_000));
  });
  const text = await get({ silenceMs: 2000, totalMs: 2000 }, async (reply) => {
    const { value } = await reply.body[Symbol.asyncIterator]().next();
    await sleep(2200);
    finish();
    return value + (await textOf(reply));
  });
  expect(text).toMatch(/^0,1,2,.*,49999$/);
});

test("the reader's errors and an abort's reason pass unchanged, and no listener stays", async () => {
  const { get } = await setUp((request, response) => request.headers.silent ?? response.write('a'));
  const error = new Error('mine');
  await expect(get({}, () => Promise.reject(error))).rejects.toBe(error);
  const controller = new AbortController();
  const { signal } = controller;
  const asks = Array.from({ length: 20 }, (_, i) => get({ signal, headers: i % 2 ? { silent: '1' } : {} }));
  await sleep(100);
  expect(getEventListeners(signal, 'abort')).toHaveLength(1);
  controller.abort(error);
  for (const { reason } of await Promise.allSettled(asks)) expect(reason).toBe(error);
  expect(getEventListeners(signal, 'abort')).toEqual([]);
});

test('closing ends the requests under way', async () => {
  const { get, network, server } = await setUp(() => {});
  const ended = expect(get()).rejects.toMatchObject(failure('passing', /shutting down/));
  await once(server, 'request');
  await network.close();
  await ended;
});
