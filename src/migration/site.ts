// One side of a migration, as its collection holds it.
import type { Catalog } from '../catalog/catalog.js';
import { Members } from '../catalog/clusters/members.js';
import type { Scope } from '../catalog/clusters/scope.js';
import { withSnapshot } from '../catalog/clusters/snapshot.js';
import { countUnembedded } from '../catalog/meaning/embedder.js';
import { isUnfinished } from '../contract/scan.js';
import { blanked } from '../core/fingerprint/ignored.js';
import { meanVector, unpackVectors } from '../core/meaning/vectors.js';
import { pageTermsOf, type PageTerms } from '../core/migration/page-terms.js';
import { templateStretches } from '../core/template/ranges.js';
import { rootOf } from '../crawl/scan/scope.js';
import { modelSource } from '../embed/source.js';
import type { Redirect } from '../findings/redirects/plan.js';
import type { StoredScan } from '../store/scans.js';
import type { Reader } from '../store/store.js';
import { counted } from '../util/figures.js';
import { groupedBy } from '../util/lists.js';
import { originOf } from '../util/url.js';

const EMBEDDINGS_AT_ONCE = 2000;
const SCANS_LOOKED_AT = 100;

export interface PageImportance {
  title: string | null;
  views: number;
  linkRank: number;
  importance: number;
}

export interface MigrationSite {
  /** By URL. */
  pages: Map<string, PageImportance>;
  /** The address at its top, which ends in a slash. */
  root: string | undefined;
  /** The addresses that failed when last asked for, and those without a page that were blocked. */
  unread: Set<string>;
  /** Those that its scans have met. */
  redirects: Redirect[];
  notes: string[];
}

/** `byMeaning` also reads the pages' embeddings. */
export function readSite(
  catalog: Catalog,
  reader: Reader,
  scope: Scope,
  byMeaning: boolean,
): Promise<{ site: MigrationSite; terms: PageTerms[] }> {
  const { collection } = scope;
  return withSnapshot(catalog, reader, scope, async (snapshot) => {
    const members = await Members.in(reader, catalog.texts, scope, undefined);
    const meanings = byMeaning ? await meaningsOf(reader, collection.key) : undefined;
    const [pages, terms] = [new Map<string, PageImportance>(), [] as PageTerms[]];
    for (const page of snapshot.pages) {
      const { key, url, title } = page;
      if (url === null || snapshot.pageAt(url) !== page) continue;
      const { views, linkRank, importance } = snapshot.statsOf(page);
      pages.set(url, { title, views, linkRank, importance });
      // A login wall or a "not found" is like every other, and says nothing of the page behind it.
      const content = members.lacksContent(page)
        ? { text: '', title: null, headline: null }
        : { text: blanked(await reader.analysis(key)), meaning: meanings?.get(key) };
      terms.push(pageTermsOf({ ...page, url, template: templateStretches(page.templateRanges), ...content }));
    }
    const addresses = [...snapshot.addresses.values()];
    const scans = await reader.scans.list(collection.key, Number.MAX_SAFE_INTEGER, SCANS_LOOKED_AT);
    const scan = scans.at(0);
    const unread = new Set(
      addresses.flatMap(({ url, outcome }) =>
        outcome === 'failed' || (outcome === 'blocked' && !pages.has(url)) ? url : [],
      ),
    );
    const gaps: [number, string][] = [
      [snapshot.pages.filter(({ url }) => url === null).length, 'stored without an address'],
      [unread.size, 'that could not be read'],
      [byMeaning ? await countUnembedded(reader, collection) : 0, 'not yet embedded, and so matched by words alone'],
    ];
    const notes = gaps.flatMap(([count, gap]) =>
      count > 0 ? `"${collection.name}" has ${counted(count, 'page')} ${gap}.` : [],
    );
    if (scan !== undefined && scan.status !== 'done')
      notes.push(
        `The last scan of "${collection.name}" ${isUnfinished(scan) ? 'has not ended' : 'broke off'}, so pages may be missing.`,
      );
    const redirects = addresses.flatMap(({ url, outcome, redirectsTo }) =>
      outcome === 'redirected' && redirectsTo !== null ? { from: url, to: redirectsTo } : [],
    );
    const root = topOf([...pages.keys()], scans.find(({ status }) => status === 'done') ?? scan);
    return { site: { pages, root, unread, redirects, notes }, terms };
  });
}

/** The folder that was scanned if the pages are in it, as with a staging site at `/staging/`. Else the usual origin. */
function topOf(urls: string[], scan: StoredScan | undefined): string | undefined {
  const named = scan?.plan.source?.match(/^(?:list folder )?(https?:\/\/.+)/)?.[1];
  const start = scan?.progress.root ?? (named && rootOf(named, named));
  if (start) {
    const scanned = `${originOf(start.url)}${start.path}/`;
    const outside = urls.filter((url) => !`${url}/`.startsWith(scanned)).length;
    // A crawl leaves its folder by a redirect. A sitemap that lists a page elsewhere says nothing by its own folder.
    if (outside <= (scan?.progress.root ? urls.length / 2 : 0)) return scanned;
  }
  const [origin] = [...groupedBy(urls, originOf)].sort((a, b) => b[1].length - a[1].length).at(0) ?? [];
  return origin && `${origin}/`;
}

/** The mean of each page's heading and sentences. */
async function meaningsOf({ embeddings }: Reader, collection: number): Promise<Map<number, Float32Array>> {
  const meanings = new Map<number, Float32Array>();
  for (
    let after = 0, rows;
    (rows = await embeddings.signs(collection, modelSource().id, after, EMBEDDINGS_AT_ONCE)).length > 0;
  ) {
    for (const { key } of rows) {
      const stored = await embeddings.vectors(key);
      if (stored?.sentences.length)
        meanings.set(stored.page, meanVector(unpackVectors(stored.vectors, stored.sentences.length + 1)));
      after = key;
    }
  }
  return meanings;
}
