import type { LookupAddress, LookupOptions } from 'node:dns';
import { isIP, type LookupFunction, type Socket } from 'node:net';
import { buildConnector } from 'undici';
import { isLoopbackAddress, type AddressRule } from './addresses.js';
import { failureOf } from './failures.js';
import { authorityOf, proxyFor, tunnel } from './proxy.js';
import { FetchFailure } from './transport.js';

/** A request has its own time-out. This one ends an attempt that the request left behind. */
const CONNECT_MS = 30_000;

/** Node's 250 ms gives up on each address but the last of a host that is merely far away. */
const NEXT_ADDRESS_MS = 1000;

/** Opens connections only to addresses that the rule allows, and keeps those that are open in `sockets`. */
export function guardedConnector(
  rule: AddressRule,
  lookup: LookupFunction,
  sockets: Set<Socket>,
): buildConnector.connector {
  const keep = (socket: Socket): unknown => sockets.add(socket.once('close', () => sockets.delete(socket)));
  const connector = buildConnector({
    // The socket gets the allowed addresses of this one answer, so a name cannot change between check and use.
    lookup: (host, options, callback) =>
      void allowedAddresses(rule, lookup, host, options).then(
        (allowed) => (options.all ? callback(null, allowed) : callback(null, allowed[0].address, allowed[0].family)),
        (error: Error) => callback(error, []),
      ),
    timeout: CONNECT_MS,
    autoSelectFamily: true,
    autoSelectFamilyAttemptTimeout: NEXT_ADDRESS_MS,
  });
  const open = (options: buildConnector.Options): Promise<Socket> =>
    new Promise((resolve, reject) => {
      // undici returns the socket, although its types do not say so.
      keep(connector(options, (error, socket) => (error ? reject(error) : resolve(socket))) as unknown as Socket);
    });

  async function connect(options: buildConnector.Options): Promise<Socket> {
    const { hostname: host, protocol } = options;
    // Node looks up no literal address.
    const refusal = isIP(host) === 0 ? undefined : rule.refusal(host, host);
    if (refusal !== undefined) throw new FetchFailure('blocked', refusal);
    const port = Number(options.port) || (protocol === 'https:' ? 443 : 80);
    const proxy = proxyFor({ protocol, host, port });
    const target = proxy && (await targetForProxy(rule, lookup, host));
    if (proxy !== undefined && target !== undefined) {
      const httpSocket = await tunnel(proxy, authorityOf({ host: target, port }), CONNECT_MS, keep);
      return protocol === 'https:' ? open({ ...options, httpSocket }) : httpSocket;
    }
    const socket = await open(options);
    const { remoteAddress } = socket;
    const late = remoteAddress === undefined ? undefined : rule.refusal(host, remoteAddress);
    if (remoteAddress !== undefined && late === undefined) return socket;
    socket.destroy();
    throw new FetchFailure(late ? 'blocked' : 'passing', late ?? 'the connection was closed at once');
  }

  return (options, callback) =>
    void connect(options).then(
      (socket) => callback(null, socket),
      (error: Error) => callback(error, null),
    );
}

/**
 * A proxy is given the address that was checked, as it might find another for the name. It is given a name only if
 * that is allowed wherever it leads. Undefined for loopback, which to a proxy would be its own machine.
 */
async function targetForProxy(rule: AddressRule, lookup: LookupFunction, host: string): Promise<string | undefined> {
  if (isIP(host) !== 0) return isLoopbackAddress(host) ? undefined : host;
  const found = await allowedAddresses(rule, lookup, host, {}).catch((error: unknown) => {
    if (rule.allowsName(host)) return [];
    const { kind, message } = failureOf(error);
    const advice = `${message}; if only the proxy can look it up, allow that with --allow-host ${host}`;
    throw new FetchFailure(kind, kind === 'blocked' ? message : advice);
  });
  if (found.some(({ address }) => isLoopbackAddress(address))) return undefined;
  // Not every proxy has IPv6.
  return rule.allowsName(host) ? host : (found.find(({ family }) => family === 4) ?? found[0]).address;
}

async function allowedAddresses(
  rule: AddressRule,
  lookup: LookupFunction,
  host: string,
  options: LookupOptions,
): Promise<LookupAddress[]> {
  const answer = await new Promise<string | LookupAddress[]>((resolve, reject) =>
    lookup(host, { ...options, all: true }, (error, addresses) => (error ? reject(error) : resolve(addresses))),
  );
  const found = typeof answer === 'string' ? [{ address: answer, family: isIP(answer) }] : answer;
  const refusals = found.map(({ address }) => rule.refusal(host, address));
  const allowed = found.filter((_, i) => refusals[i] === undefined);
  if (allowed.length > 0) return allowed;
  throw new FetchFailure(refusals[0] ? 'blocked' : 'lasting', refusals[0] ?? 'there is no such host');
}
