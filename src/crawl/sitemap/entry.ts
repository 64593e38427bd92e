import { MOST_ALTERNATES, indexingLink, type IndexingLink } from '../../extract/indexing.js';
import { instantOf } from '../../text/instant.js';
import { joinUrl, shapeOf, trimBlanks } from './address.js';
import type { Dialect, Role } from './dialects.js';
import { quoted, type Findings } from './findings.js';
import { attributeOf, decodeEntities, type Tag } from './markup.js';

/** Leaves room for an address of the greatest length that is written in entities. */
const LONGEST_VALUE = 32 * 1024;

/** What an entry needs to know of the document around it. */
export interface Surroundings {
  dialect: Dialect;
  rootPrefix: string;
  base: string | undefined;
  hasEntities: boolean;
}

interface Value {
  role: Role;
  escaped: string;
  base: string | undefined;
  line: number;
  /** Whether an unknown element ended it. If its own end tag follows all the same, it is a part only. */
  isInterrupted?: boolean;
  isBroken?: boolean;
}

export function baseAt(tag: Tag, base: string | undefined): string | undefined {
  const declared = attributeOf(tag, 'xml:base');
  return declared === undefined ? base : joinUrl(declared, base);
}

/** A `url`, `sitemap`, `item` or `entry`. Any tag ends the value before it, so a missing end tag loses nothing. */
export class Entry {
  readonly #values = new Map<Role, Value>();
  readonly #base: string | undefined;
  readonly #alternates: IndexingLink[] = [];
  #reading: Value | undefined;
  /** The extension, or other element of no use, whose content is being skipped. */
  skipping: Tag | undefined;

  constructor(
    readonly tag: Tag,
    private readonly line: number,
    private readonly around: Surroundings,
    private readonly findings: Findings,
  ) {
    this.#base = baseAt(tag, around.base);
    // Some sitemaps put the address straight into the entry.
    this.#reading = { role: 'spare', escaped: attributeOf(tag, 'rdf:about') ?? '', base: this.#base, line };
  }

  isOwn({ prefix }: Tag): boolean {
    return prefix === '' || prefix === this.tag.prefix || prefix === this.around.rootPrefix;
  }

  open(tag: Tag, line: number): void {
    const before = this.#reading;
    this.#endValue();
    if (this.skipping !== undefined) return;
    const role = this.around.dialect.roleOf(tag, this.isOwn(tag));
    const href = attributeOf(tag, 'href');
    if (role === undefined) {
      if (before?.role === 'address') before.isInterrupted = true;
      if (tag.name === 'link' && this.around.dialect.isSitemap) this.#noteAlternate(tag, href);
      // A link has no content, even if its slash was forgotten.
      if (href === undefined) this.skipping = tag;
      return;
    }
    if (role === 'address' && this.around.dialect.isSitemap && this.#values.has(role)) this.end();
    this.#reading = { role, escaped: href?.replaceAll('&', '&amp;') ?? '', base: baseAt(tag, this.#base), line };
    if (href !== undefined) this.#endValue();
  }

  close(tag: Tag): void {
    const { prefix, name } = tag;
    this.#endValue();
    const address = this.#values.get('address');
    if (address?.isInterrupted && this.skipping === undefined && /^(?:loc|link)$/.test(name) && this.isOwn(tag))
      address.isBroken = true;
    if (name === this.skipping?.name && prefix === this.skipping.prefix) this.skipping = undefined;
  }

  text(escaped: string): void {
    const value = this.#reading;
    if (value === undefined || value.escaped.length > LONGEST_VALUE) return;
    value.escaped += value.escaped === '' ? escaped.trimStart() : escaped;
  }

  end(): void {
    this.#endValue();
    if (!this.#report()) this.findings.faultAt(this.line, 'the entry has no address');
  }

  /** Ends an entry in which the file stops. The value being read may be a part only. */
  abandon(): void {
    if (this.#values.has('address')) this.#report();
  }

  #noteAlternate(tag: Tag, href: string | undefined): void {
    const link = indexingLink(href, { get: (name) => attributeOf(tag, name) });
    if (link !== undefined && this.#alternates.length < MOST_ALTERNATES) this.#alternates.push(link);
  }

  #endValue(): void {
    const value = this.#reading;
    this.#reading = undefined;
    if (value === undefined || value.escaped === '' || this.#values.has(value.role)) return;
    if (value.role !== 'spare' || shapeOf(value.escaped) === 'absolute') this.#values.set(value.role, value);
  }

  #flawOf({ escaped, isBroken }: Value): string | undefined {
    if (isBroken) return "is broken by markup, such as a script's warning";
    const entities = this.around.hasEntities ? escaped.match(/&[\w.-]+;/g) : null;
    const hasOwn = entities?.some((entity) => decodeEntities(entity) === entity);
    return hasOwn ? "uses an entity of the file's own, which is not expanded" : undefined;
  }

  #report(): boolean {
    const value = this.#values.get('address') ?? this.#values.get('spare');
    const date = this.#values.get('date') ?? this.#values.get('spare-date');
    const links = this.#alternates.splice(0);
    this.#values.clear();
    if (value === undefined) return false;
    const { escaped, base, line } = value;
    const flaw = this.#flawOf(value);
    if (flaw !== undefined) {
      this.findings.faultAt(line, `${quoted(escaped)} ${flaw}`);
      return true;
    }
    const kind = this.around.dialect.entries.get(this.tag.name) ?? 'page';
    const lastmod = date && instantOf(trimBlanks(decodeEntities(date.escaped)));
    this.findings.add({ kind, address: decodeEntities(escaped), base, line, lastmod, links });
    return true;
  }
}
