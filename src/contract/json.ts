import { TextDecoder } from '@exodus/bytes/encoding.js';
import { charsetOf, encodingOf } from '../formats/encoding.js';
import { Problem } from './problem.js';

/** JSON is UTF-8 by its standard, but Windows tools save it as UTF-16, and some clients name another charset. */
export const jsonEncoding = (start: Uint8Array, contentType = ''): string =>
  encodingOf(start, charsetOf(contentType)) ?? 'utf-8';

/** Whether bytes start as an object does, or a list of objects. */
export const startsAsJson = (bytes: Uint8Array): boolean =>
  /^\s*(\[\s*)?\{\s*"/.test(new TextDecoder(jsonEncoding(bytes)).decode(bytes.subarray(0, 256)));

/** `what` names the input in an error. */
export function parseJson(bytes: Uint8Array, encoding: string, what: string): unknown {
  let text: string;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Problem('malformed_json', `${what} is not valid ${encoding.toUpperCase()}. Save it as UTF-8.`);
  }
  try {
    return JSON.parse(text);
  } catch (error) {
    // V8 quotes the text around a fault, which may be a password.
    const cause = (error as Error).message.replace(/, (?:\.\.\.)?".*$|^".*$/s, '') || 'Unexpected text';
    throw new Problem('malformed_json', `${what} is not valid JSON: ${cause}`);
  }
}
