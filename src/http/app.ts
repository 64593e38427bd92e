import type { Context, Hono, MiddlewareHandler } from 'hono';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import type { Catalog } from '../catalog/catalog.js';
import type { Caller } from '../contract/keys.js';
import { Problem } from '../contract/problem.js';
import type { Scanner } from '../crawl/scan/scanner.js';
import type { Watcher } from '../crawl/watch/watcher.js';
import { OWNER, innerCaller } from './access.js';
import { Admission } from './admission.js';
import { Api } from './api.js';
import { docsRoutes } from './docs.js';
import { analysisRoutes } from './routes/analysis.js';
import { clusterRoutes } from './routes/clusters.js';
import { collectionRoutes } from './routes/collections.js';
import { evidenceRoutes } from './routes/evidence.js';
import { findingRoutes } from './routes/findings.js';
import { healthRoute } from './routes/health.js';
import { keyRoutes } from './routes/keys.js';
import { metricsRoutes, type MetricsSource } from './routes/metrics.js';
import { migrationRoutes } from './routes/migration.js';
import { pageRoutes } from './routes/pages.js';
import { robotsRoutes } from './routes/robots.js';
import { scanRoutes } from './routes/scans.js';
import { templateRoutes } from './routes/template.js';
import { trafficRoutes } from './routes/traffic.js';
import { transferRoutes } from './routes/transfer.js';
import { watchRoutes } from './routes/watches.js';
import { webhookRoutes } from './routes/webhooks.js';

export const PROBLEM_TYPE = { 'Content-Type': 'application/problem+json' };

const RETRY_SECONDS = 2;

interface AppOptions {
  /** Runs before every route. */
  middleware?: MiddlewareHandler[];
  /** Tells who is calling. Without it, everyone is the owner, as is a command that can read the database file. */
  identify?: (c: Context) => Promise<Caller>;
  /** Without these, a scan or a watch waits in the store for a service. */
  scanner?: Scanner;
  watcher?: Watcher;
  admission?: Admission;
  metrics?: MetricsSource;
}

export function createApp(
  catalog: Catalog,
  {
    middleware = [],
    identify = async () => OWNER,
    scanner,
    watcher,
    admission = new Admission(),
    metrics,
  }: AppOptions = {},
): Hono {
  const api = new Api(catalog.workers, admission);
  const { app } = api;
  for (const handler of middleware) app.use(handler);
  app.use(async (c, next) => {
    c.header('X-Content-Type-Options', 'nosniff');
    await next();
  });
  for (const path of ['/v1/*', '/metrics'])
    app.use(path, async (c: Context, next) => {
      c.set('caller', innerCaller(c) ?? (await identify(c)));
      await next();
    });

  healthRoute(api, catalog);
  docsRoutes(app, () => api.document());
  for (const addRoutes of [analysisRoutes, collectionRoutes, pageRoutes, clusterRoutes, evidenceRoutes, templateRoutes])
    addRoutes(api, catalog);
  robotsRoutes(api);
  scanRoutes(api, catalog, scanner);
  watchRoutes(api, catalog, watcher);
  trafficRoutes(api, catalog);
  findingRoutes(api, catalog);
  migrationRoutes(api, catalog);
  keyRoutes(api, catalog);
  webhookRoutes(api, catalog);
  transferRoutes(api, catalog, admission);
  if (metrics !== undefined) metricsRoutes(api, metrics);

  app.notFound((c) => {
    const { path, method } = c.req;
    const methods = methodsAt(app, path);
    if (methods.length === 0) {
      const detail = `There is no route ${path}. An id in a path must be percent-encoded. See /docs.`;
      return respond(c, new Problem('route_not_found', detail));
    }
    c.header('Allow', methods.flatMap((one) => (one === 'GET' ? [one, 'HEAD'] : one)).join(', '));
    return respond(c, new Problem('method_not_allowed', `This route takes ${methods.join(' or ')}, not ${method}.`));
  });
  app.onError((error, c) =>
    respond(c, error instanceof Problem ? error : new Problem('internal_error', `pageprint failed: ${error.message}`)),
  );
  return app;
}

/** Those of every route that has the path, the web page's and the documentation's too. */
const methodsAt = ({ router }: Hono, path: string): string[] =>
  ['GET', 'POST', 'PUT', 'DELETE'].filter((method) =>
    router.match(method, path)[0].some(([[, route]]) => route.method === method && !route.path.endsWith('*')),
  );

function respond(context: Context, problem: Problem): Response {
  const document = problem.toDocument();
  if (problem.code === 'unauthorized') context.header('WWW-Authenticate', 'Bearer');
  if (document.status === 503) context.header('Retry-After', String(RETRY_SECONDS));
  return context.body(JSON.stringify(document), document.status as ContentfulStatusCode, PROBLEM_TYPE);
}
