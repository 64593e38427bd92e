import { describe, expect, test } from 'vitest';
import { VIEWS } from '../../src/ui/app.js';
import { startService } from '../support/service.js';
import { startSite } from '../support/site.js';
import { article } from '../support/texts.js';
import { attributesOf, elementsOf, signedIn, visitorOf } from '../support/visitor.js';

const OWNER_KEY = 'owner-secret';
const OWNER = { authorization: `Bearer ${OWNER_KEY}` };
const BLOG = '/v1/collections/blog';

/** For each view: what it needs, and what each of its forms needs. `service` is admin in every collection. */
const NEEDS = {
  '/sign-in': ['none', { 'sign-in': 'none', 'sign-out': 'none' }],
  '/': ['any', { scan: 'admin', sample: 'service', check: 'any' }],
  '/robots': ['any', { test: 'any' }],
  '/keys': ['service', { create: 'service', revoke: 'service' }],
  '/c/:collection': ['write'],
  '/c/:collection/findings': ['write', { prefer: 'admin', accept: 'admin' }],
  '/c/:collection/clusters': ['write', { adopt: 'admin' }],
  '/c/:collection/clusters/:id': ['write', { pin: 'admin', unpin: 'admin', accept: 'admin', reopen: 'admin' }],
  '/c/:collection/pages': ['write'],
  '/c/:collection/page': ['write', { selector: 'admin', delete: 'write' }],
  '/c/:collection/compare': ['check', { texts: 'check', draft: 'write' }],
  '/c/:collection/check': ['check', { check: 'check', sample: 'check' }],
  '/c/:collection/scans': ['admin', { scan: 'admin' }],
  '/c/:collection/scans/:id': ['admin', { cancel: 'admin' }],
  '/c/:collection/watch': ['write', { watch: 'admin', fetch: 'admin', end: 'admin' }],
  '/c/:collection/watch/changes': ['write'],
  '/c/:collection/traffic': ['write', { import: 'write', clear: 'admin' }],
  '/c/:collection/template': ['write', { rule: 'admin', withdraw: 'admin' }],
  '/c/:collection/settings': ['admin', { save: 'admin', delete: 'admin' }],
  '/c/:collection/migration': ['write'],
  '/c/:collection/migration/row': ['write', { confirm: 'admin', change: 'admin', drop: 'admin', undo: 'admin' }],
  '/c/:collection/exports': ['write'],
  '/c/:collection/exports/:file': ['write'],
};

const MARKUP = '"><script>alert(1)</script><img src=x onerror=alert(1)>';

/** A collection with a cluster and a scan, every view and form of it, and the statements that change the database. */
async function setUp() {
  const writes = [];
  const trace = (sql) => /^(insert|update|delete)/i.test(sql) && !/allowances/.test(sql) && writes.push(sql);
  const service = await startService({ keys: [OWNER_KEY], background: false, trace });
  const call = (method, path, body) => service.call(method, path, body, OWNER);
  const { origin } = await startSite({});
  for (const id of ['a', MARKUP])
    await call('POST', `${BLOG}/pages`, { id, title: `Classified ${MARKUP}`, text: `${MARKUP} ${article(1)}` });
  for (const name of ['blog', 'new'])
    await call('POST', `/v1/collections/${name}/pages`, { url: `https://${name}.example/a`, text: article(2) });
  const [cluster] = (await call('GET', `${BLOG}/clusters`)).items;
  const scan = await call('POST', `${BLOG}/scans`, { url: origin });
  // Nothing runs it here, so its view would be pending for ever.
  await call('DELETE', `${BLOG}/scans/${scan.id}`);
  const addressOf = (path) =>
    path
      .replace(':collection', 'blog')
      .replace('clusters/:id', `clusters/${cluster.id}`)
      .replace('scans/:id', `scans/${scan.id}`)
      .replace(':file', 'clusters.csv')
      .replace(/\/page$/, '/page?id=a')
      .replace(/\/row$/, '/row?to=new&from=https://blog.example/a')
      .replace(/\/clusters$/, '/clusters?threshold=0.5');
  const views = Object.entries(NEEDS).map(([path, [need]]) => ({ path, need, address: addressOf(path) }));
  const forms = views.flatMap((view) =>
    Object.entries(NEEDS[view.path][1] ?? {}).map(([action, need]) => ({ ...view, action, need })),
  );
  /** Enough for any form to get past its validation. */
  const fields = {
    ...{ collection: 'blog', name: 'blog', url: origin, id: 'a', page: 'a', source: 'a', text: 'A draft.' },
    ...{
      selector: 'aside',
      block: '0'.repeat(16),
      minSegments: '3',
      threshold: '0.5',
      key: OWNER_KEY,
      'role-in-*': 'admin',
    },
    ...{ folder: '/docs/', folders: '/old/', to: '/a' },
  };
  const holding = async (access) =>
    signedIn(
      service.url,
      (
        await call('POST', '/v1/keys', {
          name: 'k',
          access: access['*'] === 'admin' ? access : { new: 'write', ...access },
        })
      ).key,
    );
  return { url: service.url, views, forms, fields, holding, writes };
}

test('the table has every view and form', () => {
  expect(Object.fromEntries(VIEWS.map(({ path, actions = {} }) => [path, Object.keys(actions).sort()]))).toEqual(
    Object.fromEntries(Object.entries(NEEDS).map(([path, [, forms = {}]]) => [path, Object.keys(forms).sort()])),
  );
});

test('every view and form sends a visitor without a session to sign in', async () => {
  const { url, views, forms, fields, writes } = await setUp();
  const visitor = visitorOf(url);
  expect(writes.splice(0)).not.toEqual([]);
  for (const { address, action } of [...views, ...forms].filter(({ need }) => need !== 'none')) {
    const { status, to } = await (action
      ? visitor.post(address, action, { ...fields, text: '' })
      : visitor.get(address));
    expect([status, to.split('?')[0]], `${address} ${action}`).toEqual([303, '/sign-in']);
  }
  expect(writes).toEqual([]);
});

describe.each([
  [{ shop: 'admin' }, 'any'],
  [{ blog: 'check', shop: 'admin' }, 'any check'],
  [{ '*': 'check' }, 'any check'],
  [{ blog: 'write' }, 'any check write'],
  [{ blog: 'admin' }, 'any check write admin'],
])('a key of %j', (access, rights) => {
  const may = (need) => need === 'none' || rights.includes(need);

  test('sees the views of its role, and nothing of the others', async () => {
    const { views, holding } = await setUp();
    const [owner, visitor] = [await holding({ '*': 'admin' }), await holding(access)];
    for (const { address, need } of views.filter((view) => view.need !== 'none')) {
      // Visitors share slow answers, so each is there to be leaked.
      expect((await owner.read(address)).status, address).toBe(200);
      const { status, html } = await visitor.read(address);
      expect(status, address).toBe(may(need) ? 200 : 403);
      if (!may('write')) expect(html, address).not.toContain('Classified');
    }
  });

  test('is refused each form beyond its role, which changes nothing', async () => {
    const { forms, fields, holding, writes } = await setUp();
    const visitor = await holding(access);
    writes.length = 0;
    for (const { address, action } of forms.filter(({ need }) => !may(need)))
      expect((await visitor.post(address, action, fields)).status, `${address} ${action}`).toBe(403);
    expect(writes).toEqual([]);
  });
});

test.each([
  ['another site', { 'sec-fetch-site': 'cross-site' }],
  ['a neighbouring host', { 'sec-fetch-site': 'same-site' }],
  ['a foreign origin', { 'sec-fetch-site': '', origin: 'https://other.example' }],
  ['a sandbox', { 'sec-fetch-site': '', origin: 'null' }],
  ['nowhere', { 'sec-fetch-site': '' }],
])('no form from %s is taken, even with an admin’s cookie', async (_, headers) => {
  const { forms, fields, holding, writes } = await setUp();
  const visitor = await holding({ '*': 'admin' });
  writes.length = 0;
  for (const { address, action } of forms) {
    for (const sent of [fields, { ...fields, file: new File(['a'], 'a.txt') }])
      expect((await visitor.post(address, action, sent, headers)).status, `${address} ${action}`).toBe(403);
  }
  expect(writes).toEqual([]);
});

test('a browser without Sec-Fetch-Site is believed by its Origin', async () => {
  const { url } = await setUp();
  expect((await visitorOf(url).signIn(OWNER_KEY, { 'sec-fetch-site': '', origin: url })).status).toBe(303);
});

test('a link cannot send a form, and a form must be one of its view', async () => {
  const { forms, fields, holding, writes } = await setUp();
  const visitor = await holding({ '*': 'admin' });
  writes.length = 0;
  for (const { address, action } of forms)
    await visitor.get(`${address.split('?')[0]}?${new URLSearchParams({ ...fields, do: action })}`);
  for (const action of ['', 'delete', 'constructor']) expect((await visitor.post('/keys', action)).status).toBe(404);
  expect(writes).toEqual([]);
});

test('every view, refusal and missing page has the policy, and is not cached', async () => {
  const { url, views, holding } = await setUp();
  for (const visitor of [visitorOf(url), await holding({ blog: 'check' }), await holding({ '*': 'admin' })]) {
    for (const address of [...views.map((view) => view.address), '/nothing', '/c/typo']) {
      const { headers } = await visitor.get(address);
      const policy = headers.get('content-security-policy');
      expect(policy, address).toMatch(/^default-src 'none';.* script-src 'self';.* frame-ancestors 'none'/);
      expect([policy.includes('unsafe'), headers.get('cache-control')], address).toEqual([false, 'no-store']);
    }
  }
});

test('no view runs the markup in a page’s id, title or text, or in its own query', async () => {
  const { views, holding } = await setUp();
  const visitor = await holding({ '*': 'admin' });
  const query = new URLSearchParams({ id: MARKUP, a: MARKUP, b: 'a', search: MARKUP, done: MARKUP, selector: MARKUP });
  for (const { address } of views.filter(({ path }) => !path.endsWith(':file'))) {
    const { html } = await visitor.read(`${address.split('?')[0]}?${query}`);
    const inline = elementsOf(html, '<script>').filter(({ attribs }) => attribs.src === undefined);
    expect([inline.length, attributesOf(html, 'onerror')], address).toEqual([0, []]);
  }
});
