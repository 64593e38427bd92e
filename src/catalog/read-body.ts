// Turns the bytes of a request into its pages.
import type { z } from 'zod';
import { SideBySideRequest } from '../contract/evidence.js';
import { jsonEncoding, parseJson } from '../contract/json.js';
import { Page, PagePair } from '../contract/page.js';
import { parse } from '../contract/problem.js';
import { pageContentOf, type FileFormat } from '../core/extract/format.js';
import type { Catalog } from './catalog.js';

/** The bodies that hold pages, and so may be large. A schema cannot be sent to a thread, but its name can. */
export const PAGE_SCHEMAS = { Page, PagePair, SideBySideRequest };

export type PageSchemaName = keyof typeof PAGE_SCHEMAS;
export type ValueOf<Name extends PageSchemaName> = z.output<(typeof PAGE_SCHEMAS)[Name]>;

export interface SentBody<Name extends PageSchemaName = PageSchemaName> {
  schema: Name;
  bytes: Uint8Array;
  contentType: string;
  format: FileFormat | 'json';
  /** Fields from the query string. Those of the body outrank them. */
  fields: object;
}

export const pagesOf = (body: SentBody): unknown => parse(PAGE_SCHEMAS[body.schema], decoded(body), 'body');

export const readBody = (_catalog: Catalog, body: SentBody): unknown => pagesOf(body);

function decoded({ bytes, contentType, format, fields }: SentBody): unknown {
  if (format !== 'json') return { ...fields, ...pageContentOf(bytes, format, contentType) };
  const json = parseJson(bytes, jsonEncoding(bytes, contentType), 'The body');
  return typeof json === 'object' && json !== null && !Array.isArray(json) ? { ...fields, ...json } : json;
}
