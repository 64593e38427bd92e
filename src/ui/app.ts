import { Hono, type Context } from 'hono';
import { Problem } from '../contract/problem.js';
import { assetRoutes } from './assets.js';
import { ownFormsOnly, strictHeaders } from './guards.js';
import { renderFailure, respond } from './respond.js';
import type { Service } from './service.js';
import { SlowAnswers } from './slow-answers.js';
import { clusterView } from './views/cluster.js';
import { clustersView } from './views/clusters.js';
import { compareView } from './views/compare.js';
import { downloadView } from './views/download.js';
import { draftView } from './views/draft.js';
import { exportsView } from './views/exports.js';
import { findingsView } from './views/findings.js';
import { keysView } from './views/keys.js';
import { migrationRowView } from './views/migration-row.js';
import { migrationView } from './views/migration.js';
import { overviewView } from './views/overview.js';
import { pageView } from './views/page.js';
import { pagesView } from './views/pages.js';
import { robotsView } from './views/robots.js';
import { scanView } from './views/scan.js';
import { scansView } from './views/scans.js';
import { settingsView } from './views/settings.js';
import { signInView } from './views/sign-in.js';
import { startView } from './views/start.js';
import { templateView } from './views/template.js';
import { trafficView } from './views/traffic.js';
import { watchChangesView } from './views/watch-changes.js';
import { watchView } from './views/watch.js';
import { Visit, type View } from './visit.js';

/** How long a view waits for a slow answer before it is shown without. */
const WAIT_MS = 700;

export const VIEWS: View[] = [
  ...[startView, signInView, keysView, robotsView],
  ...[overviewView, findingsView, clustersView, clusterView, pagesView, pageView, compareView, draftView],
  ...[scansView, scanView, watchView, trafficView, templateView, settingsView, exportsView, downloadView],
  watchChangesView,
  ...[migrationView, migrationRowView],
];

/** Add it after the API's routes: it answers a browser's request for any address that those do not have. */
export function webPage(service: Service): Hono {
  const app = new Hono();
  const slow = new SlowAnswers(WAIT_MS);
  const visits = new WeakMap<Context, Visit>();
  function visitOf(c: Context): Visit {
    const visit = visits.get(c) ?? new Visit(c, service, slow);
    visits.set(c, visit);
    return visit;
  }

  assetRoutes(app);
  for (const view of VIEWS) {
    app.on(view.actions ? ['GET', 'POST'] : ['GET'], view.path, strictHeaders, ownFormsOnly(service.publicUrl), (c) =>
      respond(visitOf(c), view),
    );
  }
  app.get('*', async (c, next) => {
    if (c.req.path.startsWith('/v1/') || !c.req.header('accept')?.includes('text/html')) return next();
    const { pathname, search } = new URL(c.req.url);
    if (/^\/c\/.*[^/]\/$/.test(pathname)) return c.redirect(visitOf(c).places.top(pathname.slice(1, -1)) + search, 308);
    return strictHeaders(c, async () => {
      await visitOf(c).identify();
      throw new Problem('route_not_found', 'There is nothing at this address.');
    });
  });
  app.onError((error, c) => renderFailure(visitOf(c), error));
  return app;
}
