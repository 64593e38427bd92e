import { collapseWhitespace } from '../../util/strings.js';
import type { Attributes } from './html/attributes.js';

// An unclosed `<title>` or quotation mark takes in the rest of its page.
export const LONGEST_TITLE = 2000;
export const LONGEST_DESCRIPTION = 10_000;

export interface Metadata {
  title?: string;
  description?: string;
  /** The page's own language tag. */
  lang?: string;
  /** Its date of publication, as it is written. */
  published?: string;
}

/** What a page tells social networks of itself, by the Open Graph protocol. */
export interface OpenGraph {
  type?: string;
  title?: string;
  isDated?: boolean;
}

export function noteOpenGraph(graph: OpenGraph, meta: Attributes): void {
  const property = meta.get('property') ?? meta.get('name');
  if (property === 'og:type') graph.type ??= meta.get('content')?.toLowerCase();
  if (property === 'og:title') graph.title ??= meta.get('content');
  if (property === 'article:published_time') graph.isDated = true;
}

/** Notes what a start tag says about the whole page. The first statement of each kind counts. */
export function noteMetadata(metadata: Metadata, name: string, attributes: Attributes): void {
  if (name === 'html') metadata.lang ??= tidied(attributes, 'lang') ?? tidied(attributes, 'xml:lang');
  else if (name === 'meta') noteMeta(metadata, attributes);
}

function noteMeta(metadata: Metadata, meta: Attributes): void {
  const name = tidied(meta, 'name');
  if (name?.toLowerCase() === 'description') metadata.description ??= tidied(meta, 'content');
  if ((tidied(meta, 'property') ?? name) === 'article:published_time' || tidied(meta, 'itemprop') === 'datePublished')
    metadata.published ??= tidied(meta, 'content');
  if (tidied(meta, 'http-equiv')?.toLowerCase() === 'content-language') metadata.lang ??= tidied(meta, 'content');
}

function tidied(attributes: Attributes, name: string): string | undefined {
  const value = attributes.get(name);
  return (value && collapseWhitespace(value)) || undefined;
}
