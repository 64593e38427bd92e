import { isIP } from 'node:net';
import { domainToASCII } from 'node:url';
import ipaddr from 'ipaddr.js';
import { Problem } from '../../contract/problem.js';

type Address = ipaddr.IPv4 | ipaddr.IPv6;
type Range = [Address, number];

const KINDS: Partial<Record<string, string>> = {
  unspecified: 'an unspecified',
  loopback: 'a loopback',
  private: 'a private',
  linkLocal: 'a link-local',
  carrierGradeNat: 'a carrier-grade NAT',
  broadcast: 'a broadcast',
  multicast: 'a multicast',
  uniqueLocal: 'a unique-local',
  deprecatedSiteLocal: 'a site-local',
};

/** The rest of IPv6 has not been given out for use on the internet. */
const GLOBAL_UNICAST = ipaddr.parseCIDR('2000::/3');

/** IPv6 ranges that lead to an IPv4 address, and the byte at which it starts: mapped, compatible, NAT64 and 6to4. */
const CARRIERS: [Range, number][] = [
  [ipaddr.parseCIDR('::ffff:0:0/96'), 12],
  [ipaddr.parseCIDR('::/96'), 12],
  [ipaddr.parseCIDR('64:ff9b::/96'), 12],
  [ipaddr.parseCIDR('2002::/16'), 2],
];

/** Which addresses may be connected to: public ones, and those that `--allow-host` names. */
export class AddressRule {
  readonly #names = new Set<string>();
  readonly #ranges: Range[] = [];

  constructor(allowed: string[]) {
    for (const value of allowed) {
      const allowance = parseAllowance(value.trim());
      if (typeof allowance === 'string') this.#names.add(allowance);
      else this.#ranges.push(allowance);
    }
  }

  /** Whether a name is allowed, wherever it leads. */
  allowsName(host: string): boolean {
    return this.#names.has(nameOf(host));
  }

  /** Why `host` may not be reached at `address`; undefined if it may. */
  refusal(host: string, address: string): string | undefined {
    const parsed = parseAddress(address);
    if (parsed === undefined) return `${address} is not an IP address`;
    const kind = kindOf(parsed);
    if (kind === undefined || this.allowsName(host)) return undefined;
    if (this.#ranges.some((range) => isIn(parsed, range) || isIn(unmapped(parsed), range))) return undefined;
    const subject = parseAddress(host) === undefined ? `${host} is at ${address},` : `${address} is`;
    return `${subject} ${kind} address, which is fetched only with --allow-host ${unbracketed(host)}`;
  }
}

const unbracketed = (host: string): string => host.replace(/^\[(.*)\]$/, '$1');
const nameOf = (host: string): string => domainToASCII(host).replace(/\.$/, '');
const isIn = (address: Address, range: Range): boolean => address.kind() === range[0].kind() && address.match(range);

const unmapped = (address: Address): Address =>
  address instanceof ipaddr.IPv6 && address.isIPv4MappedAddress() ? address.toIPv4Address() : address;

export function isLoopbackAddress(text: string): boolean {
  const address = parseAddress(text);
  return address !== undefined && [KINDS.loopback, KINDS.unspecified].includes(kindOf(address));
}

function parseAddress(text: string): Address | undefined {
  const bare = unbracketed(text);
  if (isIP(bare) === 0) return undefined;
  if (isIP(bare) === 4) return ipaddr.parse(bare);
  // By way of a URL, since ipaddr.js takes the compatible form "::1.2.3.4" for a mapped one.
  return ipaddr.parse(unbracketed(new URL(`http://[${bare.replace(/%.*/, '')}]`).hostname));
}

/** Undefined for a public address. */
function kindOf(address: Address): string | undefined {
  const range = address.range();
  if (KINDS[range] !== undefined) return KINDS[range];
  const start = CARRIERS.find(([carrier]) => isIn(address, carrier))?.[1];
  if (start !== undefined) return kindOf(ipaddr.fromByteArray(address.toByteArray().slice(start, start + 4)));
  return range === 'unicast' && (address.kind() === 'ipv4' || isIn(address, GLOBAL_UNICAST)) ? undefined : 'a reserved';
}

function parseAllowance(value: string): string | Range {
  const refuse = (fault: string): never => {
    throw new Problem('invalid_request', `--allow-host: ${fault}`);
  };
  // The value is not repeated, as a URL may hold a password.
  if (/:\/\/|@/.test(value)) refuse('give the host alone, such as staging.example.com, and not a URL.');
  const [, host, prefix] = /^([^/]*)(?:\/(.*))?$/s.exec(value) as (string | undefined)[];
  const address = parseAddress(host ?? '');
  if (address !== undefined) {
    const bits = address.kind() === 'ipv4' ? 32 : 128;
    if (prefix === undefined) return [unmapped(address), unmapped(address).kind() === 'ipv4' ? 32 : 128];
    if (/^\d{1,3}$/.test(prefix) && Number(prefix) <= bits) return [address, Number(prefix)];
    refuse(`in "${value}", the prefix after the slash must be a number from 0 to ${bits}.`);
  }
  const portless = /^(\[.*\]|[^:]+):\d+$/.exec(value)?.[1];
  if (portless !== undefined) refuse(`"${value}" has a port. Give ${portless} alone, which allows all its ports.`);
  const name = /[/\\?#]/.test(value) ? '' : nameOf(value);
  // A short or octal number such as 10.1 would allow an address that its writer may not mean.
  if (/^[\w-]+(?:\.[\w-]+)*$/.test(name) && isIP(name) === 0) return name;
  return refuse(`"${value}" is not a whole host name, an IP address or a range such as 10.0.0.0/8.`);
}
