import type { DocumentFormat } from '../../formats/documents/document.js';
import type { Signs } from './signs.js';
import type { Size } from './size.js';

export const SCRIPT_CHANGES = ['text', 'title', 'links', 'canonical', 'hreflang', 'noindex'] as const;

export type ScriptChange = (typeof SCRIPT_CHANGES)[number];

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
  /** If a browser rendered it, what differs from the HTML that its server sent. */
  rendered?: ScriptChange[];
  /** That HTML would give a wrong picture of it. */
  drawn?: true;
  /** The canonical of that HTML, if a script changed it. */
  rawCanonical?: string;
}

/** Whether it is served as a file, which has headers but no tags. Markdown becomes a web page. */
export const isDownload = ({ markup }: { markup: Markup }): boolean =>
  markup.document === 'pdf' || markup.document === 'docx';
