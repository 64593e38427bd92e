import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { temporaryFolder } from '../support/service.js';
import { BROWSER, GOOGLEBOT, serviceWith } from '../traffic/support.js';

const COMMON = '$remote_addr - $remote_user [$time_local] "$request" $status $body_bytes_sent';
const JSON_LINE =
  '{"time":"$time_iso8601","remote_addr":"$remote_addr","host":"$host","request":"$request","status":$status,"agent":"$http_user_agent"}';

const configuration = (socket) => `daemon off; master_process off; pid nginx.pid; events {}
  http {
    ${['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${kind};`).join(' ')}
    log_format common '${COMMON}';
    log_format vhost '$host:443 ${COMMON} "$http_referer" "$http_user_agent"';
    log_format json escape=json '${JSON_LINE}';
    log_format unescaped '${JSON_LINE}';
    access_log combined.log combined;
    access_log packed.log combined gzip buffer=512;
    ${['common', 'vhost', 'json', 'unescaped'].map((format) => `access_log ${format}.log ${format};`).join(' ')}
    server { listen unix:${socket}; location / { return 200; } location = /old { return 301 /a; } }
  }`;

const request = (target, agent, more = '') =>
  `GET ${target} HTTP/1.0\r\nHost: example.com\r\nUser-Agent: ${agent}\r\n${more}\r\n`;

const REQUESTS = [
  request('/a', BROWSER),
  request('/a', BROWSER),
  request('/a?utm_source=mail', `${BROWSER} "quoted" \\`, 'Referer: https://example.org/" 404 0 "\r\n'),
  request('/a', BROWSER, `Authorization: Basic ${btoa('ann lee:secret')}\r\n`),
  request('/café', BROWSER),
  request('/caf%C3%A9', BROWSER),
  request('/old', BROWSER),
  request('/old', GOOGLEBOT),
  request('/a?gclid=1', GOOGLEBOT),
  request('/a', 'curl/8.5.0'),
  'not HTTP\r\n\r\n',
];

/** Sends the requests to a real nginx, and gives a function that reads its logs. */
async function logsOf(requests) {
  const folder = temporaryFolder();
  const socket = join(folder, 'nginx.sock');
  writeFileSync(join(folder, 'nginx.conf'), configuration(socket));
  const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` };
  const nginx = spawn('nginx', ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], { env, stdio: 'inherit' });
  onTestFinished(() => nginx.kill('SIGKILL'));
  // nginx writes this file once it listens.
  await vi.waitFor(() => expect(existsSync(join(folder, 'nginx.pid'))).toBe(true), { timeout: 30_000 });
  for (const text of requests) {
    const connection = connect(socket).resume();
    connection.write(text);
    await once(connection, 'close');
  }
  nginx.kill('SIGTERM');
  await once(nginx, 'close');
  return (format) => readFileSync(join(folder, `${format}.log`));
}

test('every log that nginx writes of the same requests gives the same counts', async () => {
  const [log, { upload, visited, clear }] = await Promise.all([logsOf(REQUESTS), serviceWith(['/a', '/café', '/old'])]);
  for (const format of ['combined', 'packed', 'vhost', 'json', 'unescaped']) {
    await clear();
    expect(await upload(log(format)), format).toMatchObject({ matched: 8, ignored: 3, errors: [], warnings: [] });
    expect(await visited(), format).toEqual({ '/a': [4, 0, 1], '/caf%C3%A9': [2, 0, 0], '/old': [0, 1, 0] });
  }
  await clear();
  await upload(log('combined'));
  for (const format of ['packed', 'vhost']) expect(await upload(log(format)), format).toMatchObject({ repeated: 8 });
  await clear();
  await upload(log('common'));
  expect(await visited()).toEqual({ '/a': [6, 0, 0], '/caf%C3%A9': [2, 0, 0] });
});
