import { decodePage, type Format } from './decode.js';
import { Tag, names } from './tags.js';

export const FORMAT_OF_EXTENSION = new Map<string, Format>([
  ['html', 'html'],
  ['htm', 'html'],
  ['xhtml', 'html'],
  ['txt', 'text'],
  ['md', 'text'],
]);

const DOCUMENT =
  /^\s*(?:<!--[^]{0,4000}?-->\s*)?<(?:!doctype[^>]{0,200}|\?xml[^>]{0,200}|html[^>]{0,1000}|head)>\s*(?:<|$)/i;
const MARKUP = /^\s*<[a-z!?]|<\/(?:p|div|h[1-6]|li|body)>|<br ?\/?>/i;
const TELLING_LENGTH = 4096;

const TAG = /<(\/?)([a-z][a-z\d-]*)(?:\s[^<>]*|\/)?>/gi;
const END_IS_OPTIONAL = names('p li dd dt td th tr tbody thead tfoot option h1 h2 h3 h4 h5 h6');

/** A tag that stands in a sentence as a word does. */
const isMention = (text: string, start: number, end: number): boolean =>
  /(?:^|[\p{L}\p{N},:.] |[`("'“„«])$/u.test(text.slice(Math.max(0, start - 3), start)) &&
  /^(?: \p{Ll}|[`,.:;)"'”“»?!]|\s*$)/u.test(text.slice(end, end + 3));

/** Text about HTML has tags too. Read as HTML it could lose nearly all its words, so a doubt goes to plain text. */
export function formatOfText(text: string): Format {
  if (!MARKUP.test(text.slice(0, TELLING_LENGTH))) return 'text';
  if (DOCUMENT.test(text)) return 'html';
  const open = new Map<string, number>();
  let [tags, mentions, startsAsMarkup, hidesText] = [0, 0, false, false];
  for (const { 0: written, 1: slash, 2: spelled, index } of text.matchAll(TAG)) {
    const name = spelled.toLowerCase();
    const isMentioned = isMention(text, index, index + written.length);
    hidesText ||= isMentioned && !slash && new Tag(name, 0).isUnread;
    if (tags === 0) startsAsMarkup = !isMentioned && /^\s*(?:<!--|$)/.test(text.slice(0, index));
    tags += 1;
    mentions += Number(isMentioned && !slash);
    if (!written.endsWith('/>')) open.set(name, (open.get(name) ?? 0) + (slash ? -1 : 1));
  }
  const unclosed = [...open].flatMap(([name, count]) => (count > 0 ? new Tag(name, 0) : []));
  if (unclosed.some(({ isUnread }) => isUnread) || text.lastIndexOf('<!--') > text.lastIndexOf('-->')) return 'text';
  if (startsAsMarkup || /^\s*<[^]*<\/[a-z\d]+>\s*$/i.test(`${text.slice(0, 100)}${text.slice(-100)}`)) return 'html';
  const isBalanced = unclosed.every(({ name, isVoid }) => isVoid || END_IS_OPTIONAL.has(name));
  return isBalanced && !hidesText && mentions * 2 < tags && !/^```/m.test(text) ? 'html' : 'text';
}

export const formatOfFile = (extension: string, bytes: Uint8Array): Format =>
  FORMAT_OF_EXTENSION.get(extension) ?? formatOfText(decodePage(bytes, 'text'));

export const HTML_TYPES = ['text/html', 'application/xhtml+xml'];
