import { abridge } from './abridge.js';

const ABRIDGED_WEIGHT = 0.4;

/** The pages to learn from, each with a weight that keeps a large set, or a site of many pages, from ruling. */
export function lessonsOf(pages) {
  const usable = pages.filter(({ labels }) => labels.some(({ weight }) => weight > 0));
  const [ofSet, ofSite] = ['set', 'site'].map((key) => {
    const counts = new Map();
    for (const page of usable) counts.set(page[key], (counts.get(page[key]) ?? 0) + 1);
    return counts;
  });
  const largest = Math.max(...ofSet.values());
  return usable.flatMap((page) => {
    const weight = Math.sqrt(largest / ofSet.get(page.set) / ofSite.get(page.site));
    const abridged = abridge(page);
    return [
      { ...page, weight },
      ...(abridged?.labels.length ? [{ ...abridged, weight: weight * ABRIDGED_WEIGHT }] : []),
    ];
  });
}
