import { eq, sql } from 'drizzle-orm';
import type { Analysis } from '../../core/fingerprint/analysis.js';
import { SIGNATURE_KINDS, signaturesOf } from '../../core/fingerprint/signatures.js';
import { isTrigram } from '../../core/fingerprint/trigram-sample.js';
import { NO_TEMPLATE, templateKey } from '../../core/template/ranges.js';
import { siteKey, siteOf } from '../../core/template/site.js';
import { packKeys, packKeywords, packSignatures, packTexts } from '../packing.js';
import {
  Stale,
  type TemplateOfPage,
  type NewPage,
  type StoredPageReader,
  type PageRow,
  type StoredPageWriter,
} from '../pages.js';
import type { SiteWriter } from '../sites.js';
import { deleteRanking } from './collections.js';
import type { Tables } from './dialect.js';
import { deleteEmbedding } from './embeddings.js';
import type { Engine } from './engine.js';
import { addFingerprints, deleteFingerprints } from './fingerprint-writer.js';
import { pagesWithAnySentence } from './fingerprints.js';
import { noFingerprints, signaturesWithKinds } from './index-tables.js';
import type { KnownRows } from './known-rows.js';
import { KnownStatuses } from './known-statuses.js';
import { readAnalysis, readPageRows } from './pages.js';
import { deletePairs } from './pairs.js';
import type { RepeatCounts } from './repeat-counts.js';
import { inCollection, insertInto, item, namesOf, page, parametersFor, pick, valuesOf, columnsWithout } from './sql.js';
import { only, sendEach, type Queries, type SqlQuery } from './transaction.js';

const settingPage =
  (...fields: (keyof Tables['pages']['$inferSelect'])[]): SqlQuery =>
  ({ db, pages }) =>
    db
      .update(pages)
      .set(parametersFor(pick(pages, ...fields)))
      .where(eq(pages.key, page));

const settingContent =
  (...fields: (keyof Tables['contents']['$inferSelect'])[]): SqlQuery =>
  ({ db, contents }) =>
    db
      .update(contents)
      .set(parametersFor(pick(contents, ...fields)))
      .where(eq(contents.page, page));

const queries = {
  nextKey: ({ nextPageKey }) => sql<{ value: number }>`SELECT ${nextPageKey} AS value`,
  insertPage: ({ pages, withOwnKey }) => {
    const columns = columnsWithout(pages, 'stale', 'sampled', 'templateRanges');
    return sql`INSERT INTO ${pages} (${namesOf(columns)}) ${withOwnKey} ${valuesOf(columns)}`;
  },
  insertContent: ({ contents }) => insertInto(contents),
  refreshPage: settingPage('publishedAt', 'views'),
  refreshContent: settingContent('stated', 'cameAsHtml', 'html'),
  reanalysePage: settingPage('title', 'lang', 'linkShare', 'canonical', 'noindex', 'markup'),
  reanalyseContent: settingContent(
    'keywords',
    'summaryBytes',
    'text',
    'truncated',
    'hreflang',
    'segments',
    'segmentCount',
  ),
  setSampled: settingPage('sampled'),
  setStale: settingPage('stale'),
  setTemplateRanges: settingPage('templateRanges', 'ownShingles'),
  outdateAll: ({ db, pages }) => db.update(pages).set({ stale: Stale.Analysis }).where(inCollection),
  outdateTemplates: ({ db, pages, isIn, eachOf }) =>
    db
      .update(pages)
      .set({ stale: Stale.Template })
      .where(sql`${isIn(pages.key, sql`SELECT ${item} FROM ${eachOf('keys')}`)} AND stale = ${Stale.Nothing}`),
  dropHtml: ({ pages, contents, isIn }) => sql`
    UPDATE ${contents} SET html = NULL
    WHERE ${isIn(contents.page, sql`SELECT key FROM ${pages} WHERE ${inCollection}`)} AND html IS NOT NULL`,
} satisfies Queries;

const deletePage: SqlQuery[] = [
  ...deletePairs,
  ...deleteEmbedding,
  ({ db, pageReferences }) => db.delete(pageReferences).where(eq(pageReferences.page, page)),
  ({ db, overlapping }) => db.delete(overlapping).where(sql`${inCollection} AND page = ${page}`),
  ({ db, contents }) => db.delete(contents).where(eq(contents.page, page)),
  ({ db, pages }) => db.delete(pages).where(eq(pages.key, page)),
];

export function pageWriter(
  engine: Engine,
  sites: SiteWriter,
  counts: RepeatCounts,
  known: KnownRows,
): Omit<StoredPageWriter, Exclude<keyof StoredPageReader, 'pageRows'>> {
  const { tx, changes, index } = engine;
  /** Fetched along with the page before, which saves a round trip. */
  let spareKey: number | undefined;
  const nextKey = (): Promise<number> => only(tx.all(queries.nextKey));

  const statuses = new KnownStatuses(tx, counts);

  function noteChange(collection: number, page: number, added = 0): void {
    changes.revise(collection, added);
    changes.add(collection, page);
  }

  /** A saved ranking names pages and their canonicals, and nothing that was deleted or replaced may stay. */
  function noteRemoval(collection: number, page: number, added = 0): Promise<void> {
    noteChange(collection, page, added);
    return tx.send(deleteRanking, { collection });
  }

  function setTemplateRanges(page: number, { templateRanges, ownShingles }: TemplateOfPage): Promise<void> {
    known.forget(page);
    return tx.send(queries.setTemplateRanges, {
      page,
      templateRanges: templateKey(templateRanges) ? templateRanges : null,
      ownShingles,
    });
  }

  return {
    pageRows: (keys) => known.of(keys, (missing) => readPageRows(tx, missing)),

    async insertPage(collection, newPage) {
      const { analysis, shingles, sentenceKeys: sentences, references, firstKey } = newPage;
      const page = spareKey ?? (await nextKey());
      spareKey = undefined;
      const row = rowOf(page, newPage);
      await tx.send(queries.insertPage, { ...row, collection, firstKey, linkShare: analysis.linkShare });
      noteChange(collection, page, 1);
      const fingerprints = { shingles, sentences, signatures: signaturesWithKinds(analysis, SIGNATURE_KINDS) };
      const [next, { inRows, pagesWithShingles }] = await Promise.all([
        nextKey(),
        addFingerprints(engine, collection, row, fingerprints),
      ]);
      await tx.send(queries.insertContent, {
        page,
        ignored: analysis.ignored,
        shingles: packKeys(inRows.shingles),
        sentences: packKeys(inRows.sentences),
        ...analysisColumns(analysis, newPage.packed.text),
        ...sourceColumns(newPage),
      });
      const { decisions } = counts;
      const statusesNow = (): ReturnType<typeof statuses.of> => statuses.of(collection, sentences, inRows.sentences);
      const [repeats, sentenceStatuses] = await Promise.all([
        counts.countIn(collection, siteKey(siteOf(row.url)), inRows.sentences),
        statusesNow(),
        references && sites.setReferences(collection, page, references),
      ]);
      spareKey = next;
      known.add(row);
      return {
        row,
        repeats,
        sentenceStatuses: async () => (counts.decisions === decisions ? sentenceStatuses : statusesNow()),
        pagesWithShingles,
      };
    },

    async refreshPage(collection, page, newPage) {
      known.forget(page);
      await tx.send(queries.refreshPage, { page, publishedAt: newPage.publishedAt, views: newPage.views });
      await tx.send(queries.refreshContent, { page, ...sourceColumns(newPage) });
      await sites.setReferences(collection, page, newPage.references);
      await noteRemoval(collection, page);
    },

    async replaceAnalysis(collection, page, analysis) {
      known.forget(page);
      const [old, [row]] = await Promise.all([readAnalysis(tx, page), readPageRows(tx, [page])]);
      const kinds = SIGNATURE_KINDS.filter(
        (kind) => signaturesOf(old, kind).join() !== signaturesOf(analysis, kind).join(),
      );
      const [before, after] = [old, analysis].map((signed) => ({
        ...noFingerprints(),
        signatures: signaturesWithKinds(signed, kinds),
      }));
      await index.rows.delete(collection, row, before);
      await addFingerprints(engine, collection, row, after);
      await tx.send(queries.reanalysePage, { ...analysis, page });
      const { text } = packTexts(analysis, undefined);
      await tx.send(queries.reanalyseContent, { page, ...analysisColumns(analysis, text) });
      await noteRemoval(collection, page);
    },

    async deletePage(collection, row) {
      const page = row.key;
      known.forget(page);
      const signatures = signaturesWithKinds(await readAnalysis(tx, page), SIGNATURE_KINDS);
      const sentences = await deleteFingerprints(engine, collection, row, signatures);
      await sendEach(tx, deletePage, { collection, page });
      await noteRemoval(collection, page, -1);
      return counts.countOut(collection, siteKey(siteOf(row.url)), sentences);
    },

    dropHtml: (collection) => tx.send(queries.dropHtml, { collection }),

    outdateAll(collection) {
      known.forgetAll();
      return tx.send(queries.outdateAll, { collection });
    },

    async outdatePagesWith(collection, sentences) {
      known.forgetAll();
      await tx.send(queries.outdateTemplates, { keys: await pagesWithAnySentence(engine, collection, sentences) });
    },

    setStale(page, stale) {
      known.forget(page);
      return tx.send(queries.setStale, { page, stale });
    },

    setTemplateRanges,

    async replaceTemplateRanges(collection, page, template) {
      await setTemplateRanges(page, template);
      await sendEach(tx, [...deletePairs, ...deleteEmbedding], { collection, page });
      noteChange(collection, page);
    },

    async setSampled(collection, page, sampled) {
      known.change(page, { sampled });
      changes.add(collection, page);
      await tx.send(queries.setSampled, { page, sampled });
    },
  };
}

function rowOf(key: number, page: NewPage): PageRow {
  const { id, url, publishedAt, views, digest, vocabulary, firstKey = key } = page;
  const { title, headline, doubtful, lang, words, canonical, noindex, markup } = page.analysis;
  const ownShingles = page.shingles.filter((shingle) => !isTrigram(shingle)).length;
  const stated = { key, firstKey, id, url, publishedAt, views, digest, vocabulary };
  const analysed = { title, headline, doubtful, lang, words, canonical, noindex, markup };
  return Object.assign(stated, analysed, {
    ownShingles,
    sampled: false,
    stale: Stale.Nothing,
    templateRanges: NO_TEMPLATE,
  });
}

function analysisColumns(analysis: Analysis, text: Uint8Array): object {
  const { keywords, words, summary, truncated, hreflang, segments } = analysis;
  return {
    segments: packSignatures(segments),
    segmentCount: signaturesOf(analysis, 'segment').length,
    keywords: packKeywords(keywords, words),
    summaryBytes: Buffer.byteLength(summary),
    hreflang,
    text,
    truncated,
  };
}

const sourceColumns = ({ stated, packed }: NewPage): object => ({
  stated,
  cameAsHtml: stated.format === 'html',
  html: packed.html,
});
