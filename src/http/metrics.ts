// What the service tells Prometheus. No label takes its value from a request or a collection, so their sets are bounded.
import type { MiddlewareHandler } from 'hono';
import { routePath } from 'hono/route';
import { Counter, Gauge, Histogram, Registry, collectDefaultMetrics } from 'prom-client';
import type { Catalog } from '../catalog/catalog.js';
import { Problem } from '../contract/problem.js';
import { VERSION } from '../contract/version.js';
import type { Reader } from '../store/store.js';
import { walk } from '../util/walk.js';
import { innerCaller } from './access.js';
import type { Admission } from './admission.js';

const SECONDS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60];
const METHODS = ['GET', 'HEAD', 'POST', 'PUT', 'DELETE'];
const MOST_SCANS = 1000;

/** Node's collectors cannot be stopped, so a process has them once. They start with the first scrape. */
let processRegistry: Registry | undefined;

function processMetrics(): Promise<string> {
  if (processRegistry === undefined) {
    processRegistry = new Registry();
    collectDefaultMetrics({ register: processRegistry });
  }
  return processRegistry.metrics();
}

export class Metrics {
  readonly #catalog: Catalog;
  readonly #admission: Admission;
  readonly #registry = new Registry();
  readonly #requests = new Counter({
    name: 'pageprint_requests_total',
    help: 'Answered requests.',
    labelNames: ['method', 'route', 'status'],
    registers: [this.#registry],
  });
  readonly #durations = new Histogram({
    name: 'pageprint_request_duration_seconds',
    help: "From a request's head to the start of its answer.",
    labelNames: ['method', 'route'],
    buckets: SECONDS,
    registers: [this.#registry],
  });
  readonly #problems = new Counter({
    name: 'pageprint_problems_total',
    help: 'Refused and failed requests, by error code.',
    labelNames: ['code'],
    registers: [this.#registry],
  });

  constructor(catalog: Catalog, admission: Admission) {
    this.#catalog = catalog;
    this.#admission = admission;
  }

  readonly middleware: MiddlewareHandler = async (c, next) => {
    const start = performance.now();
    await next();
    if (innerCaller(c) !== undefined) return;
    const labels = { method: METHODS.includes(c.req.method) ? c.req.method : 'other', route: routePath(c) };
    this.#durations.observe(labels, (performance.now() - start) / 1000);
    this.#requests.inc({ ...labels, status: c.res.status });
    if (c.error !== undefined)
      this.#problems.inc({ code: c.error instanceof Problem ? c.error.code : 'internal_error' });
  };

  async text(): Promise<string> {
    const state = await this.#state();
    return (await Promise.all([this.#registry.metrics(), state.metrics(), processMetrics()])).join('\n');
  }

  async #state(): Promise<Registry> {
    const registry = new Registry();
    const gauge = (name: string, help: string, ...labelNames: string[]): Gauge =>
      new Gauge({ name: `pageprint_${name}`, help, labelNames, registers: [registry] });
    gauge('build_info', 'The release.', 'version').set({ version: VERSION }, 1);

    const threads = gauge('lane_threads', 'Analysis threads.', 'lane');
    const tasks = gauge('lane_tasks', 'Analysis tasks.', 'lane', 'state');
    for (const [lane, load] of Object.entries(this.#catalog.workers.load())) {
      threads.set({ lane }, load.threads);
      for (const state of ['running', 'waiting'] as const) tasks.set({ lane, state }, load[state]);
    }

    const used = gauge('admission_used', 'What the requests under way hold.', 'room');
    const limit = gauge('admission_limit', 'What they may hold.', 'room');
    for (const { room, ...load } of this.#admission.load) {
      used.set({ room }, load.used);
      limit.set({ room }, load.size);
    }

    // A scrape matters most when the store has failed.
    const totals = await this.#catalog.store.read(totalsOf).catch(() => undefined);
    gauge('store_readable', 'Whether the store answered this scrape.').set(Number(totals !== undefined));
    if (totals === undefined) return registry;
    gauge('collections', 'Collections.').set(totals.collections);
    gauge('pages', 'Stored pages.').set(totals.pages);
    gauge('stale_pages', 'Pages that wait to be reindexed.').set(totals.stale);
    gauge('unfinished_scans', "The service's queued and running scans.").set(totals.scans);
    return registry;
  }
}

async function totalsOf(reader: Reader): Promise<Record<'collections' | 'pages' | 'stale' | 'scans', number>> {
  const totals = { collections: 0, pages: 0, stale: 0 };
  for await (const collections of walk(reader.collections.bind(reader), ({ name }) => name)) {
    for (const { key, pages } of collections) {
      totals.collections += 1;
      totals.pages += pages;
      totals.stale += await reader.countStale(key);
    }
  }
  return { ...totals, scans: (await reader.scans.unfinished('service', MOST_SCANS)).length };
}
