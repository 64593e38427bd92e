// A page that is made of two others is in one cluster with both, and is still a copy of neither.
import type { RankedCluster } from '../catalog/clusters/ranked-cluster.js';
import { competes, type Audit } from './audit.js';

/** From this similarity, a page is a version of another, whatever else it has taken in. */
const VERSION = 0.85;

/** The parts of the clusters within which pages are versions of one text. */
export class Families {
  /** The first page of each page's family, in the cluster's order. */
  readonly #heads = new Map<number, number>();
  /** The heads of the families that share their cluster with another. */
  readonly rivals: number[] = [];

  static async of(audit: Audit): Promise<Families> {
    const families = new Families();
    for (const cluster of audit.clusters) await families.#divide(audit, cluster);
    return families;
  }

  headOf(page: number): number {
    return this.#heads.get(page) ?? page;
  }

  async #divide(audit: Audit, { pages, resolvedBy }: RankedCluster): Promise<void> {
    const rows = resolvedBy === undefined ? audit.rowsOf(pages).filter(competes) : [];
    const left = new Set(rows.map(({ key }) => key));
    for (const page of pages) this.#heads.set(page, pages[0]);
    const heads: number[] = [];
    for (const head of left) {
      left.delete(head);
      heads.push(head);
      const family = [head];
      for (const page of family) {
        this.#heads.set(page, head);
        const pairs = left.size === 0 ? [] : await audit.reader.pairsOf(audit.collection, page);
        for (const { other, similarity } of pairs) if (similarity >= VERSION && left.delete(other)) family.push(other);
      }
    }
    if (heads.length > 1) for (const head of heads) this.rivals.push(head);
  }
}
