import { Components } from '../../core/clusters/components.js';
import type { Rule } from '../../core/match/methods.js';
import type { StoredScan } from '../../store/scans.js';
import type { Reader } from '../../store/store.js';

/** What is left of groups of duplicates among the pages of one scan. */
export async function withinScan(
  reader: Reader,
  scan: StoredScan,
  groups: number[][],
  rule: Rule,
): Promise<number[][]> {
  const left: number[][] = [];
  for (const group of groups) {
    const pages = await reader.scans.pagesFound(scan.key, group);
    const parts = pages.length === group.length ? [pages] : await split(reader, scan.collection, pages, rule);
    for (const part of parts) if (part.length > 1) left.push(part);
  }
  return left;
}

/** Pages that were tied only through one that is left out fall apart. */
async function split(reader: Reader, collection: number, pages: number[], rule: Rule): Promise<number[][]> {
  // Among many near copies, most pairs are not stored, and the pages that are left out stand in for them.
  if (rule.method !== 'passages' || (await reader.pageRows(pages)).some(({ sampled }) => sampled)) return [pages];
  const [kept, components] = [new Set(pages), new Components()];
  for (const page of pages) {
    for (const { other, similarity } of await reader.pairsOf(collection, page))
      if (kept.has(other) && similarity >= rule.threshold) components.join(page, other);
  }
  return components.groups();
}
