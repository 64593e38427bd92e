import type { RouteConfig } from '@hono/zod-openapi';
import { z } from 'zod';
import type { Workers } from '../catalog/catalog.js';
import { withDocumentRead } from '../catalog/documents/read-document.js';
import { poolFor } from '../catalog/pools.js';
import {
  PAGE_SCHEMAS,
  pagesOf,
  readBody,
  type PageSchemaName,
  type SentBody,
  type ValueOf,
} from '../catalog/read-body.js';
import { jsonEncoding, parseJson } from '../contract/json.js';
import { LARGEST_PAGE_BYTES, assertBodyArrived, cutShort, tooLarge } from '../contract/limits.js';
import { readJsonLines, type JsonLine } from '../contract/ndjson.js';
import { Page } from '../contract/page.js';
import { Problem, parse } from '../contract/problem.js';
import { HTML_TYPES, type FileFormat } from '../core/extract/format.js';
import { DOCX_TYPE } from '../formats/documents/document.js';
import type { Reservation } from './admission.js';

/**
 * A kind of request body: how it is documented, and how it is read and validated.
 * Hono's own validators would read a body of any size, and only as UTF-8.
 */
export interface Body<Value> {
  description: string;
  content: NonNullable<NonNullable<RouteConfig['request']>['body']>['content'];
  read(received: Received): Promise<Value>;
}

export interface Received {
  request: Request;
  query: object;
  reservation: Reservation;
  workers: Workers;
}

/** Up to this size, decoding a body takes about as long as passing it to a thread and back. */
const MOST_INLINE_BYTES = 1024 * 1024;

const JSON_TYPE = 'application/json';
const NDJSON_TYPES = ['application/x-ndjson', 'application/ndjson', 'application/jsonl', 'application/x-jsonlines'];

export function jsonBody<Schema extends z.ZodType>(schema: Schema, description: string): Body<z.output<Schema>> {
  return {
    description,
    content: { [JSON_TYPE]: { schema } },
    async read(received): Promise<z.output<Schema>> {
      const bytes = await readJsonBytes(received);
      return parse(schema, parseJson(bytes, jsonEncoding(bytes, requestTypeOf(received.request)), 'The body'), 'body');
    },
  };
}

/** JSON that holds two pages, or their ids. */
export function pagesBody<Name extends Exclude<PageSchemaName, 'Page'>>(
  schema: Name,
  description: string,
): Body<ValueOf<Name>> {
  return {
    description,
    content: { [JSON_TYPE]: { schema: PAGE_SCHEMAS[schema] } },
    async read(received): Promise<ValueOf<Name>> {
      const pair = await pagesIn(received, {
        schema,
        bytes: await readJsonBytes(received),
        format: 'json',
        fields: {},
      });
      const [a, b] = await Promise.all(
        [pair.a, pair.b].map(async (one) => (typeof one === 'string' ? one : withDocumentRead(one))),
      );
      return { ...pair, a, b };
    },
  };
}

const FORMAT_OF_TYPE = new Map<string, FileFormat>([
  ...HTML_TYPES.map((type) => [type, 'html'] as const),
  ['text/plain', 'text'],
  ['text/markdown', 'markdown'],
  ['application/pdf', 'documentBase64'],
  [DOCX_TYPE, 'documentBase64'],
  // Some programs send a .docx as this, and the sender of a .doc is told what to do.
  ['application/msword', 'documentBase64'],
]);

const [TEXT, FILE] = [{ schema: z.string() }, { schema: z.string().meta({ format: 'binary' }) }];

export const pageBody: Body<Page> = {
  description:
    'A Page as JSON, or raw with the other fields in the query string: HTML, text or Markdown in any web encoding, a PDF or a Word file.',
  content: {
    [JSON_TYPE]: { schema: Page },
    'text/html': TEXT,
    'text/plain': TEXT,
    'text/markdown': TEXT,
    'application/pdf': FILE,
    [DOCX_TYPE]: FILE,
  },
  async read(received) {
    const type = mediaTypeOf(received.request, [JSON_TYPE, ...FORMAT_OF_TYPE.keys()]);
    const format = FORMAT_OF_TYPE.get(type) ?? 'json';
    const bytes = await readBytes(received);
    return withDocumentRead(await pagesIn(received, { schema: 'Page', bytes, format, fields: received.query }));
  },
};

/** It is declared as text: a generated client would read or write one object, and not a line for each. */
export const ndjsonContentOf = (row: z.ZodType): { schema: z.ZodType } => ({
  schema: z.string().describe(`A line of JSON for each \`${row.meta()?.id}\`.`),
});

export const batchBody: Body<AsyncIterable<JsonLine>> = {
  description: 'An array of up to 32 MiB; or a Page a line, each of up to 32 MiB, with no limit to the batch.',
  content: { [JSON_TYPE]: { schema: z.array(Page) }, [NDJSON_TYPES[0]]: ndjsonContentOf(Page) },
  async read(received) {
    const contentType = requestTypeOf(received.request);
    return mediaTypeOf(received.request, [...NDJSON_TYPES, JSON_TYPE]) === JSON_TYPE
      ? asLines(await readBytes(received), contentType)
      : readJsonLines(streamOf(received), contentType);
  },
};

/** Generated clients can send only an array: they would encode a text of lines as one JSON string. */
async function* asLines(bytes: Uint8Array, contentType: string): AsyncGenerator<JsonLine> {
  const [bracket, brace] = [bytes.indexOf(0x5b), bytes.indexOf(0x7b)];
  const startsWithObject = brace >= 0 && (bracket < 0 || brace < bracket);
  const items = startsWithObject ? undefined : parseJson(bytes, jsonEncoding(bytes, contentType), 'The body');
  if (!Array.isArray(items))
    throw new Problem(
      'unsupported_media_type',
      `Content-Type: ${JSON_TYPE} is for an array of pages. For a page a line, send ${NDJSON_TYPES[0]}.`,
    );
  for (const [i, value] of items.entries()) yield { line: i + 1, bytes: bytes.length / items.length, value };
}

/** A body of any size, which is worked on as it arrives. */
function streamOf({ request, reservation }: Received): AsyncGenerator<Uint8Array> {
  reservation.enter('streams');
  return chunksOf(request, reservation);
}

/** The same, for a reader that tells gzip by its first bytes. */
export function fileOf(received: Received): AsyncGenerator<Uint8Array> {
  assertCoding(received.request, ['gzip', 'x-gzip']);
  return streamOf(received);
}

/** Many clients read no answer until they have sent everything, and would see only a broken connection. */
export async function discardRest({ request, reservation }: Received): Promise<void> {
  const chunks = chunksOf(request, reservation);
  try {
    while (!(await chunks.next()).done);
  } catch {
    // The answer is already known, and whoever has stopped sending can read it.
  }
}

export const requestTypeOf = (request: Request): string => request.headers.get('content-type') ?? '';

function assertCoding(request: Request, understood: string[]): void {
  const coding = request.headers.get('content-encoding')?.toLowerCase() || 'identity';
  if (coding !== 'identity' && !understood.includes(coding))
    throw new Problem('unsupported_media_type', `Content-Encoding: "${coding}" is not read. Send the body unpacked.`);
}

function mediaTypeOf(request: Request, accepted: string[]): string {
  assertCoding(request, []);
  const type = requestTypeOf(request).split(';')[0].trim().toLowerCase();
  if (accepted.includes(type)) return type;
  throw new Problem(
    'unsupported_media_type',
    `Content-Type: must be ${accepted.join(' or ')}, but is ${type === '' ? 'missing' : `"${type}"`}.`,
  );
}

async function pagesIn<Name extends PageSchemaName>(
  { request, workers }: Received,
  body: Omit<SentBody<Name>, 'contentType'>,
): Promise<ValueOf<Name>> {
  const pool = poolFor([{ format: 'text', content: body.bytes }]);
  const sent = { ...body, contentType: requestTypeOf(request) };
  return (
    sent.bytes.length <= MOST_INLINE_BYTES ? pagesOf(sent) : await workers.analyse(pool, readBody, sent)
  ) as ValueOf<Name>;
}

async function readJsonBytes(received: Received): Promise<Uint8Array> {
  // A request with nothing to say, such as a PUT that only creates, need not send "{}".
  if (!received.request.headers.has('content-type') && (await readBytes(received)).length === 0)
    return Buffer.from('{}');
  mediaTypeOf(received.request, [JSON_TYPE]);
  return readBytes(received);
}

async function readBytes({ request, reservation }: Received): Promise<Uint8Array> {
  if (Number(request.headers.get('content-length')) > LARGEST_PAGE_BYTES) throw tooLarge('The body');
  let parts: Uint8Array[] | undefined = [];
  let bytes = 0;
  for await (const chunk of chunksOf(request, reservation)) {
    bytes += chunk.length;
    if (bytes > LARGEST_PAGE_BYTES) throw tooLarge('The body');
    // A body that finds no room is still read to its end, so that its sender gets to see the refusal.
    if (parts !== undefined && reservation.holdBody(bytes)) parts.push(chunk);
    else parts = undefined;
  }
  if (parts === undefined) throw reservation.refusal('bodies');
  return Buffer.concat(parts);
}

async function* chunksOf(request: Request, reservation: Reservation): AsyncGenerator<Uint8Array> {
  // The stream is never cancelled: that would close the connection before the client has read why.
  const reader = request.body?.getReader();
  if (reader === undefined) return;
  let bytes = 0;
  try {
    const read = (): ReturnType<typeof reader.read> =>
      reservation.fromClient(reader.read(), ({ value }) => value?.length ?? 0);
    for (let next = await read(); !next.done; next = await read()) {
      bytes += next.value.length;
      yield next.value;
    }
    assertBodyArrived(request, bytes);
  } catch (cause) {
    if (cause instanceof Problem) throw cause;
    throw cutShort({ cause });
  } finally {
    reader.releaseLock();
  }
}
