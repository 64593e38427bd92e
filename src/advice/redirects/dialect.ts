import type { Redirect } from './plan.js';

/** A redirect's lines, or why it has none. */
export type Written = string[] | { leftOut: string };

/** How one kind of server is told of redirects. */
export interface Dialect {
  /** Where the file goes, as the lines of a comment. */
  instructions: string[];
  /** What the rules need before them. */
  preamble: string[];
  write(redirect: Redirect): Written;
}

export const TOO_LONG: Written = { leftOut: 'the address is too long for one rule' };

export const BEHIND_A_PROXY = [
  'A rule catches GET and HEAD of one exact address: its scheme, host, port, case, slash and query.',
  'A proxy that ends TLS must pass on Host and send X-Forwarded-Proto. If it sends only X-Forwarded-For,',
  'X-Real-IP, Forwarded or Via, no rule applies. If it sends none of them, remove the rules for http:// addresses.',
];

/** Takes the port from a Host header. Clients differ in whether they name a default one. */
export const PORT_PATTERN = String.raw`:(?!80$|443$)\d+$`;

/** An address as the rules see it, by `PORT_PATTERN`. */
export const asRequested = (url: string): string => url.replace(/^(https?:\/\/[^/]+):(?:80|443)\//, '$1/');

/**
 * A PCRE pattern for just this address, with its escapes in either case. What a configuration file would read as a
 * quote, an escape or a variable is written as its code.
 */
export function exactPattern(url: string): string {
  const literal = asRequested(url)
    .replace(/[\\$"'{}]|([.*+?^|()[\]])/g, (character, operator: string | undefined) =>
      operator === undefined ? `\\x${character.charCodeAt(0).toString(16)}` : `\\${operator}`,
    )
    .replace(/(?:%[0-9A-F]{2})+/g, (escapes) => (/[A-F]/.test(escapes) ? `(?i:${escapes})` : escapes));
  return `^${literal}$`;
}
