// What the overview adds up of each page.
import { SIMILARITY_FLOOR } from '../../core/match/similarity.js';
import { templateStretches } from '../../core/template/ranges.js';
import type { PageRow } from '../../store/pages.js';
import type { Pair } from '../../store/pairs.js';
import type { Reader } from '../../store/store.js';
import { walk } from '../../util/walk.js';
import type { Catalog } from '../catalog.js';
import { CollectionCache } from '../collection-cache.js';
import { inScope, type Scope } from './scope.js';

/** Some 100 bytes each. */
const CACHED_PAGES = 1_000_000;

export interface PageFigures {
  words: number;
  templateWords: number;
  /** The page that is most like it, or 0, and their similarity. */
  closest: number;
  similarity: number;
}

type ByPage = Map<number, PageFigures>;

const cache = new CollectionCache<ByPage>({ mostPages: CACHED_PAGES, read: readAll, update });

/** `use` must keep nothing of them, as a later call changes them. */
export async function withPageFigures<Result>(
  catalog: Catalog,
  reader: Reader,
  scope: Scope,
  use: (pages: ByPage) => Result,
): Promise<Result> {
  const { collection, scan } = scope;
  return scan ? use(await readAll(reader, collection.key, scope)) : cache.with(catalog, reader, collection, use);
}

async function readAll(reader: Reader, collection: number, scope?: Scope): Promise<ByPage> {
  const pages: ByPage = new Map();
  for await (const rows of walk(reader.pages.bind(reader, collection), ({ id }) => id))
    for (const page of scope ? await inScope(reader, scope, rows) : rows) pages.set(page.key, figuresOf(page));
  notePairs(pages, await reader.pairsFrom(collection, SIMILARITY_FLOOR));
  return pages;
}

async function update(reader: Reader, collection: number, pages: ByPage, changed: number[]): Promise<ByPage> {
  const [isChanged, unpaired] = [new Set(changed), [...changed]];
  for (const key of changed) pages.delete(key);
  pages.forEach((page, key) => {
    if (page.closest === 0 || !isChanged.has(page.closest)) return;
    Object.assign(page, { closest: 0, similarity: 0 });
    unpaired.push(key);
  });
  for (const page of await reader.pageRows(changed)) pages.set(page.key, figuresOf(page));
  for (const key of unpaired) notePairs(pages, await reader.pairsOf(collection, key));
  return pages;
}

const figuresOf = ({ words, templateRanges }: PageRow): PageFigures => ({
  words,
  templateWords: templateStretches(templateRanges).reduce((sum, { start, end }) => sum + end - start, 0),
  closest: 0,
  similarity: 0,
});

function notePairs(pages: ByPage, pairs: Pair[]): void {
  for (const { page, other, similarity } of pairs) {
    const [a, b] = [pages.get(page), pages.get(other)];
    if (a === undefined || b === undefined) continue;
    if (similarity > a.similarity) Object.assign(a, { closest: other, similarity });
    if (similarity > b.similarity) Object.assign(b, { closest: page, similarity });
  }
}
