// A page whose `unavailable_after` has passed is noindex. Analysis has no clock, so that is settled here.
import type { Analysis } from '../../core/fingerprint/analysis.js';
import type { Store } from '../../store/store.js';

const PAGES_AT_ONCE = 50;

export const hasExpired = ({ markup: { unavailableAfter } }: Analysis): boolean =>
  unavailableAfter !== undefined && Date.parse(unavailableAfter) <= Date.now();

/** Marks some of the stored pages whose date has passed since, and gives whether there were any. */
export async function expireSome(store: Store): Promise<boolean> {
  const expired = await store.read((reader) => reader.expiredPages(new Date().toISOString(), PAGES_AT_ONCE));
  for (const { name, collection, page } of expired)
    await store.writeTo(name, async (writer) => {
      // It may have been stored again or deleted meanwhile.
      if ((await writer.pageRows([page])).length === 0) return;
      const analysis = await writer.analysis(page);
      if (hasExpired(analysis)) await writer.replaceAnalysis(collection, page, { ...analysis, noindex: true });
    });
  return expired.length > 0;
}
