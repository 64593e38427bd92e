import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { SESSION_SECONDS } from '../../src/contract/keys.js';
import { contentOf } from '../support/database.js';
import { DEFAULT, startService } from '../support/service.js';
import { signedIn, visitorOf } from '../support/visitor.js';

const OWNER_KEY = 'owner-secret';
const OWNER = { authorization: `Bearer ${OWNER_KEY}` };

async function setUp(options) {
  const service = await startService({ keys: [OWNER_KEY], background: false, ...options });
  const makeKey = (rest) =>
    service.call('POST', '/v1/keys', { name: 'editor', access: { '*': 'write' }, ...rest }, OWNER);
  return { ...service, makeKey };
}

/** 200 while the cookie signs a browser in, and 303 once it does not. */
const statusWith = async (url, cookie) => (await visitorOf(url, cookie).get('/')).status;

const attributesIn = ({ headers }) => headers.get('set-cookie').split('; ').slice(1).sort();

describe('signing in', () => {
  test('is not needed while the service has no key', async () => {
    const visitor = visitorOf((await setUp({ keys: [] })).url);
    expect([(await visitor.get('/')).status, (await visitor.get('/sign-in')).to]).toEqual([200, '/']);
  });

  test('leads back to the view that was asked for', async () => {
    const visitor = visitorOf((await setUp()).url);
    const wanted = '/c/default/clusters?search=caf%C3%A9+%26&threshold=0.5';
    const { to } = await visitor.get(wanted);
    expect((await visitor.post(to, 'sign-in', { key: ` ${OWNER_KEY}\n` })).to).toBe(wanted);
    expect((await visitor.get(wanted)).status).toBe(200);
  });

  test('never leads off the service, or out of its path, whatever `next` says', async () => {
    const { url } = await setUp();
    const visitor = await signedIn(url, OWNER_KEY);
    const parts = [
      '/',
      '//',
      '\\',
      '..',
      '%2e%2e',
      '\t',
      '\r\n',
      '?',
      '#',
      '@',
      'https:',
      'other.example',
      'c/a',
      'keys',
    ];
    const root = 'https://host.example/pageprint/';
    await fc.assert(
      fc.asyncProperty(
        fc.constantFrom('', 'c/a/', 'keys'),
        fc.string({ unit: fc.constantFrom(...parts) }),
        async (a, b) => {
          const { status, headers } = await visitor.get(`/sign-in?${new URLSearchParams({ next: a + b })}`);
          expect([status, new URL(headers.get('location'), `${root}sign-in`).href.slice(0, root.length)]).toEqual([
            303,
            root,
          ]);
        },
      ),
      {
        numRuns: 100,
        examples: [
          ['', '//other.example'],
          ['c/a/', '../../../x'],
        ],
      },
    );
    expect((await visitorOf(url).post('/sign-in?next=https://other.example', 'sign-in', { key: OWNER_KEY })).to).toBe(
      '/',
    );
  });

  test.each([
    ['a-wrong-secret', 403, 'wrong'],
    ['', 422, 'required'],
    ['x'.repeat(20_000), 413, 'too large'],
  ])('is refused without a cookie for a bad key (%#)', async (key, status, cause) => {
    const visitor = visitorOf((await setUp()).url);
    const page = await visitor.signIn(key);
    expect([page.status, page.text, visitor.cookie]).toEqual([status, expect.stringContaining(cause), '']);
    expect(page.html).not.toContain('a-wrong-secret');
  });

  test('happens with the first key that is made in the page, which may do everything', async () => {
    const { url, call } = await setUp({ keys: [] });
    const visitor = visitorOf(url);
    const { html } = await visitor.post('/keys', 'create', { name: 'Mine', 'role-in-*': 'check' });
    const [key] = html.match(/pp_[\w-]{20,}/);
    expect((await call('GET', '/v1/key', undefined, { authorization: `Bearer ${key}` })).access).toEqual({
      '*': 'admin',
    });
    const again = await visitor.get('/keys');
    expect([again.status, again.html.includes(key), await statusWith(url, '')]).toEqual([200, false, 303]);
  });
});

test('a role below that in every collection is refused at its own field', async () => {
  const visitor = visitorOf((await setUp({ keys: [] })).url);
  await visitor.post('/keys', 'create', { name: 'Mine' });
  const { text } = await visitor.post('/keys', 'create', {
    name: 'CMS',
    'role-in-*': 'write',
    'role-in-default': 'check',
  });
  expect(text).toMatch(/Role: \S+ in default is less than/);
});

describe('the cookie', () => {
  const USUAL = ['HttpOnly', `Max-Age=${SESSION_SECONDS}`, 'Path=/', 'SameSite=Lax'];

  test('is hidden from scripts and from other sites’ forms', async () => {
    const { url } = await setUp();
    expect(attributesIn(await visitorOf(url).signIn(OWNER_KEY, { origin: url }))).toEqual(USUAL);
  });

  test('is secure behind https, and kept to the proxy’s path, but not for a visit past the proxy', async () => {
    const { url } = await setUp({ publicUrl: new URL('https://tools.example/pageprint/') });
    const from = async (origin) => attributesIn(await visitorOf(url).signIn(OWNER_KEY, { origin }));
    expect(await from('https://tools.example')).toEqual([...USUAL.with(2, 'Path=/pageprint/'), 'Secure']);
    expect(await from(url)).toEqual(USUAL);
  });

  test('holds a new token each time, which is in neither the database nor the log', async () => {
    const { url, file, logged, stop } = await setUp();
    const tokens = [await signedIn(url, OWNER_KEY), await signedIn(url, OWNER_KEY)].map(
      ({ cookie }) => cookie.split('=')[1],
    );
    await stop();
    expect(new Set([...tokens, OWNER_KEY]).size).toBe(3);
    for (const secret of [...tokens, OWNER_KEY]) expect((contentOf(file) + logged.join()).includes(secret)).toBe(false);
  });

  test('never counts in the API, nor does its token as a key', async () => {
    const { url, send } = await setUp();
    const { cookie } = await signedIn(url, OWNER_KEY);
    for (const headers of [
      { cookie, 'sec-fetch-site': 'same-origin' },
      { authorization: `Bearer ${cookie.split('=')[1]}` },
    ]) {
      expect((await send('GET', `${DEFAULT}/pages`, undefined, headers)).status).toBe(401);
      expect((await send('POST', `${DEFAULT}/pages`, { text: 'a' }, headers)).status).toBe(401);
    }
  });

  test.each(['', 'made-up', '%E0%A4%A', OWNER_KEY])('%j signs no one in', async (token) => {
    expect(await statusWith((await setUp()).url, `pageprint_session=${token}`)).toBe(303);
  });
});

describe('a session', () => {
  test('ends on signing out, also for a copy of its cookie, and for no other browser', async () => {
    const { url } = await setUp();
    const [visitor, other] = [await signedIn(url, OWNER_KEY), await signedIn(url, OWNER_KEY)];
    const { cookie } = visitor;
    expect((await visitor.post('/sign-in', 'sign-out')).to).toMatch(/^\/sign-in/);
    expect([visitor.cookie, await statusWith(url, cookie), await statusWith(url, other.cookie)]).toEqual([
      '',
      303,
      200,
    ]);
  });

  test('ends when its browser signs in again', async () => {
    const { url, makeKey } = await setUp();
    const visitor = await signedIn(url, OWNER_KEY);
    const { cookie } = visitor;
    await visitor.signIn('a-wrong-secret');
    expect(await statusWith(url, cookie)).toBe(200);
    await visitor.signIn((await makeKey()).key);
    expect([await statusWith(url, cookie), await statusWith(url, visitor.cookie)]).toEqual([303, 200]);
  });

  test('ends when its key is revoked', async () => {
    const { url, call, makeKey } = await setUp();
    const { id, key } = await makeKey();
    const visitor = await signedIn(url, key);
    expect(await statusWith(url, visitor.cookie)).toBe(200);
    await call('DELETE', `/v1/keys/${id}`, undefined, OWNER);
    expect(await statusWith(url, visitor.cookie)).toBe(303);
    expect(await visitor.signIn(key)).toMatchObject({ status: 403, text: expect.stringContaining('revoked') });
  });

  test('ends after two weeks', async () => {
    const { url } = await setUp();
    vi.useFakeTimers({ toFake: ['Date'] });
    onTestFinished(() => vi.useRealTimers());
    const { cookie } = await signedIn(url, OWNER_KEY);
    vi.setSystemTime(Date.now() + 14 * 24 * 3600 * 1000 - 1);
    expect(await statusWith(url, cookie)).toBe(200);
    vi.setSystemTime(Date.now() + 1);
    expect(await statusWith(url, cookie)).toBe(303);
  });

  test.each([
    ['the same', [OWNER_KEY], 200],
    ['a second', ['new-secret', OWNER_KEY], 200],
    ['another', ['new-secret'], 303],
    ['no', [], 303],
  ])('after a restart with %s PAGEPRINT_API_KEY', async (_, keys, status) => {
    const { url, file, stop, makeKey } = await setUp();
    const [owner, editor] = [await signedIn(url, OWNER_KEY), await signedIn(url, (await makeKey()).key)];
    await stop();
    const next = await setUp({ file, keys });
    expect([await statusWith(next.url, owner.cookie), await statusWith(next.url, editor.cookie)]).toEqual([
      status,
      200,
    ]);
  });

  test('spends one request of its key’s rate limit on a view', async () => {
    const { url, makeKey } = await setUp();
    const { key } = await makeKey({ rateLimit: 2 });
    vi.useFakeTimers({ toFake: ['performance'] });
    onTestFinished(() => vi.useRealTimers());
    const visitor = await signedIn(url, key);
    const pages = [await visitor.get('/c/default'), await visitor.get('/c/default')];
    expect(pages.map(({ status, headers }) => [status, headers.has('retry-after')])).toEqual([
      [200, false],
      [429, true],
    ]);
  });
});
