import type { DocumentFormat } from '../../formats/documents/document.js';
import type { Signs } from './signs.js';
import type { Size } from './size.js';

/** What a page's markup tells of it beside its text. It is empty for an ordinary page, and its URLs are normalised. */
export interface Markup extends Signs, Size {
  /** What its text was read from, if neither HTML nor plain text. */
  document?: DocumentFormat;
  /** A canonical link outside the head, which Google ignores, if the head and the headers have none. */
  bodyCanonical?: string;
  /** Up to four of its `rel=next` and `rel=prev` links and its links to page numbers, the nearest first. */
  pager?: string[];
  /** When it asks to leave search results, as an ISO 8601 instant. */
  unavailableAfter?: string;
}

/** Whether it is served as a file, which has headers but no tags. Markdown becomes a web page. */
export const isDownload = ({ markup }: { markup: Markup }): boolean =>
  markup.document === 'pdf' || markup.document === 'docx';
