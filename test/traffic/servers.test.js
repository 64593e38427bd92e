// The logs of Caddy, IIS and CloudFront.
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BROWSER, GOOGLEBOT, SITE, logOf, serviceWith } from './support.js';

const PATHS = ['/a', '/a?page=2', '/caf%C3%A9', '/two%20words', '/c++', "/it's[1]", '/C%23'];
const USUAL = {
  path: '/a',
  second: 0,
  method: 'GET',
  status: 200,
  agent: BROWSER,
  address: '203.0.113.7',
  host: 'example.com',
};

const timeOf = ({ second }) => new Date(Date.UTC(2026, 0, 1, 0, 0, second, 250));
const wallOf = (time) => time.toISOString().slice(0, -1).replaceAll('-', '/').replace('T', ' ');
const linesOf =
  (lineOf, head = '') =>
  (requests) =>
    head + requests.map((request, i) => `${lineOf({ ...USUAL, id: i, ...request })}\n`).join('');

const caddyFields = ({ path, method, status, agent, address, host }) => ({
  request: {
    remote_ip: address,
    proto: 'HTTP/2.0',
    method,
    host,
    uri: path,
    headers: agent === '-' ? {} : { 'User-Agent': [agent] },
    tls: {},
  },
  status,
});
const caddyLine = (request, ts = timeOf(request) / 1000, logger = 'http.log.access.log0') =>
  JSON.stringify({ level: 'info', ts, logger, msg: 'handled request', ...caddyFields(request) });
const consoleLine = (request, logger = 'http.log.access') =>
  [
    wallOf(timeOf(request)),
    '\x1b[34mINFO\x1b[0m',
    logger,
    'handled request',
    JSON.stringify(caddyFields(request)),
  ].join('\t');
const caddyWith = (tsOf) => linesOf((request) => caddyLine(request, tsOf(timeOf(request))));

function w3cFields(request) {
  const [date, time] = timeOf(request).toISOString().split(/[T.]/);
  const [stem, query = '-'] = request.path.split('?');
  return {
    date,
    time,
    'c-ip': request.address,
    'cs-method': request.method,
    'cs-uri-stem': stem,
    'cs-uri-query': query,
    'sc-status': request.status,
  };
}

function iisFields(request) {
  const fields = w3cFields(request);
  const [stem, agent] = [decodeURIComponent(fields['cs-uri-stem']), request.agent].map((text) =>
    text.replaceAll(' ', '+'),
  );
  return { ...fields, 'cs-uri-stem': stem, 'cs(User-Agent)': agent, 'cs-host': request.host, 's-port': 443 };
}

function cloudFrontFields(request) {
  const fields = {
    ...w3cFields(request),
    'cs(Host)': 'd1.cloudfront.net',
    'cs(User-Agent)': request.agent,
    'x-edge-request-id': `id${request.id}`,
    'x-host-header': request.host,
    'cs-protocol': 'https',
  };
  const escaped = (value) =>
    String(value).replace(/[ %'[\]]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`);
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, escaped(value)]));
}

const headOf = (fields) => `#Version: 1.0\n#Fields: ${Object.keys(fields).join(' ')}\n`;
const w3cOf = (fieldsOf, separator) =>
  linesOf((request) => Object.values(fieldsOf(request)).join(separator), headOf(fieldsOf(USUAL)));
const [iis, cloudFront] = [w3cOf(iisFields, ' '), w3cOf(cloudFrontFields, '\t')];
const without = (fieldsOf, left) => (request) =>
  Object.fromEntries(Object.entries(fieldsOf(request)).filter(([name]) => name !== left));
const reversedIis = w3cOf((request) => Object.fromEntries(Object.entries(iisFields(request)).toReversed()), ' ');

const STARTED = '{"level":"info","ts":1767225600.1,"msg":"serving initial configuration"}\n';
const FORMATS = {
  Caddy: linesOf(caddyLine),
  'Caddy in milliseconds': caddyWith((time) => +time + 0.5),
  'Caddy in nanoseconds': caddyWith((time) => time * 1e6),
  'Caddy in ISO 8601': caddyWith((time) => time.toISOString().replace('Z', '123456Z')),
  'Caddy in wall time': caddyWith(wallOf),
  'Caddy among its other loggers': linesOf(
    (request) =>
      ['http.handlers.reverse_proxy', 'http.log.error', undefined]
        .map((logger) => caddyLine(request, undefined, logger))
        .join('\n'),
    STARTED,
  ),
  'Caddy from the journal': linesOf((request) => `Jan 01 00:00:00 web1 caddy[7]: ${caddyLine(request)}`),
  "Caddy's console": linesOf(
    (request) => `${consoleLine(request, 'http.log.error')}\ncaddy-1  | ${consoleLine(request)}`,
  ),
  IIS: (requests) =>
    `\ufeff#Software: Microsoft Internet Information Services 10.0\n${iis(requests)}`.replaceAll('\n', '\r\n'),
  'IIS with its fields changed': (requests) => iis(requests.slice(0, 2)) + reversedIis(requests.slice(2)),
  CloudFront: cloudFront,
  'CloudFront without the host asked for': w3cOf(without(cloudFrontFields, 'x-host-header'), '\t'),
  'CloudFront, as small files that were joined': (requests) =>
    Buffer.concat(requests.map((request, id) => gzipSync(cloudFront([{ ...request, id }])))),
  'CloudFront as JSON': linesOf((request) => JSON.stringify(cloudFrontFields(request))),
};

const anyRequest = fc.record({
  path: fc.constantFrom(...PATHS, '/a?utm_source=a%20b', '/unknown'),
  second: fc.nat(2),
  method: fc.constantFrom('GET', 'GET', 'POST'),
  status: fc.constantFrom(200, 304, 404),
  agent: fc.constantFrom(BROWSER, GOOGLEBOT, `${BROWSER} Google Favicon`, 'curl/8.5.0', '-'),
});

test.each(Object.keys(FORMATS))('requests count as in the combined format, and once: %s', async (format) => {
  const { upload, visited, clear } = await serviceWith(PATHS);
  async function outcomeOf(log) {
    await clear();
    const { kind, matched, unmatched, totals, errors, warnings } = await upload(log);
    expect(await upload(log)).toMatchObject({ repeated: matched, totals: { views: 0, crawls: 0 } });
    return { kind, matched, unmatched, totals, errors, warnings, stored: await visited() };
  }
  await fc.assert(
    fc.asyncProperty(fc.array(anyRequest, { maxLength: 30, size: 'max' }), async (some) => {
      const requests = [...some, ...PATHS.map((path) => ({ path }))];
      const expected = await outcomeOf(logOf(requests));
      expect(Object.keys(expected.stored)).toHaveLength(PATHS.length);
      expect(await outcomeOf(FORMATS[format](requests))).toEqual(expected);
    }),
    { numRuns: 8 },
  );
});

test.each(['Caddy', "Caddy's console", 'IIS', 'CloudFront'])(
  'a request goes to its host and scheme: %s',
  async (format) => {
    const { upload, visited } = await serviceWith([
      '/a',
      'http://shop.test/a',
      'http://shop.test/b',
      'https://shop.test/a',
    ]);
    await upload(FORMATS[format](['example.com', 'shop.test', 'other.test'].map((host) => ({ host }))));
    expect(await visited()).toEqual({ '/a': [1, 0, 0], 'https://shop.test/a': [1, 0, 0] });
  },
);

test.each([
  ['Caddy', FORMATS.Caddy],
  ['IIS', iis],
  ['IIS with the agent last', w3cOf(without(without(iisFields, 's-port'), 'cs-host'), ' ')],
  ['CloudFront', cloudFront],
])('a log that is cut at any byte, and then imported whole, counts once: %s', async (_, logFor) => {
  const { post, visited, clear } = await serviceWith(['/a']);
  const log = logFor([{}, {}, { agent: GOOGLEBOT }, {}]);
  await fc.assert(
    fc.asyncProperty(fc.nat(log.length), async (end) => {
      await clear();
      for (const part of [log.slice(0, end), log]) await post(part);
      expect(await visited()).toEqual({ '/a': [3, 1, 0] });
    }),
    { numRuns: 30 },
  );
});

test("CloudFront's identical requests are told apart by their ids, in any order and in any file", async () => {
  const { upload, visited } = await serviceWith(['/a']);
  await upload(cloudFront([{ id: 1 }, { id: 2, second: 900 }, { id: 3 }]));
  await upload(cloudFront([{ id: 4 }, { id: 1 }]));
  expect(await visited()).toEqual({ '/a': [4, 0, 0] });
});

test('CloudFront may escape a path once and an agent twice, and have its time in milliseconds', async () => {
  const { upload, visited } = await serviceWith(PATHS);
  const agent = GOOGLEBOT.replaceAll(' ', '%2520').replace('+http', 'https');
  await upload(
    JSON.stringify({
      'timestamp(ms)': '1767225600250',
      'cs-method': 'GET',
      'cs-uri-stem': '/caf%C3%A9',
      'sc-status': 200,
      'cs(User-Agent)': agent,
    }),
  );
  expect(await visited()).toEqual({ '/caf%C3%A9': [0, 1, 0] });
});

test('a bad line costs only itself, and its error does not quote it', async () => {
  const { upload } = await serviceWith(['/a']);
  const log = `${iis([{}])}2026-01-01 00:00:01 203.0.113.7 GET\n${logOf([{ second: 2 }])}${caddyLine(USUAL, 'noon')}\n`;
  const { matched, ignored, errors } = await upload(log);
  expect([matched, ignored, errors.map(({ line }) => line)]).toEqual([2, 2, [4, 6]]);
  expect(errors[0].detail).toBe('The line has 4 fields, and the #Fields line before it names 10.');
});

test.each([
  ['without a user agent: 1', w3cOf(without(iisFields, 'cs(User-Agent)'), ' ')([{}])],
  ['without a user agent: 1', caddyLine(USUAL).replace(/"headers":.*?\},/, '')],
  ['No line is a view', iis([])],
  ['No line is a view', STARTED],
])('a log that lacks something says so: %s', async (warning, log) => {
  const { upload } = await serviceWith(['/a']);
  expect(await upload(log)).toMatchObject({ kind: 'log', errors: [], warnings: [expect.stringContaining(warning)] });
});

test('an export with a title like a directive is an export', async () => {
  const { upload } = await serviceWith(['/a']);
  expect(await upload(`#Date: May\nPage,Clicks,Impressions\n${SITE}/a,3,40`)).toMatchObject({
    kind: 'export',
    matched: 1,
  });
});
