import { charsetOf } from '../../formats/encoding.js';
import type { Reply } from './transport.js';

/** A proxy may join repeated headers with commas. Only one that a type follows, outside quotes, parts two values. */
const VALUE = /(?:"[^"]*"|[^,]|,(?!\s*[\w*.+-]+\/))+/g;
const TYPE = /^\s*([\w*.+-]+\/[\w!#$%&'*+.^`|~-]+)\s*(?:[;,]|$)/;

/**
 * An answer's type in lower case, with its charset if it names one; empty if it has no valid type.
 * As in the Fetch standard, the last of several counts, and inherits the charset of the first in a row of its type.
 */
export function contentTypeOf(reply: Pick<Reply, 'header'>): string {
  let type = '';
  let inherited: string | undefined;
  let charset: string | undefined;
  for (const value of reply.header('content-type').flatMap((line) => line.match(VALUE) ?? [])) {
    const named = TYPE.exec(value)?.[1].toLowerCase();
    if (named === undefined || named === '*/*') continue;
    if (named !== type) [type, inherited] = [named, charsetOf(value)];
    charset = charsetOf(value) ?? inherited;
  }
  return charset === undefined ? type : `${type}; charset=${charset}`;
}
