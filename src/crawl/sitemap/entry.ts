import { MOST_ALTERNATES, indexingLink, type IndexingLink } from '../../core/extract/indexing/indexing.js';
import { instantOf } from '../../formats/date.js';
import type { XmlElement } from '../../formats/xml.js';
import { joinUrl, addressShapeOf, trimBlanks } from './address.js';
import { quoted, type ItemCollector } from './collector.js';
import type { Dialect, ChildRole } from './dialects.js';

/** What an entry needs to know of the document around it. */
export interface Surroundings {
  dialect: Dialect;
  rootPrefix: string;
  base: string | undefined;
  hasEntities: boolean;
}

export function baseAt({ attributes }: XmlElement, base: string | undefined): string | undefined {
  const declared = attributes.get('xml:base');
  return declared === undefined ? base : joinUrl(declared, base);
}

const valueOf = ({ attributes, text }: XmlElement): string =>
  attributes.get('href') ?? attributes.get('rdf:about') ?? text;

/** A `url`, `sitemap`, `item` or `entry`, or a `loc` that stands alone. */
export class Entry {
  readonly #children = new Map<ChildRole, XmlElement>();
  readonly #alternates: IndexingLink[] = [];
  /** The elements whose children count: the entry, and those that may only lack their end tag. */
  readonly #parents = new WeakSet<XmlElement>();
  #broken: XmlElement | undefined;

  constructor(
    readonly element: XmlElement,
    private readonly around: Surroundings,
    private readonly findings: ItemCollector,
  ) {
    // Some sitemaps put the address straight into the entry.
    this.#children.set('spare', element);
    this.#parents.add(element);
  }

  isOwn({ prefix }: XmlElement): boolean {
    return prefix === '' || prefix === this.element.prefix || prefix === this.around.rootPrefix;
  }

  /** Whether an element is within an extension, or within another element of no use. */
  skips({ parent }: XmlElement): boolean {
    return parent !== undefined && !this.#parents.has(parent);
  }

  add(child: XmlElement): void {
    const { dialect } = this.around;
    const role = dialect.roleOf(child, this.isOwn(child));
    const href = child.attributes.get('href');
    if (role !== undefined || href !== undefined) this.#parents.add(child);
    else if (child.parent === this.#children.get('address') && child.parent?.text) this.#broken = child.parent;
    if (role === undefined) {
      const link = dialect.isSitemap && child.name === 'link' ? indexingLink(href, child.attributes) : undefined;
      if (link !== undefined && this.#alternates.length < MOST_ALTERNATES) this.#alternates.push(link);
      return;
    }
    if (role === 'address' && dialect.isSitemap && this.#child(role) !== undefined) this.report();
    if (this.#child(role) === undefined) this.#children.set(role, child);
  }

  end(): void {
    if (!this.report()) this.findings.faultAt(this.element.line, 'the entry has no address');
  }

  /** Reports the address, and says whether there is one. An address in which the file stops has no text. */
  report(): boolean {
    const child = this.#child('address') ?? this.#child('spare');
    const date = this.#child('date') ?? this.#child('spare-date');
    const links = this.#alternates.splice(0);
    this.#children.clear();
    if (child === undefined) return false;
    const { dialect, base, hasEntities } = this.around;
    const [address, { line }] = [valueOf(child), child];
    if (child === this.#broken)
      this.findings.faultAt(line, `${quoted(address)} is broken by markup, such as a script's warning`);
    else if (hasEntities && /&[\w.-]+;/.test(address))
      this.findings.faultAt(line, `${quoted(address)} uses an entity of the file's own, which is not expanded`);
    else {
      const kind = dialect.entries.get(this.element.name) ?? dialect.entries.get('url') ?? 'page';
      const lastmod = date && instantOf(trimBlanks(date.text));
      this.findings.add({ kind, address, base: baseAt(child, baseAt(this.element, base)), line, lastmod, links });
    }
    return true;
  }

  #child(role: ChildRole): XmlElement | undefined {
    const child = this.#children.get(role);
    const value = child === undefined ? '' : valueOf(child);
    return (role === 'spare' ? addressShapeOf(value) === 'absolute' : value !== '') ? child : undefined;
  }
}
