import { normaliseUrl } from '../text/url.js';
import type { Attributes } from './attributes.js';
import { parseHtml } from './parse.js';

export const MOST_LINKS = 50_000;
export const LONGEST_LINK = 2048;

/** A longer wait leaves time to read the page, which then is one in its own right. */
const INSTANT_REFRESH = /^\s*(?:0*1?|0*\.\d*)\s*[;,]\s*(?:url\s*=\s*)?(?:'([^']*)|"([^"]*)|(.*))/is;

export interface Links {
  /** Absolute and normalised, each once, without those that the page asks crawlers not to follow. */
  links: string[];
  /** Where the page sends a browser at once. */
  refresh: string | undefined;
}

/** The URL that a reference leads to, if it is a web address of a sane length. */
export function resolveLink(reference: string, base: string): string | undefined {
  if (reference.length > LONGEST_LINK) return undefined;
  try {
    const url = normaliseUrl(new URL(reference, base).href);
    return url !== undefined && url.length <= LONGEST_LINK ? url : undefined;
  } catch {
    return undefined;
  }
}

export function withoutFragment(reference: string): string {
  const start = reference.indexOf('#');
  return start < 0 ? reference : reference.slice(0, start);
}

export const saysNofollow = (directives: string): boolean => /(?:^|,)\s*(?:nofollow|none)\s*(?:,|$)/i.test(directives);

/** The pages that an HTML page at `url` leads to. */
export function linksOf(html: string, url: string): Links {
  const references = new Set<string>();
  const page: { base?: string; refresh?: string; isNofollow?: boolean } = {};
  const open: string[] = [];
  let inNoscript = 0;
  parseHtml(html, {
    open({ name }, attributes) {
      open.push(name);
      if (name === 'noscript') inNoscript += 1;
      if (name === 'base') page.base ??= attributes.get('href');
      if (name === 'meta') {
        const content = (attributes.get('content') ?? '').slice(0, 2 * LONGEST_LINK);
        if (attributes.get('name')?.toLowerCase() === 'robots') page.isNofollow ||= saysNofollow(content);
        if (attributes.get('http-equiv')?.toLowerCase() === 'refresh' && inNoscript === 0)
          page.refresh ??= INSTANT_REFRESH.exec(content.trim().replace(/\s+/g, ' '))?.slice(1).join('');
      }
      const reference = referenceOf(name, attributes);
      if (reference !== undefined && references.size < MOST_LINKS) references.add(withoutFragment(reference));
    },
    close() {
      if (open.pop() === 'noscript') inNoscript -= 1;
    },
    release() {},
    text() {},
    ballast() {},
  });
  const base = resolveLink(page.base ?? '', url) ?? url;
  const links = page.isNofollow ? [] : [...references].flatMap((reference) => resolveLink(reference, base) ?? []);
  const refresh = page.refresh ? resolveLink(page.refresh, base) : undefined;
  return { links: [...new Set(links)], refresh: refresh === url ? undefined : refresh };
}

function referenceOf(tag: string, attributes: Attributes): string | undefined {
  if (tag === 'frame' || tag === 'iframe') return attributes.get('src');
  if (tag !== 'a' && tag !== 'area' && tag !== 'link') return undefined;
  const relations = (attributes.get('rel') ?? '').toLowerCase().split(/\s+/);
  const leadsToPage =
    tag !== 'link' ||
    relations.some((relation) => relation === 'canonical' || relation === 'next' || relation === 'prev') ||
    (relations.includes('alternate') && attributes.has('hreflang') && !attributes.has('type'));
  return leadsToPage && !relations.includes('nofollow') ? attributes.get('href') : undefined;
}
