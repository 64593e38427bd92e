import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createKey, revokeKey } from '../../src/auth/keys.js';
import { RateLimiter } from '../../src/store/rate-limit.js';
import { contentOf } from '../support/database.js';
import { DEFAULT, startService } from '../support/service.js';
import { article, words } from '../support/texts.js';

const bearing = (key) => (key === undefined ? {} : { authorization: `Bearer ${key}` });
const OWNER = bearing('owner-secret');
const [BLOG, SHOP] = ['/v1/collections/blog', '/v1/collections/shop'];

async function setUp() {
  const service = await startService({ keys: ['owner-secret'], background: false });
  const makeKey = (access, rest) => service.call('POST', '/v1/keys', { name: 'test', access, ...rest }, OWNER);
  return { ...service, makeKey };
}

describe('every route with every kind of key', () => {
  const page = { id: 'x', text: article(1) };
  /** For each operation: what it needs, its status for a caller who has that, and its body. */
  const ROUTES = {
    getCaller: ['any', 200],
    listCollections: ['any', 200],
    analyze: ['any', 200, page],
    compare: ['any', 200, { a: page, b: page }],
    testRobots: ['any', 200, { robots: '', userAgent: 'bot', url: 'https://a.example/' }],
    getMetrics: ['everywhere', 200],
    getCollection: ['check', 200],
    check: ['check', 200, page],
    prepublish: ['check', 200, page],
    publish: ['write', 200, page],
    putCollection: ['write', 200, {}],
    addPage: ['write', 200, page],
    addBatch: ['write', 200, JSON.stringify(page)],
    listPages: ['write', 200],
    getPage: ['write', 200],
    getMatches: ['write', 200],
    getBlocks: ['write', 200],
    getLinks: ['write', 200],
    sideBySide: ['write', 200, { a: page, b: 'x' }],
    getOverview: ['write', 200],
    deletePage: ['write', 204],
    listClusters: ['write', 200],
    getCluster: ['write', 404],
    changeCluster: ['admin', 404, { accepted: true }],
    putWatch: ['admin', 200, { url: 'https://a.example/' }],
    getWatch: ['admin', 200],
    listWatchChanges: ['write', 404],
    fetchNow: ['admin', 404, { url: 'https://a.example/none' }],
    deleteWatch: ['admin', 204],
    importTraffic: ['write', 200, 'https://example.com/a,1,10'],
    getTraffic: ['write', 200],
    clearTraffic: ['admin', 204],
    listFindings: ['write', 200],
    exportRedirects: ['write', 422],
    listMigration: ['write', 422],
    chooseSuccessor: ['admin', 422, { to: null }],
    withdrawSuccessor: ['admin', 422],
    listUrls: ['write', 200],
    listRepeatedBlocks: ['write', 200],
    ruleOnBlock: ['admin', 404, { template: true }],
    withdrawRuling: ['admin', 404],
    exportCollection: ['admin', 200],
    importCollection: ['admin', 422, '{}'],
    deleteCollection: ['admin', 204],
    // Nothing runs the scan, as the service has no background here.
    startScan: ['admin', 202, { url: 'https://a.example/' }],
    listScans: ['admin', 200],
    getScan: ['admin', 404],
    cancelScan: ['admin', 404],
    getScanSummary: ['write', 200],
    getScanChanges: ['write', 404],
    listScanUrls: ['admin', 404],
    createWebhook: ['admin', 201, { url: 'https://a.example/' }],
    listWebhooks: ['admin', 200],
    deleteWebhook: ['admin', 404],
    testWebhook: ['admin', 404],
    listDeliveries: ['admin', 404],
    createKey: ['service', 201, { name: 'another', access: { blog: 'check' } }],
    listKeys: ['service', 200],
    revokeKey: ['service', 404],
  };

  const given = (key) => async () => key;
  const made = (access) => async (service) => (await service.makeKey(access)).key;
  async function revoked({ makeKey, call }) {
    const { id, key } = await makeKey({ '*': 'admin' });
    await call('DELETE', `/v1/keys/${id}`, undefined, OWNER);
    return key;
  }

  test.each([
    ['no key', given(undefined), ''],
    ['a wrong key', given('pp_0_wrong'), ''],
    ['a revoked key', revoked, ''],
    ['check in another collection', made({ shop: 'check' }), 'any'],
    ['write in another collection', made({ shop: 'write' }), 'any'],
    ['admin in another collection', made({ shop: 'admin' }), 'any'],
    ['check', made({ blog: 'check' }), 'any check'],
    ['write', made({ blog: 'write' }), 'any check write'],
    ['admin', made({ blog: 'admin' }), 'any check write admin'],
    ['check everywhere', made({ '*': 'check' }), 'any check everywhere'],
    ['write everywhere', made({ '*': 'write' }), 'any check write everywhere'],
    ['admin everywhere', made({ '*': 'admin' }), 'any check write admin service everywhere'],
    ['check here, and admin in another', made({ blog: 'check', shop: 'admin' }), 'any check'],
    ['admin here, and check everywhere', made({ blog: 'admin', '*': 'check' }), 'any check write admin everywhere'],
    ['PAGEPRINT_API_KEY', given('owner-secret'), 'any check write admin service everywhere'],
  ])('%s', async (_, keyFor, rights) => {
    const service = await setUp();
    const { call, send } = service;
    const headers = bearing(await keyFor(service));
    const [statuses, expected] = [{}, {}];
    for (const [template, methods] of Object.entries((await call('GET', '/openapi.json')).paths)) {
      for (const [method, { operationId }] of Object.entries(methods)) {
        if (operationId === 'health') continue;
        await call('POST', `${BLOG}/pages`, page, OWNER);
        const [need, status, body] = ROUTES[operationId];
        const path = template.replace('{collection}', 'blog').replace('{id}', 'x');
        const type = typeof body === 'string' && { 'content-type': 'application/x-ndjson' };
        const answer = await send(method.toUpperCase(), path, body, { ...headers, ...type });
        statuses[operationId] = answer.status;
        expected[operationId] = rights === '' ? 401 : rights.includes(need) ? status : 403;
        expect(answer.headers.get('www-authenticate')).toBe(rights === '' ? 'Bearer' : null);
      }
    }
    expect(Object.keys(statuses).sort()).toEqual(Object.keys(ROUTES).sort());
    expect(statuses).toEqual(expected);
    for (const path of ['/healthz', '/docs']) expect((await send('GET', path, undefined, headers)).status).toBe(200);
  });
});

describe("a CMS's key", () => {
  async function withCmsKey() {
    const service = await setUp();
    await service.call('POST', `${SHOP}/pages`, { id: 'boots', text: article('shared', 'private') }, OWNER);
    for (const name of ['archive', 'blog', 'constructor'])
      await service.call('PUT', `/v1/collections/${name}`, {}, OWNER);
    const { key } = await service.makeKey({ blog: 'write', shop: 'check' });
    return { ...service, ask: (method, path, body) => service.send(method, path, body, bearing(key)) };
  }

  test("learns that a sister site has its text, and none of that site's other text", async () => {
    const { ask } = await withCmsKey();
    const draft = { id: 'boots', text: article('shared') };
    const judged = await ask('POST', `${BLOG}/prepublish?also=shop`, draft);
    expect(judged.body.sources).toMatchObject([{ collection: 'shop', id: 'boots' }]);
    const checked = await ask('POST', `${SHOP}/check`, draft);
    const told = JSON.stringify([judged.body, checked.body]);
    expect([checked.status, words('private', 60).filter((word) => told.includes(word))]).toEqual([200, []]);
  });

  test('reaches no further by a parameter, a setting or a spelling', async () => {
    const { ask } = await withCmsKey();
    const page = { text: article(1) };
    const refused = [
      ['POST', `${BLOG}/prepublish?also=shop,archive`, page],
      ['POST', `${BLOG}/prepublish?also=unknown`, page],
      ['POST', `${BLOG}/publish?also=archive`, page],
      ['POST', '/v1/analyze?collection=archive', page],
      ['POST', '/v1/compare?collection=archive', { a: page, b: page }],
      ['PUT', BLOG, { settings: { warnOnly: true } }],
      ['GET', '/v1/collections/constructor'],
      ['GET', '/v1/collections/unknown'],
      ['GET', '/v1/collections/*'],
      ['GET', '/%761/collections/%73hop/pages/boots'],
      ['GET', '/v1/collections/blog%2F..%2Fshop/pages/boots'],
    ];
    for (const request of refused) {
      const { status } = await ask(...request);
      expect([request[1], status]).toEqual([request[1], 403]);
    }
  });

  test('lists only its own collections, and is told its roles', async () => {
    const { ask } = await withCmsKey();
    const first = (await ask('GET', '/v1/collections?limit=1')).body;
    const second = (await ask('GET', `/v1/collections?limit=1&cursor=${first.next}`)).body;
    expect([first.items[0].name, second.items[0].name, second.next]).toEqual(['blog', 'shop', null]);
    expect((await ask('GET', '/v1/key')).body).toEqual({
      name: 'test',
      access: { blog: 'write', shop: 'check' },
      rateLimit: 600,
    });
  });
});

describe('stored keys', () => {
  test('close an open service for good, and are nowhere in its file, list or log', async () => {
    const { call, send, stop, file, logged, catalog } = await startService();
    const { id, key } = await call('POST', '/v1/keys', { name: 'only', access: { '*': 'admin' } });
    expect((await send('GET', DEFAULT)).status).toBe(401);
    const list = await call('GET', '/v1/keys', undefined, bearing(key));
    expect(list.items).toMatchObject([{ id, revokedAt: null }]);
    await revokeKey(catalog, id);
    expect((await send('GET', DEFAULT, undefined, bearing(key))).body.detail).toContain('revoked');
    await stop();
    expect(contentOf(file)).toContain(id);
    expect(contentOf(file) + logged.join() + JSON.stringify(list)).not.toContain(key.slice(-30));
    expect((await (await startService({ file })).send('GET', DEFAULT)).status).toBe(401);
  });

  test.each([[{}], [{ Blog: 'write' }], [{ blog: 'owner' }]])('need roles, and %j is none', async (access) => {
    const { send } = await setUp();
    const { body } = await send('POST', '/v1/keys', { name: 'bad', access }, OWNER);
    expect(body).toMatchObject({ status: 422, detail: expect.stringMatching(/^access/) });
  });

  test('never seem to do less in one collection than they do in all', async () => {
    const { send, call, catalog } = await setUp();
    const access = { '*': 'write', shop: 'check', blog: 'admin' };
    const { body } = await send('POST', '/v1/keys', { name: 'new', access }, OWNER);
    expect(body).toMatchObject({ status: 422, detail: expect.stringMatching(/^access.*"check" in shop/) });

    const { key } = await createKey(catalog, { name: 'from the last release', access, rateLimit: 600 });
    const { items } = await call('GET', '/v1/keys', undefined, OWNER);
    const caller = await call('GET', '/v1/key', undefined, bearing(key));
    expect([items[0].access, caller.access]).toEqual(Array(2).fill({ '*': 'write', blog: 'admin' }));
  });

  test('leave one that manages keys, also if two revoke themselves at once', async () => {
    const { send, makeKey } = await setUp();
    await makeKey({ '*': 'write', blog: 'admin' });
    const admins = [await makeKey({ '*': 'admin' }), await makeKey({ '*': 'admin' })];
    const answers = await Promise.all(
      admins.map(({ id, key }) => send('DELETE', `/v1/keys/${id}`, undefined, bearing(key))),
    );
    expect(answers.map(({ body }) => body.code).sort()).toEqual(['last_admin_key', undefined]);
  });

  test('are rate-limited, each by itself', async () => {
    const { makeKey, send } = await setUp();
    const [busy, other] = [await makeKey({ '*': 'check' }, { rateLimit: 1 }), await makeKey({ '*': 'check' })];
    const answers = [];
    for (const { key } of [busy, busy, other]) answers.push(await send('GET', DEFAULT, undefined, bearing(key)));
    expect(answers.map(({ status }) => status)).toEqual([200, 429, 200]);
    expect(answers[1].body.code).toBe('rate_limited');
    expect(answers[1].headers.get('retry-after')).toMatch(/^[1-6]?\d$/);
  });
});

test("a limiter lets a minute's requests through at once, and one more after the wait that it names", () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 2000 }), fc.nat(), (perMinute, now) => {
      const limiter = new RateLimiter();
      const waits = Array.from({ length: perMinute + 1 }, () => limiter.take('key', perMinute, now));
      expect(waits.findIndex((wait) => wait > 0)).toBe(perMinute);
      const later = now + waits[perMinute];
      expect([limiter.take('key', perMinute, later), limiter.take('key', perMinute, later) > 0]).toEqual([0, true]);
    }),
  );
});
