import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

/** A webhook's receiver on loopback. `answer` gets each request's number, and gives `[status, headers]` or 'hang'. */
export async function startReceiver(answer = () => [204]) {
  const received = [];
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const reply = answer(received.length);
    received.push({ path: request.url, headers: request.headers, body, event: JSON.parse(body) });
    if (reply !== 'hang') response.writeHead(...reply).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  return { url: `http://127.0.0.1:${server.address().port}/hook?b=1&a=%7e`, received };
}
