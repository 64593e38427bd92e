import { TRACKING_NAMES, withoutTracking } from '../../util/tracking.js';
import type { Redirect } from './plan.js';

/** A redirect's lines, or why it has none. */
export type RedirectLines = string[] | { leftOut: string };

/** Which addresses a rule catches, and where it sends them. */
export interface Matching {
  /** How a rule may name its source and its target, the best first. A path stands for itself on every origin. */
  forms: [source: 'path' | 'url', target: 'path' | 'url'][];
  /** Equal for the paths and queries that one rule catches. */
  keyOf(path: string): string;
  /** Where the server itself may redirect a path, though no scan has seen that. */
  respellingsOf?(path: string): string[];
  /** Whether a request's query is added to a target that has none. */
  passesQuery?: boolean;
}

/** How one kind of server is told of redirects. */
export interface ServerDialect extends Matching {
  /** Where the file goes, as the lines of a comment. */
  instructions: string[];
  /** What the rules need before them. */
  preamble?: string[];
  mostRules?: number;
  /** Why no form can express a redirect. */
  faultOf?(redirect: Redirect): string | undefined;
  /** `rule` is in one of the forms. */
  write(rule: Redirect): RedirectLines;
  /** The file, if it is not the comments and then the rules. */
  layOut?(comments: string[], rules: string[]): string;
}

export const EXACT: Matching = { forms: [['url', 'url']], keyOf: (path) => path };

export const TOO_LONG: RedirectLines = { leftOut: 'the address is too long for one rule' };

export const BEHIND_A_PROXY = [
  'A rule catches GET and HEAD of one exact address: its scheme, host, port, case, slash and query.',
  'A proxy that ends TLS must pass on Host and send X-Forwarded-Proto. If it sends only X-Forwarded-For,',
  'X-Real-IP, Forwarded or Via, no rule applies. If it sends none of them, remove the rules for http:// addresses.',
];

/** For PCRE. It is bounded and possessive, so that no request can make it slow. */
export const TRACKING_PATTERN = `(?:[?&](?i:${TRACKING_NAMES})=[^&]*+){1,12}+$`;

export const ALSO_TRACKED =
  'A rule also catches its address with tracking parameters at the end, such as utm_source or gclid.';

/** Whether a rule can disregard tracking parameters without missing its source or catching its target. */
export const isUntracked = ({ from, to }: Redirect): boolean => [from, to].every((url) => withoutTracking(url) === url);

/** Whether a request's query, which is then only tracking parameters, can be passed on as it is. */
export const takesQuery = ({ from, to }: Redirect): boolean => !/[?#]/.test(from + to);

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

/** nginx refuses a long comment as it does a long parameter. */
const LONGEST_IN_COMMENT = 300;

export const inComment = (url: string): string =>
  url.length > LONGEST_IN_COMMENT ? `${url.slice(0, LONGEST_IN_COMMENT)}...` : url;
