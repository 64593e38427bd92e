import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { parseLogLine } from '../../src/traffic/log/line.js';
import { contentOf } from '../support/database.js';
import { BROWSER, GOOGLEBOT, SITE, logLine, logOf, pagesAt, serviceWith } from './support.js';

const REQUESTS = [
  { path: '/a' },
  { path: '/a' },
  { path: '/a?utm_source=mail', status: 304, second: 1 },
  { path: '/b', agent: GOOGLEBOT, second: 2 },
  { path: '/b?gclid=1', agent: GOOGLEBOT, status: 301, second: 3 },
  { path: '/caf%c3%a9', second: 4 },
];
const PATHS = ['/a', '/b', '/café'];
const LOG = logOf(REQUESTS);
const COUNTS = { '/a': [3, 0, 0], '/b': [0, 1, 1], '/caf%C3%A9': [1, 0, 0] };

const eachLine = (change) => LOG.replace(/.+/g, change);
const asJson = (fields) =>
  REQUESTS.map((request) => `${JSON.stringify(fields({ second: 0, status: 200, agent: BROWSER, ...request }))}\n`).join(
    '',
  );

const FORMS = {
  combined: LOG,
  vhost_combined: eachLine('example.com:443 $&'),
  "nginx's main": eachLine('$& "198.51.100.1, 198.51.100.2"'),
  'with an upstream and timings': eachLine('$& rt=0.012 upstream=app.internal:80'),
  'with escaped bytes': LOG.replace('%c3%a9', '\\xC3\\xA9'),
  'with whole URLs': LOG.replaceAll('GET /', `GET ${SITE}/`),
  'from syslog': eachLine('Jan  1 00:00:00 web1 nginx: $&'),
  'from Docker': eachLine((log) => JSON.stringify({ log: `${log}\n`, stream: 'stdout' })),
  JSON: asJson(({ path, second, status, agent }) => ({
    time_iso8601: `2026-01-01T01:00:0${second}+01:00`,
    request: `GET ${path} HTTP/2.0`,
    status: String(status),
    http_user_agent: agent,
  })),
  'JSON with other names': asJson(({ path, second, status, agent }) => ({
    ts: 1767225600.5 + second,
    method: 'GET',
    host: 'www.example.com',
    uri: path,
    status,
    ua: agent,
  })),
  "JSON from Apache's LogFormat": asJson(({ path, second, status, agent }) => ({
    time: `[01/Jan/2026:00:00:0${second} +0000]`,
    method: 'GET',
    request: path.replace(/\?.*/, ''),
    query: path.replace(/^[^?]*/, ''),
    status,
    userAgent: agent,
  })),
  'with CRLF and no last line break': LOG.trim().replaceAll('\n', '\r\n'),
  'in UTF-16': Buffer.from(`\ufeff${LOG}`, 'utf16le'),
  'through a spreadsheet': eachLine((line) => `"${line.replaceAll('"', '""')}"`),
  'truncated while open': '\0'.repeat(40_000) + LOG,
  gzipped: gzipSync(LOG),
  'gzipped a line at a time': Buffer.concat(REQUESTS.map((request) => gzipSync(logLine(request)))),
};

test.each(Object.keys(FORMS))('a log gives the same counts, once: %s', async (form) => {
  const { upload, visited } = await serviceWith(PATHS);
  expect(await upload(FORMS[form])).toMatchObject({
    kind: 'log',
    matched: 6,
    totals: { views: 4, crawls: 2 },
    errors: [],
    warnings: [],
  });
  expect(await upload(FORMS[form])).toMatchObject({ matched: 6, repeated: 6, totals: { views: 0, crawls: 0 } });
  expect(await visited()).toEqual(COUNTS);
});

test('only a GET that a browser had answered with 200 or 304 is a view', async () => {
  const { upload, visited } = await serviceWith(['/a']);
  const bots = [
    'curl/8.5.0',
    '-',
    'Googlebot-Image/1.0',
    'Mozilla/5.0 (compatible; bingbot/2.0; +http://www.bing.com/bingbot.htm)',
    BROWSER.replace('Chrome', 'HeadlessChrome'),
    `${BROWSER} (compatible; GoogleOther)`,
  ];
  const others = [{ method: 'POST' }, { method: 'HEAD' }, { status: 206 }, { status: 301 }, { status: 404 }];
  const phone = { agent: 'Mozilla/5.0 (Linux; Android 10; CUBOT X30) Chrome/120.0 Mobile Safari/537.36' };
  const notHttp = logLine({ status: 400 }).replace('GET /a HTTP/1.1', '\\x16\\x03\\x01');
  const result = await upload(logOf([...bots.map((agent) => ({ agent })), ...others, phone]) + notHttp);
  expect(result).toMatchObject({ matched: 1, ignored: 12, errors: [] });
  expect(await visited()).toEqual({ '/a': [1, 0, 0] });
});

test('the common format counts bots as views, and says so', async () => {
  const { upload, visited } = await serviceWith(PATHS);
  const { warnings } = await upload(LOG.replace(/ "-" ".*/g, ''));
  expect(warnings).toEqual([expect.stringContaining('without a user agent: 6')]);
  expect(await visited()).toEqual({ ...COUNTS, '/b': [1, 0, 0] });
});

test('a log that is imported as it grows, cut at any byte, and again in pieces, counts as if imported whole', async () => {
  const { upload, visited, clear } = await serviceWith(['/a', '/b']);
  const request = fc.record({
    path: fc.constantFrom('/a', '/b'),
    agent: fc.constantFrom(BROWSER, GOOGLEBOT),
    address: fc.constantFrom('203.0.113.7', '2001:db8::1'),
    second: fc.nat(3),
  });
  await fc.assert(
    fc.asyncProperty(
      fc.array(request, { minLength: 1, maxLength: 25 }),
      fc.nat(),
      fc.nat(),
      async (some, byte, line) => {
        await clear();
        const log = logOf(some);
        // A part of the first line alone could be a whole line of the common format.
        await upload(log.slice(0, Math.max(log.indexOf('\n'), byte % log.length)));
        await upload(gzipSync(logOf(some.slice(line % some.length))));
        await upload(log);
        const count = (path, agent) => some.filter((one) => one.path === path && one.agent === agent).length;
        const expected = some.map(({ path }) => [path, [count(path, BROWSER), count(path, GOOGLEBOT), 0]]);
        expect(await visited()).toEqual(Object.fromEntries(expected));
      },
    ),
    { numRuns: 100 },
  );
});

test('two servers that show one page to two visitors in the same second count two views', async () => {
  const { upload, visited } = await serviceWith(['/a']);
  for (const address of ['203.0.113.7', '203.0.113.8']) await upload(logLine({ address }));
  expect(await visited()).toEqual({ '/a': [2, 0, 0] });
});

test('overlapping logs that were joined count once', async () => {
  const { upload, visited } = await serviceWith(['/a']);
  const log = logOf([0, 0, 40, 80, 120].map((second) => ({ second })));
  await upload(log + log);
  expect(await visited()).toEqual({ '/a': [5, 0, 0] });
});

test('a log counts for a page that was stored since, when it is imported again', async () => {
  const { upload, visited, store } = await serviceWith(['/a']);
  expect(await upload(LOG)).toMatchObject({ matched: 3, unmatched: 3 });
  await store(pagesAt(PATHS));
  await upload(LOG);
  expect(await visited()).toEqual(COUNTS);
});

test('among several sites, a path goes to the host of its line, else to `site`, and is never guessed', async () => {
  const { upload, visited } = await serviceWith(['/a', 'https://shop.test/a']);
  expect(await upload(logLine())).toMatchObject({ matched: 0, errors: [{ line: 1, code: 'ambiguous_site' }] });
  await upload(logLine(), '?site=shop.test');
  await upload(`example.com:443 ${logLine()}other.test:443 ${logLine()}`, '?site=shop.test');
  expect(await visited()).toEqual({ '/a': [1, 0, 0], 'https://shop.test/a': [1, 0, 0] });
  expect((await upload(logLine(), '?site=typo.test')).warnings).toEqual([
    expect.stringContaining('no URL on the host'),
  ]);
});

test('a bad line costs only itself', async () => {
  const { upload, visited } = await serviceWith(PATHS);
  const bad = ['rubbish\n', logLine().replace('Jan', 'Foo'), `${'x'.repeat(300_000)}\n`, '{"status":\n'];
  const { errors } = await upload(bad.join('') + LOG);
  expect(errors.map(({ line, code }) => `${line} ${code}`)).toEqual([
    '1 unreadable_line',
    '2 unreadable_line',
    '3 line_too_long',
    '4 unreadable_line',
  ]);
  expect(await visited()).toEqual(COUNTS);
});

test('gzip data that is cut short counts as far as it goes, and the whole file adds the rest', async () => {
  const { upload, visited } = await serviceWith(['/a']);
  const packed = gzipSync(logOf(Array.from({ length: 2000 }, (_, second) => ({ second }))));
  const { matched, errors } = await upload(packed.subarray(0, packed.length >> 1));
  expect(matched).toBeGreaterThan(500);
  expect(errors).toMatchObject([{ line: matched + 1, code: 'cut_short' }]);
  await upload(packed);
  expect(await visited()).toEqual({ '/a': [2000, 0, 0] });
});

test('plain lines after gzip data are reported as unread', async () => {
  const { upload } = await serviceWith(['/a']);
  const joined = Buffer.concat([gzipSync(logLine()), Buffer.from(logLine({ second: 1 }))]);
  expect(await upload(joined)).toMatchObject({ matched: 1, errors: [{ line: 2, code: 'cut_short' }] });
});

test("no visitor's address reaches the database, the service's log or an answer", async () => {
  const { post, stop, file, logged } = await serviceWith(['/a']);
  const addresses = ['203.0.113.77', '2001:db8:85a3::8a2e:370'];
  const answers = [];
  for (const address of addresses) {
    const line = logLine({ address, referrer: `http://${address}/` });
    const files = [
      line + logOf([{ path: `/who/${address}` }, { path: `/a?utm_id=${address}` }, { path: `/x?ip=${address}` }]),
      `${line}${address} rubbish\n{"remote_addr":"${address}"\n${line.slice(0, -9)}`,
      `2026/01/01 00:00:00 [error] 7#7: *1 open() failed, client: ${address}\n`,
      `${address},/a,200,512\n${address},${address},404,0\n`,
    ];
    for (const one of files) answers.push((await post(one)).body);
  }
  expect(answers[0]).toMatchObject({ matched: 2, unmatched: 2 });
  await stop();
  const everything = [contentOf(file), ...logged, JSON.stringify(answers)].join('\n');
  expect(everything).toContain(`${SITE}/a`);
  for (const address of addresses) expect(everything).not.toContain(address);
});

test('a log over the limit of a body is counted as it comes, while other requests are served', async () => {
  const { upload, visited, store } = await serviceWith(['/a']);
  const lines = (from) =>
    logOf(Array.from({ length: 10_000 }, (_, i) => ({ second: from + i, referrer: 'x'.repeat(1000) })));
  const { readable, writable } = new TransformStream();
  const [writer, answer] = [writable.getWriter(), upload(readable)];
  await writer.write(Buffer.from(lines(0)));
  await vi.waitFor(async () => expect(await visited()).toHaveProperty(['/a']), { timeout: 60_000 });
  expect(await store(pagesAt(['/b']))).toMatchObject({ stored: 1 });
  for (const from of [10_000, 20_000]) await writer.write(Buffer.from(lines(from)));
  await writer.close();
  expect(await answer).toMatchObject({ matched: 30_000, errors: [] });
  expect(await visited()).toEqual({ '/a': [30_000, 0, 0] });
});

const header = fc.string({
  unit: fc.constantFrom(...'a "\\[]/-', '" 200 1 "', '[01/Jan/2020:00:00:00 +0000]'),
  minLength: 2,
});
const ESCAPES = {
  nginx: (text) => text.replaceAll('\\', '\\x5C').replaceAll('"', '\\x22'),
  Apache: (text) => text.replace(/["\\]/g, '\\$&'),
};

test.each(Object.keys(ESCAPES))('no header that %s has escaped can shift the fields of a line', (server) => {
  fc.assert(
    fc.property(header, header, fc.nat(1e8), fc.integer({ min: 100, max: 599 }), (sent, named, second, status) => {
      const [referrer, agent] = [sent, named].map(ESCAPES[server]);
      expect(parseLogLine(logLine({ referrer, agent, second, status }).trimEnd())).toMatchObject({
        second: Date.UTC(2026, 0) / 1000 + second,
        target: '/a',
        status,
        referrer,
        agent,
      });
    }),
  );
});

test('a JSON line is read back, whatever its strings hold', () => {
  const text = fc.oneof(header, fc.string({ unit: 'binary', minLength: 2 }), fc.constant('\\x22'));
  fc.assert(
    fc.property(text, text, (path, agent) => {
      const entry = {
        msec: '1767225600.123',
        request_method: 'GET',
        request_uri: `/${path}`,
        status: 200,
        http_user_agent: agent,
      };
      expect(parseLogLine(JSON.stringify(entry))).toMatchObject({ second: 1767225600, target: `/${path}`, agent });
    }),
  );
});

test('a damaged log is imported or refused, and never fails the service', async () => {
  const { post } = await serviceWith(PATHS);
  const piece = fc.oneof(fc.constantFrom('', '"', '\\', '\n', '%', '{', '[', '://'), fc.string({ unit: 'binary' }));
  const edits = fc.array(fc.tuple(fc.nat(LOG.length), fc.nat(60), piece), { maxLength: 12 });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(FORMS.vhost_combined, FORMS.JSON), edits, async (log, some) => {
      const file = some.reduce((text, [at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut), log);
      expect([200, 422]).toContain((await post(file)).status);
    }),
  );
});
