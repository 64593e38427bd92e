// All the findings of a collection.
import { nameOf } from '../catalog/clusters/choices.js';
import { FINDING_KINDS, type Finding, type FindingKind, type FindingList } from '../contract/findings.js';
import { counted } from '../util/figures.js';
import type { Audit } from './audit.js';
import type { FindingDraft } from './draft.js';
import { blockedResources } from './kinds/blocked-resource.js';
import { canonicalConflicts } from './kinds/canonical-conflict.js';
import { competingPages } from './kinds/competing.js';
import { crawlWaste } from './kinds/crawl-waste.js';
import { duplicates } from './kinds/duplicate.js';
import { unlinkedEditions } from './kinds/editions.js';
import { hreflangFaults } from './kinds/hreflang.js';
import { mirrors } from './kinds/mirror.js';
import { orphans } from './kinds/orphan.js';
import { patterns } from './kinds/pattern.js';
import { placeholders } from './kinds/placeholder.js';
import { duplicateDescriptions, duplicateTitles } from './kinds/shared-metadata.js';
import { pagesOver15Mb, pagesOver2Mb } from './kinds/size.js';
import { soft404s } from './kinds/soft-404.js';
import { stitchedPages } from './kinds/stitched.js';
import { thinPages } from './kinds/thin.js';
import { unlinkedTranslations } from './kinds/translations.js';
import { findingOf, rankOf } from './ranking.js';

const FINDERS: Record<FindingKind, (audit: Audit) => Promise<FindingDraft[]> | FindingDraft[]> = {
  duplicate: duplicates,
  mirror: mirrors,
  pattern: patterns,
  stitched: stitchedPages,
  competing: competingPages,
  'canonical-conflict': canonicalConflicts,
  hreflang: async (audit) => [
    ...unlinkedEditions(audit),
    ...(await unlinkedTranslations(audit)),
    ...(await hreflangFaults(audit)),
  ],
  'soft-404': soft404s,
  placeholder: placeholders,
  'duplicate-title': duplicateTitles,
  'duplicate-description': duplicateDescriptions,
  thin: thinPages,
  orphan: orphans,
  'over-2mb': pagesOver2Mb,
  'over-15mb': pagesOver15Mb,
  'blocked-resource': blockedResources,
  'crawl-waste': crawlWaste,
};

export interface Ranked {
  rank: string;
  finding: Finding;
  /** Given if the finding omits some. */
  allUrls?: string[];
}

export interface FindingsReport extends Pick<FindingList, 'counts' | 'notes'>, Pick<Audit, 'unjudged'> {
  /** In the order of their ranks. */
  ranked: Ranked[];
}

export async function reportOf(audit: Audit): Promise<FindingsReport> {
  const ranked: Ranked[] = [];
  const counts = {} as FindingsReport['counts'];
  for (const kind of FINDING_KINDS) {
    const drafts = await FINDERS[kind](audit);
    counts[kind] = drafts.length;
    for (const draft of drafts) {
      const finding = findingOf(audit, kind, draft);
      ranked.push({
        rank: rankOf(finding),
        finding,
        ...(finding.omittedUrls > 0 && { allUrls: draft.pages.map(nameOf) }),
      });
    }
  }
  ranked.sort((a, b) => (a.rank < b.rank ? -1 : 1));
  return { ranked, counts, notes: [...(await generalNotes(audit)), ...audit.notes], unjudged: audit.unjudged };
}

async function generalNotes({ pages, reader, collection }: Audit): Promise<string[]> {
  const notes: string[] = [];
  if (pages.length > 0 && pages.every(({ noindex }) => noindex))
    notes.push('Every page is noindex, as on a staging site. Most kinds judge only pages that may be indexed.');
  const stale = await reader.countStale(collection);
  if (stale > 0) notes.push(`The findings may change: the collection has ${counted(stale, 'page')} to reindex.`);
  return notes;
}
