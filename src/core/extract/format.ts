import { binaryKindOf } from '../../formats/documents/document.js';
import { decodePage, type Format } from './decode.js';
import { Tag, names } from './html/tags.js';

export type TextFormat = Format | 'markdown';

/** Each is the field of a Page that takes it. */
export type FileFormat = TextFormat | 'documentBase64';

export const FORMAT_OF_EXTENSION = new Map<string, FileFormat>([
  ['html', 'html'],
  ['htm', 'html'],
  ['xhtml', 'html'],
  ['txt', 'text'],
  ['md', 'markdown'],
  ['markdown', 'markdown'],
  ['mdx', 'markdown'],
  ['pdf', 'documentBase64'],
  ['docx', 'documentBase64'],
]);

const DOCUMENT = /^\s*<(?:!doctype[^>]{0,200}|\?xml[^>]{0,200}|html[^>]{0,1000}|head)>\s*(?:<|$)/i;
const MARKUP = /^\s*<[a-z!?]|<\/(?:p|div|h[1-6]|li|body)>|<br ?\/?>/i;
const TELLING_LENGTH = 4096;

const TAG = /<(\/?)([a-z][a-z\d-]{0,40})(?:\s[^<>"]*(?:"[^"]*"[^<>"]*){0,30}|\/)?>/gi;
const END_IS_OPTIONAL = names('p li dd dt td th tr tbody thead tfoot option h1 h2 h3 h4 h5 h6');

/** A tag that stands in a sentence as a word does. */
const isMention = (text: string, start: number, end: number): boolean =>
  /(?:^|[\p{L}\p{N},:.] |[`("'“„«])$/u.test(text.slice(Math.max(0, start - 3), start)) &&
  /^(?: \p{L}|[`,.:;)"'”“»?!]|\s*$)/u.test(text.slice(end, end + 3));

/** Text about HTML has tags too. Read as HTML it could lose nearly all its words, so a doubt goes to plain text. */
export function formatOfText(text: string): Format {
  if (!MARKUP.test(text.slice(0, TELLING_LENGTH))) return 'text';
  if (DOCUMENT.test(text)) return 'html';
  if (text.lastIndexOf('<!--') > text.lastIndexOf('-->')) return 'text';
  const open = new Map<string, number>();
  let [tags, mentions, startsAsMarkup, hidesText] = [0, 0, false, text.includes('<!--')];
  const scanner = new RegExp(TAG);
  for (let found = scanner.exec(text); found !== null; found = scanner.exec(text)) {
    const { 0: written, 1: slash, index } = found;
    const { name, isUnread, isVoid, isBlock, holdsRawText } = new Tag(found[2].toLowerCase(), 0);
    const isMentioned = isMention(text, index, scanner.lastIndex);
    if (tags === 0)
      startsAsMarkup =
        /^\s*(?:<[!?]|$)/.test(text.slice(0, index)) && (!isMentioned || (isBlock && text.includes(`</${found[2]}>`)));
    tags += 1;
    mentions += Number(isMentioned);
    if (!isVoid && !written.endsWith('/>')) open.set(name, (open.get(name) ?? 0) + (slash ? -1 : 1));
    if (slash || !isUnread) continue;
    hidesText = true;
    if (isMentioned && written === `<${found[2]}>`) return 'text';
    if (!holdsRawText) continue;
    const end = Object.assign(new RegExp(`</${name}`, 'gi'), { lastIndex: scanner.lastIndex }).exec(text);
    if (end === null) return 'text';
    scanner.lastIndex = end.index;
  }
  if (startsAsMarkup) return 'html';
  const isBalanced = [...open].every(([name, count]) => count <= 0 || END_IS_OPTIONAL.has(name));
  // The start of a tag that never ends, as in "a<b", hides the rest too.
  hidesText ||= /<[a-z]/i.test(text.replace(TAG, ''));
  return isBalanced && !hidesText && mentions * 2 < tags && !/^```/m.test(text) ? 'html' : 'text';
}

const FRONT_MATTER = /^\s*(?:---|\+\+\+)\r?\n[\w-]+ ?[:=]/;
const MARKDOWN_LINK = /\]\((?:https?:|[./#])|^\[[^[\]\n]+\]: https?:/m;

/** Without front matter or links, Markdown has the same words as plain text. */
export function formatOfDraft(text: string): TextFormat {
  if (FRONT_MATTER.test(text)) return 'markdown';
  const format = formatOfText(text);
  return format === 'text' && MARKDOWN_LINK.test(text) ? 'markdown' : format;
}

export function formatOfFile(extension: string, bytes: Uint8Array): FileFormat {
  if (binaryKindOf(bytes) !== undefined) return 'documentBase64';
  return FORMAT_OF_EXTENSION.get(extension) ?? formatOfDraft(decodePage(bytes, 'text'));
}

/** A file as the content of a Page. */
export const pageContentOf = (
  bytes: Uint8Array,
  format: FileFormat,
  contentType?: string,
): Partial<Record<FileFormat, string>> => ({
  [format]:
    format === 'documentBase64'
      ? Buffer.from(bytes).toString('base64')
      : decodePage(bytes, format === 'html' ? format : 'text', contentType),
});

export const HTML_TYPES = ['text/html', 'application/xhtml+xml'];
