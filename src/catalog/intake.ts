import { randomUUID } from 'node:crypto';
import { refuseBinary } from '../contract/limits.js';
import type { Page } from '../contract/page.js';
import type { Settings } from '../contract/settings.js';
import { withKeywordCount, type Source } from '../fingerprint/analysis.js';
import { md5 } from '../fingerprint/md5.js';
import type { NewPage } from '../store/store.js';
import type { Analyst } from './analyst.js';

/** A page that has been analysed and can be checked or stored. */
export interface Incoming extends NewPage {
  keywordCount: number;
  wordHashes: Int32Array;
}

export function sourceOf({ html, text, title, description, lang }: Page): Source {
  const format = html || typeof text !== 'string' ? 'html' : 'text';
  const content = (format === 'html' ? html : text) ?? '';
  refuseBinary(content, `The page's ${format}`);
  // A program that read a file as UTF-8 may have kept its byte order mark.
  return { content: format === 'html' ? content.replace(/^\ufeff/, '') : content, format, title, description, lang };
}

export async function takeIn(analyst: Analyst, pages: Page[], keywordCount: number): Promise<Incoming[]> {
  const sources = pages.map(sourceOf);
  const analysed = await analyst.analyze(sources, keywordCount);
  return analysed.map(({ leanHtml, ...page }, i) => {
    const { id, url = null, publishedAt = null, views = null } = pages[i];
    const { content: _content, ...stated } = sources[i];
    const digest = md5(page.analysis.text);
    return {
      ...page,
      id: id ?? url ?? randomUUID(),
      url,
      publishedAt,
      views,
      digest,
      stated,
      html: leanHtml,
      keywordCount,
    };
  });
}

/** Analysis runs outside any transaction, so the settings that it ran under may have changed since. */
export function underSettings(page: Incoming, { keywordCount, keepHtml }: Settings): Incoming {
  const analysis = page.keywordCount === keywordCount ? page.analysis : withKeywordCount(page.analysis, keywordCount);
  return { ...page, analysis, keywordCount, html: keepHtml ? page.html : undefined };
}
