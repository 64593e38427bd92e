import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { run } from '../support/program.js';
import { startProxy } from '../support/proxy.js';
import { temporaryFolder } from '../support/service.js';
import { pageOf } from '../support/site.js';

test("the command scans an https site through HTTPS_PROXY, and checks the site's certificate", async () => {
  const cwd = temporaryFolder();
  const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=site.test -addext subjectAltName=DNS:site.test';
  execFileSync('openssl', `${request} -keyout key -out cert`.split(' '), { cwd, stdio: 'ignore' });
  const [key, cert] = ['key', 'cert'].map((name) => readFileSync(join(cwd, name)));
  const site = createServer({ key, cert }, ({ url }, response) =>
    response
      .writeHead(url === '/' || url === '/copy' ? 200 : 404, { 'content-type': 'text/html' })
      .end(pageOf('same', { links: ['/copy'] })),
  );
  await once(site.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => site.close().closeAllConnections());
  const proxy = await startProxy(site.address().port);
  const env = { https_proxy: proxy.address, no_proxy: 'other.test', NODE_EXTRA_CA_CERTS: join(cwd, 'cert') };

  expect((await run(['scan', 'https://site.test'], { cwd, env })).stdout).toContain('/copy');
  expect(new Set(proxy.asked.map(({ to }) => to))).toEqual(new Set(['site.test:443']));
  const { stdout, stderr } = await run(['scan', 'https://impostor.test'], { cwd, env });
  expect(stdout + stderr).toContain('is for another host');
});
