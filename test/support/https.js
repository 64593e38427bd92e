import { execFileSync } from 'node:child_process';
import { createHash, createPublicKey } from 'node:crypto';
import { once } from 'node:events';
import { request as forward } from 'node:http';
import { createServer } from 'node:https';
import { onTestFinished } from 'vitest';

let pem;

function certificate() {
  const making = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout -';
  return (pem ??= execFileSync('openssl', making.split(' '), { stdio: ['ignore', 'pipe', 'ignore'] }));
}

/** Makes Chromium trust the proxy. It caches nothing from a server whose certificate it only puts up with. */
export function trustingFlag() {
  const key = createPublicKey(certificate()).export({ type: 'spki', format: 'der' });
  return `--ignore-certificate-errors-spki-list=${createHash('sha256').update(key).digest('base64')}`;
}

/** A reverse proxy on loopback that ends TLS, with a certificate of its own making. Set its `target`. */
export async function startHttpsProxy() {
  const server = createServer({ key: certificate(), cert: certificate() }, (request, response) => {
    const headers = { ...request.headers, 'x-forwarded-proto': 'https' };
    const answer = (from) => from.pipe(response.writeHead(from.statusCode, from.headers));
    const onward = forward(proxy.target + request.url, { method: request.method, headers }, answer);
    request.pipe(onward.on('error', () => response.destroy()));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const proxy = { url: `https://127.0.0.1:${server.address().port}`, target: undefined };
  return proxy;
}
