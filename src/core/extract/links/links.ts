import { normaliseUrl } from '../../../util/url.js';
import { SIGN_OUT, plainWords } from '../../text/notices.js';
import type { Attributes } from '../html/attributes.js';
import { parseHtml } from '../html/parse.js';

export const MOST_LINKS = 50_000;
export const LONGEST_LINK = 2048;

const REFRESH = /^(?:(\d+)[\d.]*|\.[\d.]*)(?: ?[;,] ?| )(?:url ?= ?)?(?:'([^']*)|"([^"]*)|(.*))/is;
const LONGEST_LABEL = 40;

export interface Refresh {
  to: string;
  seconds: number;
}

export interface Links {
  /** Absolute and normalised, each once, without those that the page asks crawlers not to follow. */
  links: string[];
  /** Those among them that sign out or change something, by their labels or attributes. */
  actions: string[];
  /** Where the page sends a browser. */
  refresh: Refresh | undefined;
}

/** Of a `Refresh` header or its meta element. One that only reloads the page at `url` is none. */
export function refreshOf(value: string, url: string, base = url): Refresh | undefined {
  const [, seconds = '0', ...written] =
    REFRESH.exec(
      value
        .slice(0, 2 * LONGEST_LINK)
        .trim()
        .replace(/\s+/g, ' '),
    ) ?? [];
  const to = written.join('') === '' ? undefined : resolveLink(written.join(''), base);
  return to === undefined || to === url ? undefined : { to, seconds: Number(seconds) };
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
export function linksOf(html: string, url: string, { findsActions = false } = {}): Links {
  const [references, actions] = [new Set<string>(), new Set<string>()];
  let anchor: { reference: string; label: string } | undefined;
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
        if (attributes.get('http-equiv')?.toLowerCase() === 'refresh' && inNoscript === 0) page.refresh ??= content;
      }
      const reference = referenceOf(name, attributes);
      if (reference === undefined || references.size >= MOST_LINKS) return;
      references.add(withoutFragment(reference));
      if (!findsActions || name !== 'a') return;
      anchor = { reference, label: '' };
      if (ACTION_ATTRIBUTES.some((attribute) => attributes.has(attribute))) actions.add(reference);
      if (signsOut(attributes.get('aria-label') ?? attributes.get('title') ?? '')) actions.add(reference);
    },
    close() {
      const name = open.pop();
      if (name === 'noscript') inNoscript -= 1;
      if (name !== 'a') return;
      if (anchor !== undefined && signsOut(anchor.label)) actions.add(anchor.reference);
      anchor = undefined;
    },
    release() {},
    text(text) {
      if (anchor !== undefined && anchor.label.length <= LONGEST_LABEL) anchor.label += text.replace(/\s+/g, ' ');
    },
    ballast() {},
  });
  const base = resolveLink(page.base ?? '', url) ?? url;
  const resolved = (some: Set<string>): string[] => [
    ...new Set([...some].flatMap((reference) => resolveLink(reference, base) ?? [])),
  ];
  return {
    links: page.isNofollow ? [] : resolved(references),
    actions: resolved(actions),
    refresh: refreshOf(page.refresh ?? '', url, base),
  };
}

/** By these, Rails and others mark a link that is a button. */
const ACTION_ATTRIBUTES = ['data-method', 'data-turbo-method', 'data-confirm', 'data-turbo-confirm'];

const signsOut = (label: string): boolean => label.length <= LONGEST_LABEL && SIGN_OUT.test(plainWords(label));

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
