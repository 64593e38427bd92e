import type { MiddlewareHandler } from 'hono';
import { csrf } from 'hono/csrf';
import { parseWebUrl } from '../util/url.js';

const HEADERS = {
  'Content-Security-Policy':
    "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
  // With `no-referrer`, browsers would send our own forms with `Origin: null`.
  'Referrer-Policy': 'same-origin',
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cache-Control': 'no-store',
};

export const strictHeaders: MiddlewareHandler = async (c, next) => {
  for (const [name, value] of Object.entries(HEADERS)) c.header(name, value);
  await next();
};

/** Refuses a form unless the browser vouches that it comes from our own page. Behind a proxy, the scheme may differ. */
export const ownFormsOnly = (publicUrl: URL | undefined): MiddlewareHandler =>
  csrf({
    origin: (origin, c) =>
      c.req.header('sec-fetch-site') === undefined &&
      (origin === publicUrl?.origin || parseWebUrl(origin)?.host === c.req.header('host')),
  });
