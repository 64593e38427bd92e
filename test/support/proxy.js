import { once } from 'node:events';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { onTestFinished } from 'vitest';

/** A proxy on loopback whose every tunnel, wherever it was asked to go, leads to one port of loopback. */
export async function startProxy(port, { status = 200 } = {}) {
  const [asked, sockets] = [[], []];
  const server = createServer().on('connect', ({ url, headers }, socket) => {
    asked.push({ to: url, headers });
    sockets.push(socket.on('error', () => {}));
    if (status !== 200) return socket.end(`HTTP/1.1 ${status} No\r\n\r\n`);
    const onward = connect(port, '127.0.0.1').on('error', () => {});
    sockets.push(onward);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket.pipe(onward).pipe(socket);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void [server.close(), ...sockets.map((socket) => socket.destroy())]);
  return { asked, address: `127.0.0.1:${server.address().port}` };
}
