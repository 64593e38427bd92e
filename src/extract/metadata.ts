import { collapseWhitespace } from '../text/strings.js';
import type { Attributes } from './attributes.js';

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
  if (name !== 'html' && name !== 'meta') return;
  const value = (attribute: string): string | undefined =>
    collapseWhitespace(attributes.get(attribute) ?? '') || undefined;
  if (name === 'html') metadata.lang ??= value('lang') ?? value('xml:lang');
  if (name !== 'meta') return;
  if (value('name')?.toLowerCase() === 'description') metadata.description ??= value('content');
  if ((value('property') ?? value('name')) === 'article:published_time' || value('itemprop') === 'datePublished')
    metadata.published ??= value('content');
  if (value('http-equiv')?.toLowerCase() === 'content-language') metadata.lang ??= value('content');
}
