// The HTML standard's tokenizer, for a source that is all in memory. It jumps over text, values and code with native
// searches, where htmlparser2's steps through each character.
import * as strings from '../../../util/strings.js';
import { AttributeWriter, type Attributes } from './attributes.js';
import { scriptEnd } from './script-end.js';
import { HtmlSource } from './source.js';

// Bound here, since V8 would fetch and check an import at each use in a loop.
const { unitAt } = strings;

export interface TokenHandler {
  /** Gets the name as it is written. Returns the name in lower case if what follows is raw text up to its end tag. */
  startTag(name: string, attributes: Attributes, hasSlash: boolean): string | undefined;
  endTag(name: string): void;
  text(text: string): void;
  /** A range that no analysis can need: a style sheet, a comment, a data URI, or a script but an article's JSON-LD. */
  ballast(start: number, end: number): void;
  /** Whether `<![CDATA[` starts a section here, as it does in XML. */
  allowsCdata(): boolean;
}

/** Not an enum, which compiles to a variable that V8 cannot take for constant. */
const Code = {
  Exclamation: 33,
  DoubleQuote: 34,
  SingleQuote: 39,
  Slash: 47,
  Open: 60,
  Equals: 61,
  Close: 62,
  Question: 63,
  LetterD: 100,
} as const;

const RAW_TEXT_ENDS = new Map(
  ['iframe', 'noembed', 'noframes', 'style', 'textarea', 'title', 'xmp'].map((name) => [
    name,
    new RegExp(`</${name}[\\t\\n\\f\\r />]`, 'gi'),
  ]),
);

const COMMENT_END = /--!?>/g;
const DATA_URI = /data:[\w/+.;=-]*,/y;

const isSpace = (code: number): boolean => code === 32 || code === 10 || code === 9 || code === 13 || code === 12;
const isLetter = (code: number): boolean => (code | 32) >= 97 && (code | 32) <= 122;
const endsName = (code: number): boolean =>
  code <= Code.Close && (code === Code.Close || code === Code.Slash || isSpace(code));

export function tokenize(html: string, handler: TokenHandler): void {
  const source = new HtmlSource(html);
  const attributes = new AttributeWriter(source);
  let textStart = 0;
  for (let at = nextMarkup(html, 0); at >= 0 && at + 1 < html.length; at = nextMarkup(html, at)) {
    const next = unitAt(html, at + 1);
    const isEnd = next === Code.Slash && at + 2 < html.length;
    if (!isEnd && !isLetter(next) && next !== Code.Exclamation && next !== Code.Question) {
      at += 1;
      continue;
    }
    if (at > textStart) handler.text(source.text(textStart, at));
    if (isLetter(next)) at = readTag(source, at + 1, false, attributes, handler);
    else if (isEnd && isLetter(unitAt(html, at + 2))) at = readTag(source, at + 2, true, attributes, handler);
    else if (html.startsWith('<!--', at)) at = readComment(html, at + 4, handler);
    else at = after(html, html.startsWith('<![CDATA[', at) && handler.allowsCdata() ? ']]>' : '>', at);
    textStart = at;
  }
  if (textStart < html.length) handler.text(source.text(textStart, html.length));
}

/** Tags often follow each other, and a search is not worth its call for those. */
const nextMarkup = (html: string, from: number): number =>
  codeAt(html, from) === Code.Open ? from : html.indexOf('<', from);

function after(html: string, mark: string, from: number): number {
  const at = html.indexOf(mark, from);
  return at < 0 ? html.length : at + mark.length;
}

function readComment(html: string, start: number, handler: TokenHandler): number {
  if (html.startsWith('>', start) || html.startsWith('->', start)) return after(html, '>', start);
  COMMENT_END.lastIndex = start;
  const end = COMMENT_END.exec(html)?.index ?? html.length;
  handler.ballast(start, end);
  return after(html, '>', end);
}

/** Reads from a tag's name to its end, and any raw text after it. A tag that the source ends in is dropped. */
function readTag(
  source: HtmlSource,
  start: number,
  isEnd: boolean,
  attributes: AttributeWriter,
  handler: TokenHandler,
): number {
  const { html } = source;
  let at = start + 1;
  while (at < html.length && !endsName(unitAt(html, at))) at += 1;
  const name = source.name(start, at);
  let hasSlash = false;
  while (at < html.length) {
    const code = unitAt(html, at);
    if (code === Code.Close) break;
    hasSlash = code === Code.Slash;
    at = hasSlash || isSpace(code) ? at + 1 : readAttribute(html, at, attributes, handler);
  }
  if (at >= html.length) return html.length;
  const read = attributes.take();
  if (isEnd) {
    handler.endTag(name);
    return at + 1;
  }
  const rawName = handler.startTag(name, read, hasSlash);
  return rawName === undefined ? at + 1 : readRawText(source, at + 1, rawName, read, handler);
}

function readAttribute(html: string, start: number, attributes: AttributeWriter, handler: TokenHandler): number {
  let at = start + 1;
  for (; at < html.length; at += 1) {
    const code = unitAt(html, at);
    if (code === Code.Equals || endsName(code)) break;
  }
  const nameEnd = at;
  at = afterSpaces(html, at);
  if (codeAt(html, at) !== Code.Equals) {
    attributes.add(start, nameEnd, at, at);
    return at;
  }
  at = afterSpaces(html, at + 1);
  const quote = codeAt(html, at);
  const isQuoted = quote === Code.DoubleQuote || quote === Code.SingleQuote;
  const valueStart = isQuoted ? at + 1 : at;
  if (isQuoted) at = html.indexOf(quote === Code.DoubleQuote ? '"' : "'", valueStart);
  else while (at < html.length && codeAt(html, at) !== Code.Close && !isSpace(unitAt(html, at))) at += 1;
  if (at < 0) return html.length;
  // Selectors must see of a data URI just what they will see in the HTML that is kept.
  const valueEnd = isDataUri(html, valueStart) ? valueStart + 'data:'.length : at;
  if (valueEnd < at) handler.ballast(valueEnd, at);
  attributes.add(start, nameEnd, valueStart, valueEnd);
  return isQuoted ? at + 1 : at;
}

/** Reading past the end would make V8 drop its optimised code. */
const codeAt = (html: string, at: number): number => (at < html.length ? unitAt(html, at) : Code.Close);

function afterSpaces(html: string, from: number): number {
  while (isSpace(codeAt(html, from))) from += 1;
  return from;
}

function isDataUri(html: string, at: number): boolean {
  if (codeAt(html, at) !== Code.LetterD) return false;
  DATA_URI.lastIndex = at;
  return DATA_URI.test(html);
}

const isJsonLd = (script: Attributes): boolean => /^\s*application\/ld\+json/i.test(script.get('type') ?? '');

function readRawText(
  source: HtmlSource,
  start: number,
  name: string,
  attributes: Attributes,
  handler: TokenHandler,
): number {
  const { html } = source;
  const endTag = RAW_TEXT_ENDS.get(name);
  if (endTag !== undefined) endTag.lastIndex = start;
  const end = name === 'script' ? scriptEnd(html, start) : (endTag?.exec(html)?.index ?? html.length);
  const isArticle = name === 'script' && isJsonLd(attributes) && html.slice(start, end).includes('"articleBody"');
  if ((name === 'script' && !isArticle) || name === 'style') handler.ballast(start, end);
  else handler.text(name === 'title' || name === 'textarea' ? source.text(start, end) : html.slice(start, end));
  return end;
}
