import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { request as forward } from 'node:http';
import { createServer } from 'node:https';
import { onTestFinished } from 'vitest';

let pem;

/** A reverse proxy on loopback that ends TLS, with a certificate of its own making. Set its `target`. */
export async function startHttpsProxy() {
  const making = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout -';
  pem ??= execFileSync('openssl', making.split(' '), { stdio: ['ignore', 'pipe', 'ignore'] });
  const server = createServer({ key: pem, cert: pem }, (request, response) => {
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
