import type { Catalog } from '../../../catalog/catalog.js';
import { decodePage } from '../../../core/extract/decode.js';
import { linksOf, type Links } from '../../../core/extract/links/links.js';
import { scriptsOf } from '../../../core/extract/scripts.js';

interface FetchedBytes {
  bytes: Uint8Array;
  contentType: string;
  url: string;
  wantsLinks: boolean;
  findsActions: boolean;
}

export function readFetched(_catalog: Catalog, fetched: FetchedBytes): Links & { html: string; scripts?: string } {
  const { bytes, contentType, url, wantsLinks, findsActions } = fetched;
  const html = decodePage(bytes, 'html', contentType);
  const needsParsing = wantsLinks || /http-equiv\s*=\s*["']?refresh/i.test(html);
  return {
    html,
    scripts: scriptsOf(html),
    ...(needsParsing ? linksOf(html, url, { findsActions }) : { links: [], actions: [], refresh: undefined }),
  };
}
