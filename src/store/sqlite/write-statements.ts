import { and, eq, inArray, sql } from 'drizzle-orm';
import { Stale } from '../store.js';
import { given, parametersNamed, prepareRaw, type Db } from './parameters.js';
import {
  collections,
  contents,
  pages,
  pairs,
  repeats,
  ruledSentences,
  rulings,
  sentences,
  shingles,
  signatures,
} from './schema.js';

const collection = given('collection');
const page = given('page');

export type WriteStatements = ReturnType<typeof prepareWrites>;

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- Drizzle infers each statement's type.
export function prepareWrites(db: Db) {
  const isCollection = eq(collections.key, collection);
  const [isPage, isContent] = [eq(pages.key, page), eq(contents.page, page)];
  const isInCollection = inArray(
    contents.page,
    db.select({ key: pages.key }).from(pages).where(eq(pages.collection, collection)),
  );

  return {
    createCollection: db
      .insert(collections)
      .values({ ...parametersNamed('name', 'methodVersion', 'matchers'), settings: {} })
      .returning()
      .prepare(),
    renameCollection: db.update(collections).set(parametersNamed('name')).where(isCollection).prepare(),
    setSettings: db.update(collections).set(parametersNamed('settings')).where(isCollection).prepare(),
    setVersions: db.update(collections).set(parametersNamed('methodVersion', 'matchers')).where(isCollection).prepare(),
    noteChange: prepareRaw(
      db,
      db
        .update(collections)
        .set({ pages: sql`pages + ${given('added')}`, revision: sql`revision + 1` })
        .where(isCollection),
    ),
    deleteCollection: [
      db.delete(contents).where(isInCollection).prepare(),
      ...[pairs, signatures, shingles, sentences, repeats, rulings, ruledSentences, pages].map((table) =>
        db.delete(table).where(eq(table.collection, collection)).prepare(),
      ),
      db.delete(collections).where(isCollection).prepare(),
    ],
    dropHtml: db.update(contents).set({ html: null }).where(isInCollection).prepare(),

    insertPage: prepareRaw(
      db,
      db
        .insert(pages)
        .values(
          parametersNamed(
            'collection',
            'ownShingles',
            'id',
            'url',
            'title',
            'headline',
            'vocabulary',
            'doubtful',
            'lang',
            'words',
            'publishedAt',
            'views',
            'digest',
            'linkShare',
            'canonical',
            'noindex',
            'markup',
            'firstKey',
          ),
        ),
    ),
    insertContent: prepareRaw(
      db,
      db
        .insert(contents)
        .values(
          parametersNamed(
            'page',
            'truncated',
            'segmentCount',
            'keywords',
            'stated',
            'summaryBytes',
            'segments',
            'shingles',
            'text',
            'html',
            'ignored',
            'sentences',
            'hreflang',
          ),
        ),
    ),
    refreshPage: db.update(pages).set(parametersNamed('publishedAt', 'views')).where(isPage).prepare(),
    refreshContent: db.update(contents).set(parametersNamed('stated', 'html')).where(isContent).prepare(),
    reanalysePage: db
      .update(pages)
      .set(parametersNamed('title', 'lang', 'linkShare', 'canonical', 'noindex', 'markup'))
      .where(isPage)
      .prepare(),
    reanalyseContent: db
      .update(contents)
      .set(parametersNamed('keywords', 'summaryBytes', 'text', 'truncated', 'hreflang', 'segments', 'segmentCount'))
      .where(isContent)
      .prepare(),
    setSampled: db.update(pages).set(parametersNamed('sampled')).where(isPage).prepare(),
    setStale: db.update(pages).set(parametersNamed('stale')).where(isPage).prepare(),
    outdateAll: db.update(pages).set({ stale: Stale.Analysis }).where(eq(pages.collection, collection)).prepare(),
    setMask: prepareRaw(db, db.update(pages).set(parametersNamed('mask', 'ownShingles')).where(isPage)),
    deletePairs: [pairs.low, pairs.high].map((side) =>
      db
        .delete(pairs)
        .where(and(eq(pairs.collection, collection), eq(side, page)))
        .prepare(),
    ),
    deletePage: [db.delete(contents).where(isContent).prepare(), db.delete(pages).where(isPage).prepare()],

    insertPair: prepareRaw(db, db.insert(pairs).values(parametersNamed('collection', 'low', 'high', 'similarity'))),
  };
}
