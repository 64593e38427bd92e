import type { MiddlewareHandler } from 'hono';
import { routePath } from 'hono/route';
import type { Logger } from 'pino';
import { Problem } from '../contract/problem.js';
import { innerCaller } from './access.js';

/**
 * Logs a line for each request. It names the route and not the address, which may hold users' URLs or a misplaced key.
 *
 * @example app.use(requestLog(pino()))
 */
export function requestLog(log: Logger): MiddlewareHandler {
  return async (c, next) => {
    const start = performance.now();
    await next();
    const { status } = c.res;
    const code = c.error instanceof Problem ? c.error.code : undefined;
    const entry = {
      method: c.req.method,
      route: routePath(c),
      status,
      code,
      ms: Math.round(performance.now() - start),
    };
    if (code === 'overloaded') log.warn(entry, 'request refused');
    else if (status >= 500) log.error({ ...entry, err: c.error }, 'request failed');
    else if (innerCaller(c) === undefined)
      log[['/healthz', '/metrics'].includes(c.req.path) ? 'debug' : 'info'](entry, 'request');
  };
}
