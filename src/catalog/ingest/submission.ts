import { randomUUID } from 'node:crypto';
import { refuseBinary } from '../../contract/limits.js';
import type { Page } from '../../contract/page.js';
import type { Analysed, AnalysisSettings, PageSource } from '../../core/fingerprint/analysis.js';
import { analyze } from '../../core/match/analyze.js';
import type { NewPage } from '../../store/pages.js';
import { hasExpired } from '../reindex/expiry.js';

/** A page that is yet to be analysed. */
export interface Submission extends Pick<NewPage, 'id' | 'url' | 'publishedAt' | 'views'> {
  source: PageSource;
  previousUrls?: string[];
  translations?: string[];
}

export function sourceOf({ html, text, document, title, description, lang, url }: Page): PageSource {
  const format = html || typeof text !== 'string' ? 'html' : 'text';
  const content = (format === 'html' ? html : text) ?? '';
  refuseBinary(content, `The page's ${format}`);
  // A program that read a file as UTF-8 may have kept its byte order mark.
  return {
    content: format === 'html' ? content.replace(/^\ufeff/, '') : content,
    format,
    document,
    title,
    description,
    lang,
    url,
  };
}

export function submissionOf(page: Page): Submission {
  const { id, url = null, publishedAt = null, views = null, previousUrls, translations } = page;
  return { id: id ?? url ?? randomUUID(), url, publishedAt, views, previousUrls, translations, source: sourceOf(page) };
}

/** For a page that is not to be stored. */
export function analyzeSent(source: PageSource, settings: AnalysisSettings): Analysed {
  const page = analyze(source, settings);
  page.analysis.noindex ||= hasExpired(page.analysis);
  return page;
}
