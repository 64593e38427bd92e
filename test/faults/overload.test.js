import { once } from 'node:events';
import { request } from 'node:http';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Admission } from '../../src/http/admission.js';
import { DEFAULT, startService } from '../support/service.js';
import { barrier } from '../support/site.js';
import { article } from '../support/texts.js';

const MIB = 1024 * 1024;
const PAGE = { id: 'a', text: article(1), lang: 'en' };
const PATIENCE = { timeout: 60_000 };

async function serviceWith(limits, stalledMs = Infinity) {
  const admission = new Admission(limits, stalledMs);
  const service = await startService({ admission });
  await service.store([PAGE]);
  const used = (name) => admission.load.find(({ room }) => room === name).used;
  return {
    ...service,
    check: () => service.send('POST', `${DEFAULT}/check`, { text: PAGE.text }),
    holding: (room, amount) => vi.waitFor(() => expect(used(room)).toBe(amount), PATIENCE),
    emptied: () => vi.waitFor(() => expect(admission.load.filter((room) => room.used !== 0)).toEqual([]), PATIENCE),
  };
}

/** A request that sends `start`, and then nothing until the test goes on with it. */
function unfinished(url, type, start) {
  const sent = request(url, { method: 'POST', headers: { 'content-type': type } }).on('error', () => {});
  onTestFinished(() => sent.destroy());
  sent.write(start);
  const status = new Promise((resolve) => sent.on('response', (response) => resolve(response.resume().statusCode)));
  return Object.assign(sent, { status });
}

function expectOverloaded({ status, headers, body }) {
  expect([status, body.code]).toEqual([503, 'overloaded']);
  expect(Number(headers.get('retry-after'))).toBeGreaterThan(0);
}

test('writes beyond the bound are refused and not stored, while checks go on', async () => {
  const { catalog, send, call, check, holding, emptied } = await serviceWith({ writes: 3 });
  const { open, behind } = barrier();
  const longWrite = catalog.store.write(behind());
  const add = (id) => send('POST', `${DEFAULT}/pages`, { id, text: article(id) });
  const queued = ['x', 'y', 'z'].map(add);
  await holding('writes', 3);
  for (const answer of await Promise.all(['u', 'v'].map(add))) expectOverloaded(answer);
  expect((await check()).body.verdict).toBe('duplicate');
  open();
  await longWrite;
  expect((await Promise.all(queued)).map(({ status }) => status)).toEqual([201, 201, 201]);
  expect((await call('GET', DEFAULT)).pages).toBe(4);
  await emptied();
});

test('with no room for reads, the health check and the metrics still answer', async () => {
  const { send, call, url } = await startService({ admission: new Admission({ reads: 0 }) });
  expectOverloaded(await send('POST', `${DEFAULT}/check`, PAGE));
  expect((await call('GET', '/healthz')).status).toBe('ok');
  expect(await call('GET', '/metrics')).toContain('pageprint_problems_total{code="overloaded"} 1');
  expect((await fetch(`${url}/c/default/pages`)).status).toBe(503);
});

test('large bodies are bounded by their bytes, and leave room for small ones', async () => {
  const { url, send, check, holding, emptied } = await serviceWith({ largeBodyBytes: 3 * MIB });
  const large = `<!--${' '.repeat(2 * MIB - 4)}`;
  const first = unfinished(`${url}${DEFAULT}/check`, 'text/html', large);
  await holding('largeBodyBytes', 2 * MIB);
  expectOverloaded(await send('POST', `${DEFAULT}/check`, large, { 'content-type': 'text/html' }));
  expect((await check()).status).toBe(200);
  expect(await first.end().status).toBe(200);
  await emptied();
});

test('slow senders take no place from others, and those that vanish leave nothing behind', async () => {
  const { url, call, check, store, logged, holding, emptied } = await serviceWith({ reads: 1, writes: 1 });
  const lines = Array.from({ length: 20 }, (_, id) => `${JSON.stringify({ id, text: 'Whole.' })}\n`).join('');
  const slow = [
    ...Array.from({ length: 50 }, () => unfinished(`${url}${DEFAULT}/pages`, 'text/plain', 'Half')),
    unfinished(`${url}${DEFAULT}/pages/batch`, 'application/x-ndjson', `${lines}{"text":"Ha`),
    unfinished(
      `${url}/v1/collections/new/import`,
      'application/x-ndjson',
      (await call('GET', `${DEFAULT}/export`)).slice(0, -9),
    ),
  ];
  await Promise.all([holding('smallBodyBytes', 50 * 'Half'.length), holding('streams', 2)]);
  expect((await check()).status).toBe(200);
  expect((await store([{ id: 'b', text: article(2) }])).created).toBe(1);
  for (const sent of slow) sent.destroy();
  await emptied();
  expect((await call('GET', `${DEFAULT}/pages?search=Half`)).items).toEqual([]);
  expect(await call('GET', '/metrics')).toContain('pageprint_collections 1');
  expect(logged.filter((line) => JSON.parse(line).level >= 50)).toEqual([]);
});

test.each([
  ['is refused while another holds the place', Infinity, [503, 200]],
  ['takes the place of one that has stalled', 0, [200, 503]],
])('a batch %s', async (_, stalledMs, statuses) => {
  const { url, send, holding, emptied } = await serviceWith({ streams: 1 }, stalledMs);
  const first = unfinished(`${url}${DEFAULT}/pages/batch`, 'application/x-ndjson', '{"text":');
  await holding('streams', 1);
  const second = await send('POST', `${DEFAULT}/pages/batch`, '{"text":"B"}', {
    'content-type': 'application/x-ndjson',
  });
  expect([second.status, await first.end('"A"}').status]).toEqual(statuses);
  await emptied();
});

test('a batch takes the place of one that trickles, though that is never silent for long', async () => {
  const { url, send, holding } = await serviceWith({ streams: 1 }, 1500);
  const first = unfinished(`${url}${DEFAULT}/pages/batch`, 'application/x-ndjson', '{"text":"');
  await holding('streams', 1);
  const trickle = setInterval(() => first.write('a'), 20);
  onTestFinished(() => clearInterval(trickle));
  const batch = () =>
    send('POST', `${DEFAULT}/pages/batch`, '{"text":"B"}', { 'content-type': 'application/x-ndjson' });
  await expect.poll(async () => (await batch()).status, PATIENCE).toBe(200);
  expect(await first.status).toBe(503);
});

test('receivers that stop reading their exports hold up no check and no write', async () => {
  const { url, send, store, check, holding, emptied } = await serviceWith({ exports: 5 });
  // More than the sockets can buffer, and next to nothing to analyse.
  await store(Array.from({ length: 12 }, (_, id) => ({ id, html: `<p class="${'x'.repeat(MIB)}">Large` })));
  const stalled = Array.from({ length: 5 }, () =>
    request(`${url}${DEFAULT}/export`)
      .on('error', () => {})
      .end(),
  );
  await Promise.all(stalled.map((sent) => once(sent, 'response')));
  await holding('exports', 5);
  expectOverloaded(await send('GET', `${DEFAULT}/export`));
  expect((await check()).body.verdict).toBe('duplicate');
  expect((await store([{ id: 'b', text: article(2) }])).created).toBe(1);
  for (const sent of stalled) sent.destroy();
  await emptied();
  expect((await fetch(`${url}${DEFAULT}/export`, { method: 'HEAD' })).status).toBe(200);
  await emptied();
});
