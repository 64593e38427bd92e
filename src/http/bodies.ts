import type { ZodContentObject } from '@asteasolutions/zod-to-openapi';
import { z } from 'zod';
import { jsonEncoding, parseJson } from '../contract/json.js';
import { LARGEST_PAGE_BYTES, readBounded, tooLarge } from '../contract/limits.js';
import { readJsonLines, type JsonLine } from '../contract/ndjson.js';
import { Page } from '../contract/page.js';
import { Problem, parse } from '../contract/problem.js';
import { decodePage } from '../extract/decode.js';

/**
 * A kind of request body: how it is documented, and how it is read and validated.
 * Hono's own validators would read a body of any size, and only as UTF-8.
 */
export interface Body<Value> {
  description: string;
  content: ZodContentObject;
  read(request: Request, query: object): Promise<Value>;
}

const JSON_TYPE = 'application/json';
const NDJSON_TYPES = ['application/x-ndjson', 'application/ndjson', 'application/jsonl', 'application/x-jsonlines'];
const HTML_TYPES = ['text/html', 'application/xhtml+xml'];

export function jsonBody<Schema extends z.ZodType>(schema: Schema, description: string): Body<z.output<Schema>> {
  return {
    description,
    content: { [JSON_TYPE]: { schema } },
    async read(request): Promise<z.output<Schema>> {
      // A request with nothing to say, such as a PUT that only creates, need not send "{}".
      if (!request.headers.has('content-type') && (await readBytes(request)).length === 0)
        return parse(schema, {}, 'body');
      mediaTypeOf(request, [JSON_TYPE]);
      return parse(schema, await readJson(request), 'body');
    },
  };
}

export const pageBody: Body<Page> = {
  description: 'A Page as JSON, or raw HTML or text in any web encoding with the other fields in the query string.',
  content: { [JSON_TYPE]: { schema: Page }, 'text/html': { schema: z.string() }, 'text/plain': { schema: z.string() } },
  async read(request, query) {
    const type = mediaTypeOf(request, [JSON_TYPE, ...HTML_TYPES, 'text/plain']);
    if (type === JSON_TYPE) {
      const json = await readJson(request);
      const isObject = typeof json === 'object' && json !== null && !Array.isArray(json);
      return parse(Page, isObject ? { ...query, ...json } : json, 'body');
    }
    const format = HTML_TYPES.includes(type) ? 'html' : 'text';
    return parse(
      Page,
      { ...query, [format]: decodePage(await readBytes(request), format, contentTypeOf(request)) },
      'body',
    );
  },
};

export const batchBody: Body<AsyncIterable<JsonLine>> = {
  description: 'A Page a line. A line may have 32 MiB; the batch has no limit.',
  content: { [NDJSON_TYPES[0]]: { schema: Page } },
  async read(request) {
    mediaTypeOf(request, NDJSON_TYPES);
    return readJsonLines(chunksOf(request), contentTypeOf(request));
  },
};

const contentTypeOf = (request: Request): string => request.headers.get('content-type') ?? '';

function mediaTypeOf(request: Request, accepted: string[]): string {
  const coding = request.headers.get('content-encoding') ?? 'identity';
  if (coding !== 'identity')
    throw new Problem('unsupported_media_type', `Content-Encoding: "${coding}" is not read. Send the body unpacked.`);
  const type = contentTypeOf(request).split(';')[0].trim().toLowerCase();
  if (accepted.includes(type)) return type;
  throw new Problem(
    'unsupported_media_type',
    `Content-Type: must be ${accepted.join(' or ')}, but is ${type === '' ? 'missing' : `"${type}"`}.`,
  );
}

async function readJson(request: Request): Promise<unknown> {
  const bytes = await readBytes(request);
  return parseJson(bytes, jsonEncoding(bytes, contentTypeOf(request)), 'The body');
}

async function readBytes(request: Request): Promise<Uint8Array> {
  if (Number(request.headers.get('content-length')) > LARGEST_PAGE_BYTES) throw tooLarge('The body');
  return readBounded(chunksOf(request), 'The body');
}

export async function* chunksOf(request: Request): AsyncGenerator<Uint8Array> {
  try {
    // Cancelling the stream would close the connection before the client has read why.
    if (request.body !== null) yield* request.body.values({ preventCancel: true });
  } catch (cause) {
    throw new Problem('malformed_request', 'The body ended before it was complete.', { cause });
  }
}
