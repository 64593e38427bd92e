import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { LARGEST_PAGE_BYTES } from '../../src/contract/limits.js';
import { DEFAULT, startService } from '../support/service.js';

const NEW = '/v1/collections/new';
const text = 'Some words';
const html = { 'content-type': 'text/html' };

test.each([
  [400, 'malformed_json', /not valid JSON/, 'POST', `${NEW}/pages`, '{"text":'],
  [400, 'malformed_json', /UTF-8/, 'POST', `${NEW}/pages`, Buffer.from('{"text":"caf\xe9"}', 'latin1')],
  [422, 'invalid_request', /`html` or `text`/, 'POST', `${NEW}/pages`, { title: 'a' }],
  [422, 'invalid_request', /not both/, 'POST', `${NEW}/pages`, { text, html: text }],
  [422, 'invalid_request', /^text: /, 'POST', `${NEW}/pages`, { text: 5 }],
  [422, 'invalid_request', /^url: .*http/, 'POST', `${NEW}/pages`, { text, url: 'javascript:alert(1)' }],
  [422, 'invalid_request', /^id: /, 'POST', `${NEW}/pages`, { text, id: '..' }],
  [422, 'invalid_request', /^id: /, 'POST', `${NEW}/pages`, { text, id: 'a\ud800' }],
  [422, 'invalid_request', /^lang: /, 'POST', `${NEW}/pages`, { text, lang: 'English' }],
  [422, 'invalid_request', /^publishedAt: /, 'POST', `${NEW}/pages`, { text, publishedAt: '01/02/2026' }],
  [422, 'invalid_request', /^publishedAt: /, 'POST', `${NEW}/pages`, { text, publishedAt: '2026-02-30' }],
  [422, 'invalid_request', /^views: /, 'POST', `${NEW}/pages`, { text, views: -1 }],
  [422, 'invalid_request', /^views: /, 'POST', `${NEW}/pages`, { text, views: `${'1'.repeat(2_000_000)}x` }],
  [422, 'invalid_request', /^url: .*2048/, 'POST', `${NEW}/pages`, { text, url: `https://${'水'.repeat(2_000_000)}` }],
  [422, 'invalid_request', /^b\.url: /, 'POST', '/v1/compare', { a: { text }, b: { text, url: 'x' } }],
  [422, 'invalid_request', /^threshold: /, 'POST', `${NEW}/pages?threshold=`, { text }],
  [422, 'invalid_request', /^threshold: /, 'GET', `${DEFAULT}/clusters?threshold=0.1`],
  [422, 'invalid_request', /treshold/, 'POST', `${NEW}/pages?treshold=0.5`, { text }],
  [422, 'invalid_request', /^also: .*once/, 'POST', `${DEFAULT}/prepublish?also=default&also=new`, { text }],
  [422, 'invalid_request', /^id: .*once/, 'POST', `${NEW}/pages?id=a&id=b`, text, html],
  [422, 'invalid_request', /^method: /, 'GET', `${DEFAULT}/clusters?method=best`],
  [422, 'invalid_request', /^limit: /, 'GET', `${DEFAULT}/pages?limit=1001`],
  [422, 'invalid_request', /^limit: [^;]*<=1000$/, 'GET', `${DEFAULT}/pages?limit=1e30`],
  [
    422,
    'invalid_request',
    /^previousUrls: .*received string$/,
    'POST',
    `${NEW}/pages`,
    { text, previousUrls: 'a'.repeat(101) },
  ],
  [422, 'invalid_request', /^cursor: /, 'GET', `${DEFAULT}/pages?cursor=nonsense`],
  [422, 'invalid_request', /^collection: /, 'POST', '/v1/collections/New/pages', { text }],
  [422, 'invalid_request', /^settings\.keywordCount: /, 'PUT', NEW, { settings: { keywordCount: 0 } }],
  [422, 'invalid_request', /keywords/, 'PUT', NEW, { settings: { keywords: 5 } }],
  [422, 'not_text', /binary/, 'POST', `${NEW}/pages`, '%PDF-1.7', html],
  [
    415,
    'unsupported_media_type',
    /text\/html/,
    'POST',
    `${NEW}/pages`,
    'a=b',
    { 'content-type': 'application/x-www-form-urlencoded' },
  ],
  [415, 'unsupported_media_type', /x-ndjson/, 'POST', `${NEW}/pages/batch`, { text }],
  [415, 'unsupported_media_type', /gzip/, 'POST', `${NEW}/pages`, text, { ...html, 'content-encoding': 'gzip' }],
  [404, 'collection_not_found', /"new"/, 'POST', `${NEW}/check`, { text }],
  [404, 'collection_not_found', /"new"/, 'GET', `${NEW}/clusters?format=csv`],
  [404, 'collection_not_found', /"new"/, 'DELETE', NEW],
  [404, 'page_not_found', /%E0/, 'GET', `${DEFAULT}/pages/%E0`],
  [404, 'cluster_not_found', /"x"/, 'GET', `${DEFAULT}/clusters/x`],
  [404, 'route_not_found', /percent-encoded/, 'GET', `${DEFAULT}/pages/https://a.example/`],
  [405, 'method_not_allowed', /takes POST/, 'GET', '/v1/analyze'],
])('%i %s %s', async (status, code, detail, ...request) => {
  const { send, call } = await startService();
  const before = await call('GET', '/v1/collections');
  const answer = await send(...request);
  expect([answer.status, answer.headers.get('content-type')]).toEqual([status, 'application/problem+json']);
  expect(answer.body).toMatchObject({ status, code, detail: expect.stringMatching(detail) });
  expect(await call('GET', '/v1/collections')).toEqual(before);
});

test('a body over 32 MiB is refused, whether or not its length is stated', async () => {
  const { send } = await startService();
  const body = Buffer.alloc(LARGEST_PAGE_BYTES + 1, 'a');
  for (const sent of [body, new Blob([body]).stream()]) {
    expect(await send('POST', '/v1/analyze', sent, html)).toMatchObject({ status: 413, body: { code: 'too_large' } });
  }
});

test('a client that vanishes in mid-body stores nothing and is no failure of ours', async () => {
  const { url, call, logged } = await startService();
  const socket = connect(new URL(url).port, '127.0.0.1');
  socket
    .end(
      `POST ${DEFAULT}/pages HTTP/1.1\r\nHost: localhost\r\nContent-Type: text/plain\r\nContent-Length: 100\r\n\r\nhalf`,
    )
    .resume();
  await vi.waitFor(() => expect(logged.join()).toContain('malformed_request'), { timeout: 30_000 });
  expect((await call('GET', DEFAULT)).pages).toBe(0);
});

test('nor does one that is gone before its body is first read', async () => {
  const { url, call, logged, catalog } = await startService();
  const read = catalog.store.read.bind(catalog.store);
  const socket = connect(new URL(url).port, '127.0.0.1').resume();
  const closed = once(socket, 'close').then(() => sleep(100));
  // The look-up of keys comes first, and on a database server it takes a while.
  vi.spyOn(catalog.store, 'read').mockImplementation((work) => closed.then(() => read(work)));
  socket.end(
    `POST ${DEFAULT}/pages HTTP/1.1\r\nHost: localhost\r\nContent-Type: text/plain\r\nContent-Length: 100\r\n\r\nhalf`,
  );
  await vi.waitFor(() => expect(logged.join()).toContain('malformed_request'), { timeout: 30_000 });
  expect((await call('GET', DEFAULT)).pages).toBe(0);
});

test('no Page gives a 5xx', async () => {
  const { send } = await startService();
  const odd = fc.constantFrom(
    '',
    'constructor',
    '__proto__',
    '\0',
    '\ud800',
    'und',
    'zz-ZZ',
    'https://a.example/%',
    '9999-12-31T23:59:59-23:59',
    1e308,
  );
  const value = fc.oneof(odd, fc.string({ unit: 'binary' }), fc.jsonValue({ maxDepth: 1 }));
  const extra = fc.dictionary(
    fc.constantFrom('html', 'text', 'id', 'url', 'title', 'description', 'lang', 'publishedAt', 'views'),
    value,
    { maxKeys: 2 },
  );
  await fc.assert(
    fc.asyncProperty(
      extra,
      async (fields) => (await send('POST', `${DEFAULT}/pages`, { text, ...fields })).status < 500,
    ),
  );
});

test.each([
  ['PATCH', DEFAULT, 'GET, HEAD, PUT, DELETE'],
  ['POST', '/healthz', 'GET, HEAD'],
  ['PUT', `${DEFAULT}/pages/batch`, 'GET, HEAD, POST, DELETE'],
  ['OPTIONS', `${DEFAULT}/migration/x`, 'PUT, DELETE'],
  ['POST', '/openapi.json', 'GET, HEAD'],
  ['DELETE', '/docs', 'GET, HEAD'],
  ['PUT', '/c/default/settings', 'GET, HEAD, POST'],
])('%s %s names the methods that work', async (method, path, allowed) => {
  const { status, headers } = await (await startService()).send(method, path);
  expect([status, headers.get('allow')]).toEqual([405, allowed]);
});

test("a problem's title is the phrase that RFC 9110 gives its status", async () => {
  const { send } = await startService();
  expect((await send('POST', `${DEFAULT}/check`, {})).body).toMatchObject({
    status: 422,
    title: 'Unprocessable Content',
  });
});

test('a content coding is read whatever its case, and a file in one that is not read is refused as such', async () => {
  const { send } = await startService();
  const statusOf = async (path, body, coding) =>
    (await send('POST', DEFAULT + path, body, { 'content-encoding': coding })).status;
  expect(await statusOf('/check', { text: 'High water' }, 'Identity')).toBe(200);
  for (const path of ['/traffic', '/import']) expect(await statusOf(path, 'packed', 'br')).toBe(415);
});
