import { randomUUID } from 'node:crypto';
import { refuseBinary } from '../contract/limits.js';
import type { Page } from '../contract/page.js';
import type { Settings } from '../contract/settings.js';
import { derivationKey, type Derivation, type Source } from '../fingerprint/analysis.js';
import type { Sentence } from '../fingerprint/sentences.js';
import type { NewPage } from '../store/store.js';
import type { Analyst } from './analyst.js';

/** A page that is yet to be analysed. */
export interface Arrival extends Pick<NewPage, 'id' | 'url' | 'publishedAt' | 'views'> {
  source: Source;
  previousUrls?: string[];
}

/** A page that has been analysed and can be checked or stored. */
export interface Incoming extends NewPage, Arrival {
  /** The key of the settings under which it was analysed. */
  derivation: string;
  wordHashes: Int32Array;
  sentences: Sentence[];
  /** The date that its HTML states. */
  published: string | undefined;
}

export function sourceOf({ html, text, title, description, lang, url }: Page): Source {
  const format = html || typeof text !== 'string' ? 'html' : 'text';
  const content = (format === 'html' ? html : text) ?? '';
  refuseBinary(content, `The page's ${format}`);
  // A program that read a file as UTF-8 may have kept its byte order mark.
  return {
    content: format === 'html' ? content.replace(/^\ufeff/, '') : content,
    format,
    title,
    description,
    lang,
    url,
  };
}

export function takeIn(analyst: Analyst, pages: Page[], settings: Derivation): Promise<Incoming[]> {
  const arrivals = pages.map((page) => {
    const { id, url = null, publishedAt = null, views = null, previousUrls } = page;
    return { id: id ?? url ?? randomUUID(), url, publishedAt, views, previousUrls, source: sourceOf(page) };
  });
  return analysed(analyst, arrivals, settings);
}

export async function analysed(analyst: Analyst, arrivals: Arrival[], settings: Derivation): Promise<Incoming[]> {
  const derivation = derivationKey(settings);
  const results = await analyst.analyze(
    arrivals.map(({ source, url }) => ({ ...source, url: url ?? undefined })),
    settings,
  );
  return results.map((page, i) => {
    const { id, url, publishedAt, views, previousUrls, source } = arrivals[i];
    const { content: _content, url: _url, ...stated } = source;
    return { ...page, id, url, publishedAt, views, previousUrls, source, stated, derivation };
  });
}

/** Analysis runs outside any transaction, so the settings that it ran under may have changed since. */
export async function underSettings(analyst: Analyst, pages: Incoming[], settings: Settings): Promise<Incoming[]> {
  const key = derivationKey(settings);
  const current = pages.every(({ derivation }) => derivation === key)
    ? pages
    : await analysed(analyst, pages, settings);
  return settings.keepHtml
    ? current
    : current.map((page) => ({ ...page, packed: { ...page.packed, html: undefined } }));
}
