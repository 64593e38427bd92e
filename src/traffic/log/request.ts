/** A line of an access log. */
export interface LoggedRequest {
  /** Since 1970. */
  second: number;
  /** Empty, like `target`, if what the client sent was not HTTP. */
  method: string;
  /** A path with its query, or a whole URL. */
  target: string;
  status: number;
  referrer: string;
  /** Undefined if the format has none. */
  agent: string | undefined;
  /** The visitor's. It must reach neither the store nor any message. */
  address: string;
  /** The virtual host, perhaps with a scheme or a port. */
  host: string | undefined;
  /** A name among the extra fields. It may be the virtual host, or else an upstream server. */
  possibleHost?: string;
  /** IIS writes a space in a path as a plus sign, and a plus sign too. */
  plusMayBeSpace?: boolean;
  /** The server's own name for this one request. */
  id?: string;
}

/** A directive, or a message of the server. */
export const NO_REQUEST = { isRemark: true } as const;

/** `flaw` never quotes the line. */
export type ParsedLine = LoggedRequest | typeof NO_REQUEST | { flaw: string };

const REQUEST_LINE = /^([A-Z-]+) +(\S.*?)(?: HTTP\/[\d.]+)?$/s;
const ESCAPE = /\\(?:x([\da-f]{2})|(["\\]))/gi;

export function splitRequest(request: string): { method: string; target: string } {
  const [, method = '', target = ''] = REQUEST_LINE.exec(request) ?? [];
  return { method, target };
}

/** Both servers write a byte outside ASCII as \xHH. Apache puts a backslash before a quote or a backslash. */
export const percentEscaped = (target: string): string =>
  target.replace(ESCAPE, (_escape, hex?: string, character = '') =>
    hex ? `%${hex}` : encodeURIComponent(character as string),
  );

/** Logs have a dash for a value that is missing. */
export const orEmpty = (value: string | undefined): string => (value === undefined || value === '-' ? '' : value);
