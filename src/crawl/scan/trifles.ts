// A watch leaves a page as it is indexed while its changes are trifles. They add up, as each is measured against that.
import type { Incoming } from '../../catalog/intake.js';
import { currentMask } from '../../catalog/masks.js';
import { descriptionOf, isSignificant } from '../../match/significance.js';
import { Stale, type PageRow, type Writer } from '../../store/store.js';

/** Gives whether the stored page stands for the fetched one. Its links, title and description are then brought up to date. */
export async function absorbs(writer: Writer, collection: number, old: PageRow, page: Incoming): Promise<boolean> {
  if (old.stale === Stale.Analysis) return false;
  const [stored, { analysis }] = [await writer.analysis(old.key), page];
  const mask =
    old.digest === page.digest ? old.mask : await currentMask(writer, collection, page.wordHashes, page.sentences);
  if (isSignificant({ analysis: stored, mask: old.mask }, { analysis, mask })) return false;
  await writer.sites.setReferences(collection, old.key, page.references);
  // A number may be all that tells two titles apart.
  const hasNewDescription = descriptionOf(analysis) !== descriptionOf(stored);
  if (hasNewDescription || analysis.title !== stored.title) {
    const { summary, fingerprints } = hasNewDescription ? analysis : stored;
    await writer.replaceAnalysis(collection, old.key, {
      ...{ ...stored, title: analysis.title, summary },
      fingerprints: { ...stored.fingerprints, summary: fingerprints.summary },
    });
  }
  return true;
}
