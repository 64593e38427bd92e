import MarkdownIt, { type Token } from 'markdown-it';
import { collapseWhitespace } from '../../util/strings.js';
import type { DocumentText } from './document.js';
import { splitFrontMatter } from './front-matter.js';
import { documentOf, paragraphsInHtml, type Paragraph } from './html-text.js';

const parser = new MarkdownIt({ html: true });
// No link is followed, and a refused one would be left as text.
parser.validateLink = (): boolean => true;

/** What a site's generator replaces before Markdown is read: Hugo's shortcodes, Liquid's tags, a variable in a link. */
const GENERATED = /\{\{[<%][^{}]*[%>]\}\}|\{%[^{}]*%\}|(?<=\]\()\{\{[^{}]*\}\}/g;

/** A paragraph that is one of MDX's statements. */
const MODULE_CODE = /^(?:import (?:[^'"]*from )?['"][^'"\n]+['"];?$|export (?:const \w+ =|default |function \w+\())/m;

/** The marks of common extensions: footnotes, tasks, alerts, admonitions, a heading's id, MDX's comments and tags. */
const MARKS =
  /\[\^[^\s[\]]+\]:?|^\[(?:[ xX]|![A-Z]+)\]|^:{3,}\w*|\{#[\w-]+\}|\{\/\*[^{}]*\*\/\}|<\/?[A-Z][\w.]*\s[^<>]*=\{[^<>]*>/gm;

export function readMarkdown(source: string): DocumentText {
  const { body, title, description } = splitFrontMatter(source.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n'));
  const references = {};
  const tokens = parser.parse(body.replace(GENERATED, ''), references);
  const inline = (markdown: string): string => textOf(parser.parseInline(markdown, references)[0]);
  const paragraphs = tokens.flatMap((token, i): Paragraph[] => {
    const { type, content } = token;
    // MDX and many generators read the Markdown in a block of HTML.
    if (type === 'html_block') return paragraphsInHtml(content).map((one) => ({ ...one, text: inline(one.text) }));
    if (type === 'fence' || type === 'code_block') return [{ text: content.trim(), isHeading: false }];
    if (type !== 'inline' || MODULE_CODE.exec(content)?.index === 0) return [];
    return [{ text: textOf(token), isHeading: tokens[i - 1].type === 'heading_open' }];
  });
  const read = documentOf(paragraphs.filter(({ text }) => text !== ''));
  return { text: read.text, title: title ?? read.title, description };
}

function textOf({ children }: Token): string {
  const parts = (children ?? []).map(({ type, content }, i, all) => {
    if (type === 'text')
      return i > 0 && all[i - 1].info === 'auto' && all[i - 1].nesting > 0 ? '' : content.replace(MARKS, '');
    if (type === 'code_inline') return content;
    return type.endsWith('break') || (type === 'html_inline' && /^<br\b/i.test(content)) ? ' ' : '';
  });
  return collapseWhitespace(parts.join(''));
}
