import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { BROWSER, GOOGLEBOT, SITE, logOf, serviceWith } from './support.js';

const REQUEST = '[01/Jan/2026:00:00:00 +0000] "GET /a HTTP/1.1" 200 512';

test.each([
  ['after the user', (host) => `203.0.113.7 - - ${host}`],
  ['before a list of forwarded addresses', (host) => `${host} 203.0.113.7, 2001:db8::1, 10.0.0.1 - -`],
  ['before its port', (host) => `${host} 443 203.0.113.7 - -`],
  ["after grep's file name", (host) => `other_vhosts_access.log:${host}:443 203.0.113.7 - -`],
  ["after grep's file name and line number", (host) => `access.log.1:17:${host} 203.0.113.7 - -`],
])("a virtual host %s keeps another site's requests out", async (_, head) => {
  const service = await serviceWith(['/a']);
  const log = ['example.com', 'other.org'].map((host) => `${head(host)} ${REQUEST} "-" "${BROWSER}"\n`).join('');
  expect(await service.upload(log)).toMatchObject({ matched: 1, unmatched: 1 });
});

test("a user's name with a dot is no virtual host", async () => {
  const service = await serviceWith(['/a']);
  const log = ['', 'web-1 | '].map((prefix) => `${prefix}203.0.113.7 - jane.doe ${REQUEST} "-" "${BROWSER}"\n`);
  expect(await service.upload(log.join(''))).toMatchObject({ matched: 2 });
});

test.each([
  ['before the referrer', (agent) => `"${agent}" "-"`],
  ['after the host and the referrer', (agent) => `"example.com" "https://www.google.com/" "${agent}"`],
])('a user agent %s is read', async (_, tail) => {
  const service = await serviceWith(['/a']);
  await service.upload([BROWSER, GOOGLEBOT].map((agent) => `203.0.113.7 - - ${REQUEST} ${tail(agent)}\n`).join(''));
  expect(await service.visited()).toEqual({ '/a': [1, 1, 0] });
});

test.each([
  ["Docker's file", (line) => JSON.stringify({ log: `${line}\n`, stream: 'stdout' })],
  ['Docker Compose', (line) => `web-1  | ${line}`],
  ['syslog', (line) => `Jan  1 00:00:00 web1 nginx[17]: ${line}`],
])('a JSON line is read from %s', async (_, wrapped) => {
  const service = await serviceWith(['/a']);
  const entry = { time: '2026-01-01T00:00:00Z', request: 'GET /a HTTP/1.1', status: 200, 'user-agent': GOOGLEBOT };
  await service.upload(`${wrapped(JSON.stringify(entry))}\n`);
  expect(await service.visited()).toEqual({ '/a': [0, 1, 0] });
});

test('gzip data after a plain log is named as the cause', async () => {
  const service = await serviceWith(['/a']);
  const { errors } = await service.upload(Buffer.concat([Buffer.from(logOf([{}])), gzipSync(logOf([{ second: 1 }]))]));
  expect(errors[0]).toMatchObject({ line: 2, detail: expect.stringContaining('zcat -f') });
});

test('a second table with its columns in another order is refused', async () => {
  const service = await serviceWith(['/a', '/b']);
  const { status, body } = await service.post(
    `Top pages,Clicks,Impressions\n${SITE}/a,10,100\n\nPage,Impressions,Clicks\n${SITE}/b,100,5\n`,
  );
  expect([status, body.detail]).toEqual([422, expect.stringContaining('second table from line 4')]);
  expect(await service.searched()).toEqual({});
});
