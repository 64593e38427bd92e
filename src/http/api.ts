import { OpenAPIHono, type RouteConfig } from '@hono/zod-openapi';
import type { Context } from 'hono';
import type { BlankEnv } from 'hono/types';
import { z } from 'zod';
import type { Workers } from '../catalog/catalog.js';
import { ClusterRow } from '../contract/answers.js';
import { EVERY_COLLECTION, type Role } from '../contract/keys.js';
import { Problem, ProblemDocument, parse } from '../contract/problem.js';
import { ExportRecord } from '../contract/transfer.js';
import { VERSION } from '../contract/version.js';
import { requireRole } from './access.js';
import type { Admission } from './admission.js';
import type { Body, Received } from './bodies.js';

export type ResponseConfig = RouteConfig['responses'][string];

type Shape = Record<string, z.ZodType>;
type Parsed<Fields extends Shape> = z.output<z.ZodObject<Fields>>;

interface Route<Params extends Shape, Query extends Shape, Value> {
  method: 'get' | 'post' | 'put' | 'delete';
  /** In OpenAPI's notation: `/v1/collections/{collection}`. */
  path: string;
  operationId: string;
  tag: string;
  summary: string;
  /** The role that a key needs: in the path's collection, or else in every collection. */
  role: Role | 'any';
  /** For a route that must answer while the service is overloaded. */
  isAlwaysAdmitted?: boolean;
  params?: Params;
  query?: Query;
  body?: Body<Value>;
  responses: Record<number, ResponseConfig>;
}

type Handler<Params extends Shape, Query extends Shape, Value> = (
  context: Context,
  input: { params: Parsed<Params>; query: Parsed<Query>; body: Value; received: Received },
) => Promise<Response>;

export const answer = (description: string, schema: z.ZodType): ResponseConfig => ({
  description,
  content: { 'application/json': { schema } },
});

const FAILURE: ResponseConfig = {
  description: 'The cause of a failure.',
  content: { 'application/problem+json': { schema: ProblemDocument } },
};

/** The lines of NDJSON that no answer in JSON has. */
const ROWS = [ClusterRow, ExportRecord];

const patternOf = (path: string): string => path.replace(/\{(\w+)\}/g, ':$1');

/** Of a repeated parameter Hono gives the first value, which would answer another question than was asked. */
function queryOf({ req }: Context): Record<string, string> {
  const repeated = Object.entries(req.queries()).find(([, values]) => new Set(values).size > 1);
  if (repeated === undefined) return req.query();
  throw new Problem('invalid_request', `${repeated[0]}: must be given once. In a list, commas separate the items.`);
}

/**
 * Routes whose schemas both validate their requests and generate their OpenAPI document. They do not go through
 * `app.openapi`, which would read a JSON body of any size before the request is admitted.
 */
export class Api {
  readonly app = new OpenAPIHono<BlankEnv>();
  readonly #registry = this.app.openAPIRegistry;

  constructor(
    private readonly workers: Workers,
    private readonly admission: Admission,
  ) {
    this.#registry.registerComponent('securitySchemes', 'apiKey', {
      type: 'http',
      scheme: 'bearer',
      description: 'Needed if the service has PAGEPRINT_API_KEY set, or once a key has been made.',
    });
    // Only a schema that is made after the library has loaded can be registered.
    for (const row of ROWS) this.#registry.register(String(row.meta()?.id), row.clone());
  }

  route<Params extends Shape, Query extends Shape, Value>(
    route: Route<Params, Query, Value>,
    handler: Handler<Params, Query, Value>,
  ): void {
    const { method, path, operationId, tag, summary, role, body } = route;
    const params = z.object(route.params ?? ({} as Params));
    // A mistyped parameter is refused: ignoring it would answer another question than was asked.
    const query = z.strictObject(route.query ?? ({} as Query));
    this.#registry.registerPath({
      method,
      path,
      operationId,
      summary,
      description: role === 'any' ? 'Any key will do.' : `Needs the role \`${role}\`.`,
      tags: [tag],
      request: {
        params,
        query,
        body: body && { description: body.description, content: body.content, required: true },
      },
      responses: { ...route.responses, default: FAILURE },
    });
    const onlyReads = method === 'get' || role === 'any' || role === 'check';
    this.app.on(method, patternOf(path), async (context) => {
      if (role !== 'any') requireRole(context, role, context.req.param('collection') ?? EVERY_COLLECTION);
      const input = {
        params: parse(params, context.req.param(), 'path'),
        query: parse(query, queryOf(context), 'query string'),
      };
      const reservation = this.admission.reservation();
      try {
        const received = { request: context.req.raw, query: input.query, reservation, workers: this.workers };
        const value = (await body?.read(received)) as Value;
        if (!route.isAlwaysAdmitted) reservation.begin(onlyReads ? 'reads' : 'writes');
        return await handler(context, { ...input, body: value, received });
      } finally {
        reservation.leave();
      }
    });
  }

  /** Documents a request that the service sends. */
  outgoing(name: string, summary: string, schema: z.ZodType): void {
    this.#registry.registerWebhook({
      method: 'post',
      path: name,
      summary,
      request: { body: { content: { 'application/json': { schema } } } },
      responses: { '2XX': { description: 'It is taken. After any other answer, it is sent again.' } },
    });
  }

  /** A route that needs no key and no room. */
  open(
    route: Pick<Route<Shape, Shape, unknown>, 'path' | 'operationId' | 'tag' | 'summary' | 'responses'>,
    handler: (context: Context) => Promise<Response>,
  ): void {
    const { tag, responses, ...rest } = route;
    this.#registry.registerPath({
      ...rest,
      method: 'get',
      tags: [tag],
      security: [],
      responses: { ...responses, default: FAILURE },
    });
    this.app.get(route.path, handler);
  }

  document(): object {
    return this.app.getOpenAPI31Document({
      openapi: '3.1.0',
      info: {
        title: 'pageprint',
        version: VERSION,
        description: 'Finds duplicate and near-duplicate web content, and shows the evidence.',
      },
      // Relative to the document, so that it holds under a proxy's path.
      servers: [{ url: '.' }],
      security: [{ apiKey: [] }, {}],
    });
  }
}
