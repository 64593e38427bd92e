import type { Page } from '../contract/page.js';
import type { Judgement } from '../contract/prepublish.js';
import type { Settings } from '../contract/settings.js';
import { isInherited } from '../match/inheritance.js';
import { messageFor, sourcesAmong } from '../match/message.js';
import type { Rule } from '../match/methods.js';
import { decide } from '../match/policy.js';
import type { PageRow, Reader, StoredCollection } from '../store/store.js';
import type { Catalog } from './catalog.js';
import { withAnalysed } from './check.js';
import { existingCollection } from './collections.js';
import { addressesOf, ownVersions, withRespellings } from './identity.js';
import type { CheckOptions } from './pages.js';
import { Search, bestFirst, matchOf, type Found, type Subject } from './search.js';
import type { TextCache } from './text-cache.js';

const MOST_SOURCES = 20;

export interface PrepublishOptions extends CheckOptions {
  also?: string[];
  idPrefixes?: string[];
}

/** Judges a draft by a collection's policy, and stores nothing. */
export function prepublish(catalog: Catalog, name: string, page: Page, options: PrepublishOptions): Promise<Judgement> {
  return withAnalysed(catalog, name, page, options, async (reader, home, draft, settings) => {
    const sisters: StoredCollection[] = [];
    for (const other of options.also ?? []) if (other !== name) sisters.push(await existingCollection(reader, other));
    const { limit, idPrefixes = [] } = options;
    return judge({ reader, texts: catalog.texts, home, sisters, limit, idPrefixes }, draft, settings);
  });
}

interface Scope {
  reader: Reader;
  texts: TextCache;
  home: StoredCollection;
  sisters: StoredCollection[];
  limit: number;
  idPrefixes: string[];
}

async function judge(scope: Scope, draft: Subject, settings: Settings): Promise<Judgement> {
  const { reader, home, sisters, limit, idPrefixes } = scope;
  const stored = await reader.page(home.key, draft.id);
  const identity = withRespellings(draft);
  // Some CMSs let two posts have one address, as when one is made by duplicating the other.
  const isAnotherPost = ({ id }: PageRow): boolean =>
    id !== draft.id && idPrefixes.some((start) => id.startsWith(start));
  const selves = (await ownVersions(reader, home.key, identity, stored)).filter((page) => !isAnotherPost(page));
  const versions = new Map([[home, selves]]);
  for (const sister of sisters)
    versions.set(sister, await ownVersions(reader, sister.key, addressesOf(identity, stored), undefined));

  const search = await searchAll(scope, draft, settings, versions);
  const inherited = await inheritedAmong(scope, search.found, selves.at(0), draft, settings, versions);
  const fresh = search.found.filter((found) => !inherited.has(found));
  const standing = { ...search.standing(fresh), words: draft.analysis.words, template: search.templateShare() };
  const names = new Map([home, ...sisters].map(({ key, name }) => [key, name]));
  const named = (found: Found): Judgement['matches'][number] => ({
    collection: names.get(found.collection) ?? home.name,
    ...matchOf(found),
  });
  const sources = sourcesAmong((fresh.length > 0 ? fresh : search.found).map(named));
  const isEdit = fresh.length === 0 && inherited.size > 0;
  return {
    decision: decide(standing, settings),
    message: messageFor({ ...standing, sources, url: draft.url, isEdit }),
    sources: sources.slice(0, MOST_SOURCES),
    ...search.check(),
    matches: search.found.toSorted(bestFirst).slice(0, limit).map(named),
  };
}

async function searchAll(
  { reader, texts, limit }: Scope,
  subject: Subject,
  rule: Rule,
  versions: Map<StoredCollection, PageRow[]>,
): Promise<Search> {
  const places = [...versions].map(([{ key }, selves]) => ({ collection: key, selves }));
  return Search.run(reader, texts, places, subject, rule, limit);
}

/** The matches that the published version has too, with pages that may have copied it. They do not hold up an edit. */
async function inheritedAmong(
  scope: Scope,
  found: Found[],
  published: PageRow | undefined,
  draft: Subject,
  rule: Rule,
  versions: Map<StoredCollection, PageRow[]>,
): Promise<Set<Found>> {
  if (published === undefined || found.length === 0) return new Set();
  const live = { ...published, analysis: await scope.reader.analysis(published.key) };
  const { found: foundBefore } = await searchAll(scope, live, rule, versions);
  const before = new Map(foundBefore.map((old) => [old.page.key, sharedWords(old)]));
  const publishedAt = published.publishedAt ?? draft.publishedAt;
  const own = { ...published, publishedAt, words: draft.analysis.words };
  return new Set(
    found.filter((one) => isInherited(own, one.page, { before: before.get(one.page.key), now: sharedWords(one) })),
  );
}

const sharedWords = ({ matched }: Found): number => matched.reduce((sum, { start, end }) => sum + end - start, 0);
