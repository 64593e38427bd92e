import { collapseWhitespace } from '../text/strings.js';
import type { Attributes } from './parse.js';

// An unclosed `<title>` or quotation mark takes in the rest of its page.
export const LONGEST_TITLE = 2000;
export const LONGEST_DESCRIPTION = 10_000;

export interface Metadata {
  title?: string;
  description?: string;
  /** The page's own language tag. */
  lang?: string;
}

/** Notes what a start tag says about the whole page. The first statement of each kind counts. */
export function noteMetadata(metadata: Metadata, name: string, attributes: Attributes): void {
  const value = (attribute: string): string | undefined =>
    collapseWhitespace(attributes.get(attribute) ?? '') || undefined;
  if (name === 'html') metadata.lang ??= value('lang') ?? value('xml:lang');
  if (name !== 'meta') return;
  if (value('name')?.toLowerCase() === 'description') metadata.description ??= value('content');
  if (value('http-equiv')?.toLowerCase() === 'content-language') metadata.lang ??= value('content');
}
