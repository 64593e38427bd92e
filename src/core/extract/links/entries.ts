// The entries of a list of posts: each has a heading that links to its post.
import { parseHtml } from '../html/parse.js';
import { resolveLink } from './links.js';

interface Entry {
  url: string | undefined;
  /** From its heading to the next entry, or to the page's own main heading. */
  text: string;
}

export function entriesOf(html: string, base: string): Entry[] {
  const entries: Entry[] = [];
  const open: { href?: string; isInHeading?: boolean }[] = [];
  parseHtml(html, {
    open({ name, isHeading }, attributes) {
      const href = name === 'a' ? attributes.get('href') : open.at(-1)?.href;
      const isInHeading = isHeading || open.at(-1)?.isInHeading;
      open.push({ href, isInHeading });
      if (name === 'h1') entries.push({ url: undefined, text: '' });
      if ((isHeading || name === 'a') && isInHeading && href !== undefined && !href.startsWith('#'))
        entries.push({ url: resolveLink(href, base), text: '' });
    },
    close: () => void open.pop(),
    text(text) {
      if (entries.length > 0) entries[entries.length - 1].text += text;
    },
    release() {},
    ballast() {},
  });
  return entries;
}
