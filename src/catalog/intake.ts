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

export function arrivalOf(page: Page): Arrival {
  const { id, url = null, publishedAt = null, views = null, previousUrls } = page;
  return { id: id ?? url ?? randomUUID(), url, publishedAt, views, previousUrls, source: sourceOf(page) };
}

export const takeIn = (analyst: Analyst, pages: Page[], settings: Derivation): Promise<Incoming[]> =>
  analysed(analyst, pages.map(arrivalOf), settings);

export const analysed = async (analyst: Analyst, arrivals: Arrival[], settings: Derivation): Promise<Incoming[]> => [
  ...(await analysedInTurn(analyst, arrivals, settings)),
];

/** The pages can be gone through once, and each takes up its memory only then. */
export async function analysedInTurn(
  analyst: Analyst,
  arrivals: Arrival[],
  settings: Derivation,
): Promise<Iterable<Incoming>> {
  const derivation = derivationKey(settings);
  const results = await analyst.analyze(
    arrivals.map(({ source, url }) => ({ ...source, url: url ?? undefined })),
    settings,
  );
  function* pages(): Generator<Incoming> {
    let next = 0;
    for (const page of results) {
      const { id, url, publishedAt, views, previousUrls, source } = arrivals[next++];
      const { content: _content, url: _url, ...stated } = source;
      yield Object.assign(page, { id, url, publishedAt, views, previousUrls, source, stated, derivation });
    }
  }
  return pages();
}

export const asKept = (page: Incoming, { keepHtml }: Settings): Incoming =>
  keepHtml ? page : { ...page, packed: { ...page.packed, html: undefined } };

/** Analysis runs outside any transaction, so the settings that it ran under may have changed since. */
export async function underSettings(analyst: Analyst, pages: Incoming[], settings: Settings): Promise<Incoming[]> {
  const key = derivationKey(settings);
  const current = pages.every(({ derivation }) => derivation === key)
    ? pages
    : await analysed(analyst, pages, settings);
  return current.map((page) => asKept(page, settings));
}
