import { z } from 'zod';
import type { Api } from '../api.js';

/** Only a service has any, so a command need not load the library. */
export interface MetricsSource {
  text(): Promise<string>;
}

export function metricsRoutes(api: Api, metrics: MetricsSource): void {
  api.route(
    {
      method: 'get',
      path: '/metrics',
      operationId: 'getMetrics',
      role: 'check',
      tag: 'Operating',
      summary: 'Requests, queues, totals and the process, for Prometheus. The role is needed in every collection.',
      isAlwaysAdmitted: true,
      responses: { 200: { description: 'The metrics.', content: { 'text/plain': { schema: z.string() } } } },
    },
    async (c) => c.body(await metrics.text(), 200, { 'Content-Type': 'text/plain; version=0.0.4; charset=utf-8' }),
  );
}
