import { decodePage, type Format } from './decode.js';

export const FORMAT_OF_EXTENSION = new Map<string, Format>([
  ['html', 'html'],
  ['htm', 'html'],
  ['xhtml', 'html'],
  ['txt', 'text'],
  ['md', 'text'],
]);

const MARKUP = /^\s*<[a-z!?]|<\/(?:p|div|h[1-6]|li|body)>|<br ?\/?>/i;
const TELLING_LENGTH = 4096;

export const formatOfText = (text: string): Format => (MARKUP.test(text.slice(0, TELLING_LENGTH)) ? 'html' : 'text');

export const formatOfFile = (extension: string, bytes: Uint8Array): Format =>
  FORMAT_OF_EXTENSION.get(extension) ?? formatOfText(decodePage(bytes.subarray(0, TELLING_LENGTH), 'text'));

export const HTML_TYPES = ['text/html', 'application/xhtml+xml'];
