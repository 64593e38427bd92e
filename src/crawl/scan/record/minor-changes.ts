// A watch leaves a page as it is indexed while its changes are minor. They add up, as each is measured against that.
import type { PreparedPage } from '../../../catalog/ingest/packed-pages.js';
import { currentTemplateRanges, pageTextOf } from '../../../catalog/template/ranges.js';
import { descriptionOf, significanceOf, type Significance } from '../../../core/pages/significance.js';
import { Stale, type PageRow } from '../../../store/pages.js';
import type { Writer } from '../../../store/store.js';

export async function changeOf(
  writer: Writer,
  collection: number,
  old: PageRow,
  page: PreparedPage,
): Promise<Significance> {
  if (old.stale === Stale.Analysis) return 'doubtful';
  const templateRanges =
    old.digest === page.digest
      ? old.templateRanges
      : await currentTemplateRanges(writer, collection, { ...page.analysis, url: page.url }, pageTextOf(page));
  return significanceOf(
    { analysis: await writer.analysis(old.key), templateRanges: old.templateRanges },
    { analysis: page.analysis, templateRanges },
  );
}

/** Keeps the stored text, and brings the page's links, title, description and expiry up to date. */
export async function absorb(writer: Writer, collection: number, old: PageRow, page: PreparedPage): Promise<void> {
  const [stored, { analysis }] = [await writer.analysis(old.key), page];
  await writer.sites.setReferences(collection, old.key, page.references);
  // A number may be all that tells two titles apart.
  const hasNewDescription = descriptionOf(analysis) !== descriptionOf(stored);
  const hasNewDate = analysis.markup.unavailableAfter !== stored.markup.unavailableAfter;
  if (
    hasNewDescription ||
    hasNewDate ||
    analysis.markup.drawn !== stored.markup.drawn ||
    analysis.title !== stored.title
  ) {
    const { summary, fingerprints } = hasNewDescription ? analysis : stored;
    await writer.replaceAnalysis(collection, old.key, {
      ...{ ...stored, title: analysis.title, markup: analysis.markup, summary },
      fingerprints: { ...stored.fingerprints, summary: fingerprints.summary },
    });
  }
}
