import { Webhook } from 'standardwebhooks';
import { describe, expect, test, vi } from 'vitest';
import { WebhookEvent } from '../../src/contract/webhooks.js';
import { AddressRule } from '../../src/crawl/fetch/addresses.js';
import { Dispatcher } from '../../src/webhooks/dispatcher.js';
import { execute, valueOf } from '../support/database.js';
import { startReceiver } from '../support/receiver.js';
import { DEFAULT, startService } from '../support/service.js';
import { startListedSite } from '../support/site.js';
import { article, paragraphs, titleOf, webPage } from '../support/texts.js';

const HOOKS = `${DEFAULT}/webhooks`;
const until = (check) => vi.waitFor(check, { timeout: 100_000, interval: 20 });

async function setUp({ answer, events, ...options } = {}) {
  const service = await startService({ webhooks: { retryDelaysMs: [1, 1] }, ...options });
  const { url, received } = await startReceiver(answer);
  const hook = await service.call('POST', HOOKS, { url, events });
  const deliveries = (on = service) => on.list(`${HOOKS}/${hook.id}/deliveries`, 2);
  /** Waits until the queue is empty, and gives the deliveries, the newest first. */
  const sent = (on = service) =>
    until(async () => {
      on.dispatcher.wake();
      const all = await deliveries(on);
      expect(all.filter(({ status }) => status === 'pending')).toEqual([]);
      return all;
    });
  const pairs = async () => {
    await sent();
    return received.splice(0).map(({ event: { data } }) => `${data.page.id}:${data.duplicates.map(({ id }) => id)}`);
  };
  const ping = () => service.call('POST', `${HOOKS}/${hook.id}/test`);
  return { ...service, hook, received, deliveries, sent, pairs, ping };
}

describe('a new duplicate', () => {
  test("is sent as Standard Webhooks' own library verifies it", async () => {
    const { call, hook, received, sent } = await setUp();
    await call('POST', `${DEFAULT}/pages`, { id: 'a', url: 'https://a.example/a', text: article(1) });
    await call('POST', `${DEFAULT}/pages`, { id: 'b', title: 'Flüsse 🌊', text: article(1) });
    const [delivery] = await sent();
    const [{ body, headers, path }] = received;
    expect(WebhookEvent.parse(new Webhook(hook.secret).verify(body, headers))).toMatchObject({
      type: 'duplicate.found',
      data: {
        collection: 'default',
        page: { id: 'b', url: null, title: 'Flüsse 🌊' },
        duplicates: [{ id: 'a', url: 'https://a.example/a', similarity: 1 }],
      },
    });
    expect(() => new Webhook(hook.secret).verify(body.replace('"b"', '"c"'), headers)).toThrow();
    expect([received.length, path]).toEqual([1, '/hook?b=1&a=%7e']);
    expect(delivery).toMatchObject({ id: headers['webhook-id'], status: 'delivered', attempts: 1 });
    expect(JSON.stringify(await call('GET', HOOKS))).not.toContain(hook.secret);
  });

  test.each(['passages', 'segments'])('is sent once by the method %s', async (method) => {
    const { store, call, pairs } = await setUp();
    await call('PUT', DEFAULT, { settings: { method, minSegments: 2 } });
    const [url, text] = ['https://a.example/a', article(1, 2, 3, 4, 5)];
    await store([
      { url, text },
      { id: 'b', text },
      { id: 'c', text: article(9) },
    ]);
    expect(await pairs()).toEqual([`b:${url}`]);
    await call('POST', `${DEFAULT}/prepublish`, { text });
    await store([
      { id: 'b', text },
      { id: 'b', text: `${text}\nEdited.` },
      { id: 'a', url, text },
    ]);
    await store([{ id: 'a', text }], '/v1/collections/other');
    expect(await pairs()).toEqual([]);
    await store([{ id: 'c', text }]);
    expect(await pairs()).toEqual(['c:a,b']);
  });
});

test("a scan's end is sent with its duplicates, and not with those that its template explained", async () => {
  const { scan, call, sent, received, scanEnded } = await setUp();
  const product = (own) => ({
    body: webPage(`<h1>${titleOf(own)}</h1>${paragraphs(article(own, 't1', 't2', 't3', 't4').split('\n'))}`),
  });
  const products = Object.fromEntries([...'abcdefg'].map((own) => [`/${own}`, product(own)]));
  const { origin } = await startListedSite({ ...products, '/copy': product('a') });
  const urls = Object.keys(products).map((path) => origin + path);
  const { id } = await call('POST', `${DEFAULT}/scans`, { urls: [...urls, `${origin}/copy`], concurrency: 1 });
  await scanEnded(id);
  await sent();
  expect(received.map(({ event }) => WebhookEvent.parse(event))).toMatchObject([
    { type: 'duplicate.found', data: { page: { url: `${origin}/copy` }, duplicates: [{ url: `${origin}/a` }] } },
    { type: 'scan.finished', data: { collection: 'default', scan: await call('GET', `${DEFAULT}/scans/${id}`) } },
  ]);
  await scan({ url: `${origin}/missing.xml` });
  await sent();
  expect(received.slice(2)).toMatchObject([{ event: { data: { scan: { status: 'failed' } } } }]);
});

test('a replica sends nothing to a webhook while another waits for its answer, and goes on when that one stops', async () => {
  const first = await setUp({ answer: (number) => (number === 0 ? 'hang' : [204]) });
  await first.ping();
  await first.ping();
  await until(() => expect(first.received).toHaveLength(1));
  const second = new Dispatcher(first.catalog, new AddressRule(['127.0.0.1']));
  const take = vi.spyOn(first.catalog.store.coordinator, 'take');
  second.start((error) => expect.unreachable(error));
  await until(() => expect(take).toHaveBeenCalledTimes(2));
  expect(first.received).toHaveLength(1);
  await first.dispatcher.stop();
  expect((await first.sent()).map(({ status }) => status)).toEqual(['delivered', 'delivered']);
  await second.stop();
});

test('a webhook gets only the events that it asked for', async () => {
  const { store, call, deliveries } = await setUp({ events: ['scan.finished'], background: false });
  await store([{ text: article(1) }, { text: article(1) }]);
  const { id } = await call('POST', `${DEFAULT}/scans`, { url: 'https://a.example/' });
  await call('DELETE', `${DEFAULT}/scans/${id}`);
  expect(await deliveries()).toMatchObject([{ type: 'scan.finished', status: 'pending' }]);
});

describe('a delivery', () => {
  test('is tried again with the same id and body, and follows no redirect', async () => {
    const { ping, sent, received } = await setUp({ answer: (i) => [[500], [307, { location: '/else' }], [200]][i] });
    await ping();
    expect(await sent()).toMatchObject([{ status: 'delivered', attempts: 3, nextAttemptAt: null }]);
    expect(new Set(received.map(({ path, headers, body }) => path + headers['webhook-id'] + body)).size).toBe(1);
  });

  test('fails after its last attempt, with the cause', async () => {
    const { ping, sent } = await setUp({ answer: () => 'hang', webhooks: { retryDelaysMs: [1], timeoutMs: 50 } });
    await ping();
    expect(await sent()).toMatchObject([
      { status: 'failed', attempts: 2, detail: expect.stringMatching(/^timed out/) },
    ]);
  });

  test('waits as Retry-After asks', async () => {
    const { ping, deliveries } = await setUp({ answer: () => [429, { 'retry-after': '3600' }] });
    await ping();
    await until(async () => expect((await deliveries())[0].detail).toContain('429'));
    const [{ createdAt, nextAttemptAt }] = await deliveries();
    expect(Date.parse(nextAttemptAt) - Date.parse(createdAt)).toBeGreaterThanOrEqual(3_600_000);
  });

  test('that gets a 410 stops the webhook, until it is tested', async () => {
    const { ping, sent, store, call, received } = await setUp({ answer: (i) => [i === 0 ? 410 : 200] });
    await ping();
    await sent();
    await store([{ text: article(1) }, { text: article(1) }]);
    expect(await sent()).toMatchObject([{ status: 'failed', attempts: 1 }]);
    expect((await call('GET', HOOKS)).items).toMatchObject([{ active: false }]);
    await ping();
    await sent();
    expect([received.length, (await call('GET', HOOKS)).items[0].active]).toEqual([2, true]);
  });

  test.each(['127.0.0.1', 'localhost'])('does not reach %s unless that is allowed', async (host) => {
    const { url, received } = await startReceiver();
    const { call } = await startService({ allowHosts: [], webhooks: { retryDelaysMs: [] } });
    const { id } = await call('POST', HOOKS, { url: url.replace('127.0.0.1', host) });
    await call('POST', `${HOOKS}/${id}/test`);
    await until(async () =>
      expect((await call('GET', `${HOOKS}/${id}/deliveries`)).items).toMatchObject([
        { status: 'failed', detail: expect.stringContaining('--allow-host') },
      ]),
    );
    expect(received).toEqual([]);
  });

  test('outlasts a stop in the middle of it', async () => {
    const { ping, received, stop, file, sent } = await setUp({ answer: (i) => (i === 0 ? 'hang' : [200]) });
    await ping();
    await until(() => expect(received).toHaveLength(1));
    await stop();
    expect(await sent(await startService({ file }))).toMatchObject([{ status: 'delivered', attempts: 2 }]);
  });

  test('is sent by just one of two services, and past a receiver that hangs', async () => {
    const { ping, sent, received, file, call } = await setUp({ webhooks: { timeoutMs: 600_000 } });
    const stuck = await call('POST', HOOKS, { url: (await startReceiver(() => 'hang')).url });
    await call('POST', `${HOOKS}/${stuck.id}/test`);
    const second = await startService({ file });
    for (let i = 0; i < 10; i++) await ping();
    await Promise.all([sent(), sent(second)]);
    expect(received).toHaveLength(10);
    expect(new Set(received.map(({ headers }) => headers['webhook-id'])).size).toBe(10);
  });

  test('is forgotten after a week', async () => {
    const { ping, sent, file } = await setUp();
    await ping();
    await sent();
    await execute(file, `UPDATE deliveries SET created_at = created_at - ${8 * 86_400_000}`);
    const { id } = await ping();
    await until(async () => expect(await sent()).toMatchObject([{ id }]));
  });
});

test('deleting a webhook or its collection leaves no row, and another collection cannot name it', async () => {
  const { ping, call, send, hook, file } = await setUp({ background: false });
  await ping();
  const other = await call('POST', '/v1/collections/other/webhooks', { url: 'https://a.example/' });
  await call('POST', `/v1/collections/other/webhooks/${other.id}/test`);
  expect((await send('DELETE', `${HOOKS}/${other.id}`)).body.code).toBe('webhook_not_found');
  const count = () => valueOf(file, 'SELECT (SELECT count(*) FROM webhooks) + (SELECT count(*) FROM deliveries)');
  expect(await count()).toBe(4);
  await call('DELETE', `${HOOKS}/${hook.id}`);
  await call('DELETE', '/v1/collections/other');
  expect(await count()).toBe(0);
});

test.each([
  [{ url: 'ftp://a.example/' }, /^url: .*http/],
  [{ url: 'https://me:secret@a.example/' }, /^url: must not hold a user name or password$/],
  [{ url: 'https://a.example/', events: ['page.added'] }, /^events/],
])('%j is refused', async (request, cause) => {
  const { send } = await startService();
  expect((await send('POST', HOOKS, request)).body.detail).toMatch(cause);
});

describe('webhooks that hang', () => {
  async function hanging(service, collections) {
    const receiver = await startReceiver(() => 'hang');
    for (let i = 0; i < 20 * collections; i += 1) {
      const hooks = `/v1/collections/slow${i % collections}/webhooks`;
      const { id } = await service.call('POST', hooks, { url: receiver.url });
      await service.call('POST', `${hooks}/${id}/test`);
    }
    return receiver;
  }

  test('hold up no healthy one, though they never end', async () => {
    const service = await startService({ webhooks: { timeoutMs: 3600_000 } });
    await hanging(service, 2);
    const { url, received } = await startReceiver();
    const { id } = await service.call('POST', HOOKS, { url });
    await service.call('POST', `${HOOKS}/${id}/test`);
    await expect.poll(() => received.length, { timeout: 30_000 }).toBe(1);
  });

  test('take turns with it, if they are more than there are places', async () => {
    const service = await startService({
      background: false,
      webhooks: { timeoutMs: 500, retryDelaysMs: Array(1000).fill(0) },
    });
    await hanging(service, 7);
    const { url, received } = await startReceiver();
    const { id } = await service.call('POST', HOOKS, { url });
    await service.call('POST', `${HOOKS}/${id}/test`);
    service.dispatcher.start(() => {});
    await expect.poll(() => received.length, { timeout: 30_000 }).toBeGreaterThan(0);
  });
});
