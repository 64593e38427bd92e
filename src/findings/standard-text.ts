// The pages of a manual say the same things in the same words on purpose. That is no borrowing.
import { headingOf } from '../core/clusters/classes/heading.js';
import type { Stretch } from '../core/fingerprint/stretches.js';
import type { Labelled } from '../core/template/labels.js';
import { splitWords } from '../core/text/words.js';

/** In UTF-16 units: a section's heading or a field's label, such as "Synopsis", and a paragraph. */
const LONGEST_LABEL = 30;
const SHORTEST_PARAGRAPH = 100;

/** Three pages with this many labels in common are written to one outline. */
const LABELS_OF_OUTLINE = 3;

export type Written = Labelled & { text: string; publishedAt: string | null };

export interface Lender {
  written: Written;
  /** Equal for lenders that are duplicates of each other. */
  family: number;
  /** What the page shares with it, in words. */
  passages: Stretch[];
}

/** Leaves out the lenders that follow the page's outline, or that have a like name and a wording fitted to it. */
export function withoutSisters<One extends Lender>(page: Written, lenders: One[]): One[] {
  // A manual's pages carry no date of publication.
  if (page.publishedAt !== null) return lenders;
  const lines = new Set(page.text.split('\n'));
  const common = lenders.map(({ written }) => [...new Set(written.text.split('\n'))].filter((line) => lines.has(line)));
  const labels = common.map((some) => some.filter(({ length }) => length <= LONGEST_LABEL));
  return lenders.filter(({ written, family, passages }, i) => {
    const elsewhere = new Set(labels.filter((_, other) => lenders[other].family !== family).flat());
    if (labels[i].filter((label) => elsewhere.has(label)).length >= LABELS_OF_OUTLINE) return false;
    const pasted = splitWords(common[i].filter(({ length }) => length >= SHORTEST_PARAGRAPH).join('\n')).hashes.length;
    const shared = passages.reduce((sum, { start, end }) => sum + end - start, 0);
    return 2 * pasted > shared || !haveAlikeNames(page, written);
  });
}

function haveAlikeNames(...pages: Written[]): boolean {
  const [a, b] = pages.map((page) => new Set(headingOf(page).filter((word) => /\p{L}{2}/u.test(word))));
  const common = [...a].filter((word) => b.has(word)).length;
  return common > 0 && 2 * common >= Math.min(a.size, b.size);
}
