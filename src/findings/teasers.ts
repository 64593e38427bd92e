import { LEAST_MAIN_TEXT_WEIGHT, weightedLinks } from '../core/extract/links/references.js';
import type { PageRow } from '../store/pages.js';
import { isList, primaryKeyOf, type Audit } from './audit.js';

/** Tells teasers from borrowings, and reads each page for it only once. */
export class ListTest {
  readonly #audit: Audit;
  readonly #known = new Map<number, boolean>();

  constructor(audit: Audit) {
    this.#audit = audit;
  }

  async isList(page: PageRow): Promise<boolean> {
    const known = this.#known.get(page.key) ?? (await isList(this.#audit, page));
    this.#known.set(page.key, known);
    return known;
  }

  /** A passage beside a link to where it comes from is a teaser or a quotation, whichever page has it. */
  async sourcesAmong(sourcePages: PageRow[], page: PageRow): Promise<PageRow[]> {
    const cited = await this.#citedBy(page);
    const sources: PageRow[] = [];
    for (const source of sourcePages) {
      if (cited.has(primaryKeyOf(this.#audit, source.key)) || (await this.isList(source))) continue;
      if (!(await this.#citedBy(source)).has(primaryKeyOf(this.#audit, page.key))) sources.push(source);
    }
    return sources;
  }

  /** The primaries of the pages that its main text links to. */
  async #citedBy({ key }: PageRow): Promise<Set<number>> {
    const audit = this.#audit;
    const references = await audit.reader.sites.references(key);
    const links = references === undefined ? [] : weightedLinks(references);
    const targets = links
      .filter(({ weight }) => weight >= LEAST_MAIN_TEXT_WEIGHT)
      .flatMap(({ url }) => audit.pageAt(audit.destinationOf(url)) ?? []);
    return new Set(targets.map((target) => primaryKeyOf(audit, target.key)));
  }
}
