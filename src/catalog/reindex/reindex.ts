// Reindexes stored pages from what was kept of them, after a change of settings, template or method.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Indexing } from '../../core/extract/indexing/indexing.js';
import type { Analysis } from '../../core/fingerprint/analysis.js';
import { withFingerprintsOf } from '../../core/match/analyze.js';
import { MATCHERS } from '../../core/match/matchers/matchers.js';
import type { StoredCollection } from '../../store/collections.js';
import { underLease } from '../../store/lease.js';
import { Stale, type KeptSource } from '../../store/pages.js';
import type { Reader, Writer } from '../../store/store.js';
import type { Catalog } from '../catalog.js';
import { existingCollection, settingsOf, unlessDeleted } from '../collections.js';
import { changePages, changePagesFromHere } from '../ingest/commit.js';
import type { PageWriter } from '../ingest/page-writer.js';
import { preparationKey, prepareInBulk } from '../ingest/prepare.js';
import type { Submission } from '../ingest/submission.js';

/** Other writes wait for one step, so it is kept short. */
const STEP_PAGES = 50;
const STEP_CHARACTERS = 4_000_000;

/** A replica that is refused a step is next, and the others wait for it, so it must come back soon. */
const ASK_AGAIN_MS = 50;

/**
 * Takes a step in each collection that has stale pages, so that a small one never waits for a large one. Gives whether
 * there were any, also if another replica is at work on them: it may die.
 */
export async function reindexSome(catalog: Catalog): Promise<boolean> {
  const waiting = await catalog.store.read((reader) => reader.staleCollections());
  let hasWorked = false;
  for (const name of waiting)
    if (
      await underLease(catalog.store.coordinator, `rederive ${name}`, () =>
        takeStep(catalog, name).catch(unlessDeleted),
      )
    )
      hasWorked = true;
  if (waiting.length > 0 && !hasWorked) await sleep(ASK_AGAIN_MS);
  return waiting.length > 0;
}

interface Kept {
  submission: Submission;
  /** Adds to its new analysis what only the page as it was sent could tell. */
  completed: (analysed: Analysis) => Analysis;
}

type Outdated = Kept & { key: number };

async function takeStep(catalog: Catalog, name: string): Promise<void> {
  const { key, matchers } = await catalog.store.read((reader) => existingCollection(reader, name));
  if (matchers.outdated !== undefined) return catalog.workers.write(fingerprintSome, name);
  const outdated = await catalog.store.read((reader) => nextOutdated(reader, key));
  const prepared = await prepareInBulk(
    catalog,
    name,
    outdated.map(({ submission }) => submission),
  );
  const step = async (pages: PageWriter, writer: Writer, collection: StoredCollection): Promise<void> => {
    for (const [i, page] of prepared.entries()) {
      if (page.settingsKey !== preparationKey(settingsOf(collection))) return;
      const { key, completed } = outdated[i];
      // A page that was stored again or deleted meanwhile is newer than what was read of it.
      const current = await writer.page(collection.key, page.id);
      if (current?.key !== key || current.stale !== Stale.Analysis) continue;
      const { stated, html } = await writer.source(key);
      const references = html === undefined ? await writer.sites.references(key) : page.references;
      const { publishedAt, views } = current;
      await pages.store({ ...page, publishedAt, views, stated, references, analysis: completed(page.analysis) });
    }
  };
  await changePagesFromHere(catalog, name, existingCollection, step, { announces: false });
}

/** A step that neither extracts nor aligns anything. */
export function fingerprintSome(catalog: Catalog, name: string): Promise<void> {
  return changePages(catalog, name, existingCollection, async (_pages, writer, collection) => {
    const matchers = MATCHERS.filter((matcher) => collection.matchers.outdated?.includes(matcher.name));
    if (matchers.length === 0) return;
    for (const { key } of await writer.stalePages(collection.key, Stale.Analysis, STEP_PAGES)) {
      const analysis = withFingerprintsOf(matchers, await writer.analysis(key), settingsOf(collection));
      await writer.replaceAnalysis(collection.key, key, analysis);
      await writer.setStale(key, Stale.Template);
    }
  });
}

async function nextOutdated(reader: Reader, collection: number): Promise<Outdated[]> {
  const outdated: Outdated[] = [];
  let characters = 0;
  for (const row of await reader.stalePages(collection, Stale.Analysis, STEP_PAGES)) {
    const page = resubmissionOf(row, await reader.analysis(row.key), await reader.source(row.key));
    outdated.push({ ...page, key: row.key });
    characters += page.submission.source.content.length;
    if (characters >= STEP_CHARACTERS) break;
  }
  return outdated;
}

type FromHtml = Pick<Analysis, 'headline' | 'doubtful' | 'linkShare' | 'truncated' | 'markup' | keyof Indexing>;

/** What of an analysis its text alone cannot tell again. */
export function fromHtml({
  headline,
  doubtful,
  linkShare,
  truncated,
  canonical,
  noindex,
  hreflang,
  markup,
}: FromHtml): FromHtml {
  return { headline, doubtful, linkShare, truncated, canonical, noindex, hreflang, markup };
}

/** A page as it can be analysed again, from what was kept of it. */
export function resubmissionOf(
  row: Omit<Submission, 'source'>,
  analysis: FromHtml & Pick<Analysis, 'text' | 'title' | 'summary' | 'lang'>,
  { stated, html }: KeptSource,
): Kept {
  const { id, url, publishedAt, views } = row;
  const { text, title, summary, lang, truncated } = analysis;
  const { bytes, cut, rendered, drawn, rawCanonical } = analysis.markup;
  // What was kept is smaller than the file that was served, or was rendered from it.
  const ofServed = (bytes ?? rendered) === undefined ? {} : { bytes, cut, rendered, drawn, rawCanonical };
  // Without its HTML, a page keeps the text, title and summary that were taken from it.
  const extracted = stated.format === 'html' ? { title: title ?? undefined, description: summary, lang } : {};
  const source =
    html === undefined
      ? { ...stated, ...extracted, content: text, format: 'text' as const }
      : { ...stated, content: html };
  return {
    submission: { id, url, publishedAt, views, source },
    completed: (analysed) =>
      html === undefined && stated.format === 'html'
        ? { ...analysed, ...fromHtml(analysis), markup: { ...analysed.markup, ...analysis.markup } }
        : { ...analysed, truncated, markup: { ...analysed.markup, ...ofServed } },
  };
}
