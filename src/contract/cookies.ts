// The cookies that a browser's extension, curl or a test tool has saved.
import { z } from 'zod';
import { Problem } from './problem.js';

export const LONGEST_COOKIE_FILE = 8_000_000;

const LONGEST_HEADER = 12_000;

interface Saved {
  name: string;
  value: string;
  domain: string;
  hasSubdomains: boolean;
  path: string;
  isSecure: boolean;
  /** In seconds since 1970; not above 0 for one that ends with the session. */
  expires: number;
}

/** One that cannot be read is taken to be live. */
const seconds = z.coerce.number().nullish().catch(0);

const JsonCookies = z.array(
  z
    .object({
      ...{ name: z.string(), value: z.string(), domain: z.string(), path: z.string().nullish() },
      ...{ secure: z.boolean().nullish(), hostOnly: z.boolean().nullish() },
      ...{ expirationDate: seconds, expires: seconds, expiry: seconds },
    })
    .transform(({ name, value, domain, path, secure, hostOnly, expirationDate, expires, expiry }): Saved => ({
      ...{ name, value, domain, path: path ?? '/', isSecure: secure === true },
      hasSubdomains: !(hostOnly ?? !domain.startsWith('.')),
      expires: expirationDate ?? expires ?? expiry ?? 0,
    })),
);

const JsonFile = z.union([JsonCookies, z.object({ cookies: JsonCookies }).transform(({ cookies }) => cookies)]);

/** Pasting turns its tabs into spaces. */
const NETSCAPE_LINE =
  /^(?:#HttpOnly_)?([^\s#]\S*)\s+(TRUE|FALSE)\s+(\S+)\s+(TRUE|FALSE)\s+(?:(-?[\d.]+)\s+)?(\S+)\s*(.*)$/i;

/** A header holds only ASCII, and servers unescape cookies. */
const escaped = (text: string): string => text.toWellFormed().replace(/[^ -:<-~]+/g, encodeURIComponent);

function fromJson(text: string): Saved[] {
  try {
    return JsonFile.parse(JSON.parse(text));
  } catch {
    return [];
  }
}

const fromLines = (text: string): Saved[] =>
  text.split(/[\r\n]+/).flatMap((line) => {
    const [, domain, subdomains, path, secure, expires = '0', name, value] = NETSCAPE_LINE.exec(line.trim()) ?? [];
    if (name === undefined) return [];
    const [hasSubdomains, isSecure] = [subdomains, secure].map((flag) => flag.toUpperCase() === 'TRUE');
    return { name, value, domain, path, hasSubdomains, isSecure, expires: Number(expires) };
  });

/**
 * The `Cookie` header for the origin of `url`. An export often has the cookies of every site, and the others go no
 * further. No message quotes the file.
 */
export function cookieHeaderOf(file: string, url: string, now = Date.now()): string {
  const refusal = (cause: string): Problem => new Problem('invalid_request', `cookies: ${cause}`);
  const text = file.trim();
  const saved = /^[[{]/.test(text) ? fromJson(text) : fromLines(text);
  if (saved.length === 0) throw refusal('has none. Export them as cookies.txt or as JSON, with no password.');
  const { hostname, pathname, protocol } = new URL(url);
  const own = saved.filter(({ domain, hasSubdomains }) => {
    const bare = domain.replace(/^\./, '').toLowerCase();
    return hostname === bare || (hasSubdomains && hostname.endsWith(`.${bare}`));
  });
  if (own.length === 0) throw refusal(`has none for ${hostname}. Sign in at that very address, and export them again.`);
  const isEncrypted = protocol === 'https:' || /^(?:localhost|127\.0\.0\.1|\[::1\])$/.test(hostname);
  const sendable = own.filter(({ isSecure }) => isEncrypted || !isSecure);
  if (sendable.length === 0) throw refusal(`those of ${hostname} are only for https. Scan its https address.`);
  const live = sendable.filter(({ expires }) => expires <= 0 || expires * 1000 > now);
  if (live.length === 0) throw refusal(`those of ${hostname} have expired. Sign in, and export them again.`);
  // Of two with one name, the last stays.
  const fit = ({ path }: Saved): number => (pathname.startsWith(path) ? path.length : 0);
  const byName = new Map(
    live.sort((a, b) => fit(a) - fit(b)).map(({ name, value }) => [name, `${escaped(name)}=${escaped(value)}`]),
  );
  const header = [...byName.values()].join('; ');
  if (header.length > LONGEST_HEADER) throw refusal(`those of ${hostname} are over 12 KB. Keep the session's.`);
  return header;
}
