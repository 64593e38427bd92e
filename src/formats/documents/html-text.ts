import { Parser } from 'htmlparser2';
import { collapseWhitespace } from '../../util/strings.js';

const INLINE = new Set(
  'a abbr b cite code del em font i ins kbd mark q s small span strong sub sup u var wbr'.split(' '),
);

export interface Paragraph {
  text: string;
  isHeading: boolean;
}

/** All the text of a document's HTML. Unlike a web page, it has no boilerplate to leave out. */
export function paragraphsInHtml(html: string): Paragraph[] {
  const paragraphs: Paragraph[] = [];
  let [pending, isHeading, isCode] = ['', false, false];
  function note(name: string, opens: boolean): void {
    if (INLINE.has(name)) return;
    const text = collapseWhitespace(pending);
    if (text !== '') paragraphs.push({ text, isHeading });
    pending = '';
    isHeading = opens && /^h[1-6]$/.test(name);
    isCode = opens && (name === 'script' || name === 'style');
  }
  new Parser({
    onopentagname: (name): void => note(name, true),
    onclosetag: (name): void => note(name, false),
    ontext(text): void {
      if (!isCode) pending += text;
    },
    onend: (): void => note('body', false),
  }).end(html);
  return paragraphs;
}

export const documentOf = (paragraphs: Paragraph[]): { text: string; title?: string } => ({
  text: paragraphs.map(({ text }) => text).join('\n'),
  title: paragraphs.find(({ isHeading }) => isHeading)?.text,
});
