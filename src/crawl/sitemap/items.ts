import type { Alternate } from '../../core/extract/indexing/indexing.js';

export type SitemapItem =
  /** `url` is absolute and normalised, and `lastmod` is an ISO instant. */
  | { kind: 'page'; url: string; lastmod?: string; alternates?: Alternate[] }
  /** A child of an index. */
  | { kind: 'sitemap'; url: string }
  /** What could not be read, and why. It reads on after the file's name and a colon. */
  | { kind: 'fault'; detail: string };

export interface SitemapOptions {
  /** Resolves relative addresses. */
  base?: string;
  /** Only its charset counts, and only for a file that is not UTF-8. */
  contentType?: string;
  /** The CSV column with the addresses: its header, or its number from 1. */
  column?: string;
}

/** The file is of another kind altogether. The message reads on after the file's name and a colon. */
export class NotASitemap extends Error {
  override readonly name = 'NotASitemap';

  constructor(
    message: string,
    readonly isHtml = false,
  ) {
    super(message);
  }
}

/** Takes a file's text piece by piece, with LF as its line end. */
export interface TextReader {
  write(text: string): void;
  /** With `isCut`, the text is known to stop short, and the cause has been named. */
  end(isCut: boolean): void;
}
