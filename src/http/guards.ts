import { BlockList, isIP } from 'node:net';
import type { MiddlewareHandler } from 'hono';
import { Problem } from '../contract/problem.js';
import { parseWebUrl } from '../util/url.js';
import { innerCaller } from './access.js';

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet('127.0.0.0', 8, 'ipv4');
LOOPBACK.addAddress('::1', 'ipv6');

/** Whether a host can only mean this machine. No name is looked up: its owner could make it mean anything. */
export function isLoopback(host: string): boolean {
  const address = host.replace(/^\[(.*)\]$/, '$1');
  const family = isIP(address);
  return family === 0 ? /^localhost\.?$/i.test(address) : LOOPBACK.check(address, family === 4 ? 'ipv4' : 'ipv6');
}

/**
 * Keeps web pages in the user's browser away from a service on loopback: a foreign `Origin` is a cross-site request,
 * and a foreign `Host` is DNS rebinding. `publicUrl` is the address of a proxy in front of the service.
 *
 * @example app.use(localOnly(new URL('https://pageprint.example.com')))
 */
export function localOnly(publicUrl: URL | undefined): MiddlewareHandler {
  return async (c, next) => {
    if (innerCaller(c) !== undefined) return next();
    const host = parseWebUrl(`http://${c.req.header('host') ?? ''}`);
    if (host === undefined || !(isLoopback(host.hostname) || host.hostname === publicUrl?.hostname)) {
      throw new Problem(
        'foreign_host',
        'Host: must be localhost or a loopback address. Behind a proxy, start the service with --public-url.',
      );
    }
    const stated = c.req.header('origin');
    const origin = parseWebUrl(stated ?? '');
    const isOwn =
      origin !== undefined &&
      (origin.origin === publicUrl?.origin || (isLoopback(origin.hostname) && origin.port === host.port));
    if (stated !== undefined && !isOwn)
      throw new Problem('foreign_origin', 'Origin: requests from the pages of other sites are refused.');
    return next();
  };
}
