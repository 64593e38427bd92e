// Turns the bytes of a request into its pages. It is apart from `tasks.ts`, so that only a thread that needs the
// schemas loads them.
import type { z } from 'zod';
import { SideBySideRequest } from '../contract/evidence.js';
import { jsonEncoding, parseJson } from '../contract/json.js';
import { Page, PagePair } from '../contract/page.js';
import { Problem, parse, type ProblemCode } from '../contract/problem.js';
import { decodePage, type Format } from '../extract/decode.js';

/** The bodies that hold pages, and so may be large. A schema cannot be sent to a thread, but its name can. */
export const PAGE_SCHEMAS = { Page, PagePair, SideBySideRequest };

export type PageSchemaName = keyof typeof PAGE_SCHEMAS;
export type ValueOf<Name extends PageSchemaName> = z.output<(typeof PAGE_SCHEMAS)[Name]>;

export interface SentBody<Name extends PageSchemaName = PageSchemaName> {
  schema: Name;
  bytes: Uint8Array;
  contentType: string;
  format: Format | 'json';
  /** Fields from the query string. Those of the body outrank them. */
  fields: object;
}

/** An error loses its class and its fields on the way from a thread, so a refusal travels as a value. */
export type ReadBody = { value: unknown } | { code: ProblemCode; detail: string };

export function readBody(body: SentBody): ReadBody {
  try {
    return { value: parse(PAGE_SCHEMAS[body.schema], decoded(body), 'body') };
  } catch (error) {
    if (error instanceof Problem) return { code: error.code, detail: error.message };
    throw error;
  }
}

function decoded({ bytes, contentType, format, fields }: SentBody): unknown {
  if (format !== 'json') return { ...fields, [format]: decodePage(bytes, format, contentType) };
  const json = parseJson(bytes, jsonEncoding(bytes, contentType), 'The body');
  return typeof json === 'object' && json !== null && !Array.isArray(json) ? { ...fields, ...json } : json;
}
