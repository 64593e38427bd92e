import type { Settings } from '../../contract/settings.js';
import { METHOD_VERSION, type Analysis } from '../../core/fingerprint/analysis.js';
import { SIGNATURE_KINDS, signaturesOf, type SignatureKind } from '../../core/fingerprint/signatures.js';
import { matcherVersions } from '../../core/match/matchers/matchers.js';
import { NO_TEMPLATE, templateKey } from '../../core/template/ranges.js';
import { siteKey, siteOf } from '../../core/template/site.js';
import { packKeys, packKeywords, packSignatures, packTexts, unpackKeys } from '../packing.js';
import { KIND_CODES, changedKinds, countShingles, stored } from '../rows.js';
import {
  Stale,
  type Inserted,
  type Masking,
  type NewPage,
  type PageRow,
  type Pair,
  type Repeat,
  type Ruling,
  type Staleness,
  type StoredCollection,
  type Writer,
} from '../store.js';
import { indexing } from './fingerprint-statements.js';
import { KnownRows } from './known-rows.js';
import { PostgresReader } from './reader.js';
import { RepeatCounts } from './repeat-counts.js';
import { listsOf, type Parameters } from './statement.js';
import { templateWrites } from './template-statements.js';
import { pairColumns, writes } from './write-statements.js';

export class PostgresWriter extends PostgresReader implements Writer {
  readonly #counts = new RepeatCounts(this.db);
  readonly #rows = new KnownRows();
  /** Rises whenever a sentence's standing may have changed. */
  #templateChanges = 0;
  /** Fetched along with the page before, which saves a round trip. */
  #spareKey: number | undefined;

  /** Writes what was gathered. Call it before the commit. */
  async flush(): Promise<void> {
    await this.#counts.flush();
    await this.changes.flush();
  }

  override pageRows(keys: number[]): Promise<PageRow[]> {
    return this.#rows.of(keys, (missing) => super.pageRows(missing));
  }

  override async repeats(collection: number, site: number, sentences: number[]): Promise<Repeat[]> {
    await this.#counts.flush();
    return super.repeats(collection, site, sentences);
  }

  override async commonestRepeats(collection: number, site: number | undefined, limit: number): Promise<Repeat[]> {
    await this.#counts.flush();
    return super.commonestRepeats(collection, site, limit);
  }

  async createCollection(name: string): Promise<StoredCollection> {
    const [methodVersion, matchers] = [METHOD_VERSION, { versions: matcherVersions() }];
    const [{ key }] = await this.db.all(writes.createCollection, { name, methodVersion, matchers });
    return { key, name, pages: 0, revision: 0, methodVersion, matchers, settings: {} };
  }

  renameCollection(collection: number, name: string): Promise<void> {
    return this.db.send(writes.renameCollection, { collection, name });
  }

  setSettings(collection: number, settings: Partial<Settings>): Promise<void> {
    return this.db.send(writes.setSettings, { collection, settings });
  }

  setVersions(collection: number, versions: Pick<StoredCollection, 'methodVersion' | 'matchers'>): Promise<void> {
    return this.db.send(writes.setVersions, { collection, ...versions });
  }

  async deleteCollection(collection: number): Promise<void> {
    this.#rows.forgetAll();
    await this.scans.deleteCollection(collection);
    await this.sites.deleteCollection(collection);
    await this.traffic.clear(collection);
    await this.watches.delete(collection);
    for (const { key } of await this.webhooks.of(collection)) await this.webhooks.delete(key);
    await this.db.sendEach(writes.deleteCollection, { collection });
  }

  dropHtml(collection: number): Promise<void> {
    return this.db.send(writes.dropHtml, { collection });
  }

  async insertPage(collection: number, newPage: NewPage): Promise<Inserted> {
    const { analysis, shingles, sentenceKeys: sentences, id, url, publishedAt, views, digest, firstKey } = newPage;
    const { title, headline, doubtful, lang, words, canonical, noindex, markup, linkShare } = analysis;
    const row = {
      id,
      url,
      title,
      headline,
      doubtful,
      vocabulary: newPage.vocabulary,
      lang,
      words,
      publishedAt,
      views,
      digest,
      canonical,
      noindex,
      markup,
      ownShingles: countShingles(shingles),
    };
    const page = this.#spareKey ?? (await this.#nextKey());
    await this.db.send(writes.insertPage, {
      ...row,
      page,
      collection,
      firstKey,
      linkShare,
      doubtful: JSON.stringify(doubtful),
    });
    const holder = { collection, page, words, site: siteKey(siteOf(url)) };
    this.#noteChange(collection, page, 1);
    await this.db.send(indexing.insertShingles, { ...holder, keys: shingles });
    await this.db.send(indexing.insertSentences, { ...holder, keys: sentences });
    await this.db.send(indexing.insertSignatures, { ...holder, ...signatureLists(analysis, SIGNATURE_KINDS) });
    await this.db.send(writes.insertContent, {
      page,
      ...analysisColumns(analysis, newPage.packed.text),
      shingles: packKeys(shingles),
      sentences: packKeys(sentences),
      ignored: JSON.stringify(analysis.ignored),
      ...sourceColumns(newPage),
    });
    const changesBefore = this.#templateChanges;
    const [repeats, spareKey, standings] = await Promise.all([
      this.#counts.countIn(holder, sentences),
      this.#nextKey(),
      this.standings(collection, sentences),
      newPage.references && this.sites.setReferences(collection, page, newPage.references),
    ]);
    this.#spareKey = spareKey;
    const inserted = {
      key: page,
      firstKey: firstKey ?? page,
      ...row,
      sampled: false,
      stale: Stale.Nothing,
      mask: NO_TEMPLATE,
    };
    this.#rows.add(inserted);
    return {
      row: inserted,
      repeats,
      standings: async () =>
        this.#templateChanges === changesBefore ? standings : this.standings(collection, sentences),
      shingleHolders: (sought) => this.shingleHolders(collection, sought, page),
    };
  }

  async refreshPage(collection: number, page: number, newPage: NewPage): Promise<void> {
    this.#rows.forget(page);
    await this.db.send(writes.refreshPage, { page, publishedAt: newPage.publishedAt, views: newPage.views });
    await this.db.send(writes.refreshContent, { page, ...sourceColumns(newPage) });
    await this.sites.setReferences(collection, page, newPage.references);
    this.#noteChange(collection, page);
  }

  async replaceAnalysis(collection: number, page: number, analysis: Analysis): Promise<void> {
    this.#rows.forget(page);
    const old = await this.analysis(page);
    const kinds = changedKinds(old, analysis);
    await this.db.send(indexing.deleteSignatures, { collection, page, ...signatureLists(old, kinds) });
    await this.db.send(indexing.insertSignatures, { collection, page, ...signatureLists(analysis, kinds) });
    await this.db.send(writes.reanalysePage, { ...analysis, page });
    await this.db.send(writes.reanalyseContent, {
      page,
      ...analysisColumns(analysis, packTexts(analysis, undefined).text),
    });
    this.#noteChange(collection, page);
  }

  async deletePage(collection: number, { key: page, words, url }: PageRow): Promise<Repeat[]> {
    this.#rows.forget(page);
    const holder = { collection, page, words, site: siteKey(siteOf(url)) };
    const [analysis, content] = await Promise.all([this.analysis(page), this.db.first(writes.deleteContent, holder)]);
    const { shingles, sentences } = stored(content, page);
    const ofSentences = { ...holder, keys: unpackKeys(sentences) };
    await this.db.send(indexing.deleteSignatures, { ...holder, ...signatureLists(analysis, SIGNATURE_KINDS) });
    await this.db.send(indexing.deleteShingles, { ...holder, keys: unpackKeys(shingles) });
    await this.db.send(indexing.deleteSentences, ofSentences);
    await this.db.sendEach([...writes.deletePairs, writes.deletePage], holder);
    await this.sites.deletePage(collection, page);
    this.#noteChange(collection, page, -1);
    await this.#counts.flush();
    return (await this.db.all(templateWrites.countOut, ofSentences)).sort((a, b) => a.sentence - b.sentence);
  }

  setRepeat(collection: number, repeat: Repeat): Promise<void> {
    this.#templateChanges += 1;
    this.#counts.decided(collection, repeat);
    return this.db.send(templateWrites.setRepeat, { collection, ...repeat, sample: JSON.stringify(repeat.sample) });
  }

  async deleteRepeat(collection: number, repeat: Repeat): Promise<void> {
    this.#templateChanges += 1;
    await this.#counts.flush();
    return this.db.send(templateWrites.deleteRepeat, { collection, ...repeat });
  }

  async addRuling(collection: number, ruling: Ruling, keys: number[]): Promise<void> {
    this.#templateChanges += 1;
    await this.db.sendEach([templateWrites.insertRuling, templateWrites.insertRuledSentences], {
      collection,
      ...ruling,
      keys,
    });
    this.changes.revise(collection);
  }

  async deleteRuling(collection: number, id: string): Promise<void> {
    this.#templateChanges += 1;
    await this.db.sendEach(templateWrites.deleteRuling, { collection, id });
    this.changes.revise(collection);
  }

  outdateAll(collection: number): Promise<void> {
    this.#rows.forgetAll();
    return this.db.send(writes.outdateAll, { collection });
  }

  outdateHolders(collection: number, keys: number[]): Promise<void> {
    this.#rows.forgetAll();
    return this.db.send(templateWrites.outdateHolders, { collection, keys });
  }

  setStale(page: number, stale: Staleness): Promise<void> {
    this.#rows.forget(page);
    return this.db.send(writes.setStale, { page, stale });
  }

  setMask(page: number, { mask, ownShingles }: Masking): Promise<void> {
    this.#rows.forget(page);
    return this.db.send(writes.setMask, { page, mask: templateKey(mask) || null, ownShingles });
  }

  async replaceMask(collection: number, page: number, masking: Masking): Promise<void> {
    await this.setMask(page, masking);
    await this.db.sendEach(writes.deletePairs, { collection, page });
    this.#noteChange(collection, page);
  }

  addPairs(collection: number, pairs: Pair[]): Promise<void> {
    for (const { page } of pairs) this.changes.add(collection, page);
    const rows = pairs.map(({ page, other, similarity }) => ({
      low: Math.min(page, other),
      high: Math.max(page, other),
      similarity,
    }));
    return this.db.send(writes.insertPairs, { collection, ...listsOf(pairColumns, rows) });
  }

  setSampled(collection: number, page: number, sampled: boolean): Promise<void> {
    this.#rows.change(page, { sampled });
    this.changes.add(collection, page);
    return this.db.send(writes.setSampled, { page, sampled });
  }

  async #nextKey(): Promise<number> {
    return (await this.db.all(writes.nextPageKey))[0].key;
  }

  #noteChange(collection: number, page: number, added = 0): void {
    this.changes.revise(collection, added);
    this.changes.add(collection, page);
  }
}

function signatureLists(analysis: Analysis, kinds: readonly SignatureKind[]): { kinds: number[]; hashes: string[] } {
  const lists = kinds.map((kind) => signaturesOf(analysis, kind));
  return { kinds: lists.flatMap((hashes, i) => hashes.map(() => KIND_CODES[kinds[i]])), hashes: lists.flat() };
}

function analysisColumns(analysis: Analysis, text: Uint8Array): Parameters {
  const { keywords, words, summary, truncated, hreflang, segments } = analysis;
  return {
    segments: packSignatures(segments),
    segmentCount: signaturesOf(analysis, 'segment').length,
    keywords: JSON.stringify(packKeywords(keywords, words)),
    summaryBytes: Buffer.byteLength(summary),
    hreflang: JSON.stringify(hreflang),
    text,
    truncated,
  };
}

const sourceColumns = ({ stated, packed }: NewPage): Parameters => ({
  stated,
  cameAsHtml: stated.format === 'html',
  html: packed.html,
});
