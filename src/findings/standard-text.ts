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

export type WrittenPage = Labelled & { text: string; publishedAt: string | null };

export interface SourcePage {
  written: WrittenPage;
  /** Equal for sources that are duplicates of each other. */
  family: number;
  /** What the page shares with it, in words. */
  passages: Stretch[];
}

/** Leaves out the sources that follow the page's outline, or that have a like name and a wording fitted to it. */
export function withoutSiblings<One extends SourcePage>(page: WrittenPage, sources: One[]): One[] {
  // A manual's pages carry no date of publication.
  if (page.publishedAt !== null) return sources;
  const lines = new Set(page.text.split('\n'));
  const common = sources.map(({ written }) => [...new Set(written.text.split('\n'))].filter((line) => lines.has(line)));
  const labels = common.map((some) => some.filter(({ length }) => length <= LONGEST_LABEL));
  return sources.filter(({ written, family, passages }, i) => {
    const elsewhere = new Set(labels.filter((_, other) => sources[other].family !== family).flat());
    if (labels[i].filter((label) => elsewhere.has(label)).length >= LABELS_OF_OUTLINE) return false;
    const pasted = splitWords(common[i].filter(({ length }) => length >= SHORTEST_PARAGRAPH).join('\n')).hashes.length;
    const shared = passages.reduce((sum, { start, end }) => sum + end - start, 0);
    return 2 * pasted > shared || !haveAlikeNames(page, written);
  });
}

function haveAlikeNames(...pages: WrittenPage[]): boolean {
  const [a, b] = pages.map((page) => new Set(headingOf(page).filter((word) => /\p{L}{2}/u.test(word))));
  const common = [...a].filter((word) => b.has(word)).length;
  return common > 0 && 2 * common >= Math.min(a.size, b.size);
}
