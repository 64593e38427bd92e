import type { Settings } from '../../contract/settings.js';
import { METHOD_VERSION, type Analysis } from '../../fingerprint/analysis.js';
import { SIGNATURE_KINDS, signaturesOf, type SignatureKind } from '../../fingerprint/signatures.js';
import { siteKey, siteOf } from '../../match/site.js';
import { NO_MASK, TEMPLATE_PAGES, maskKey, type Mask } from '../../match/template.js';
import { packKeys, packSignatures, packText } from '../packing.js';
import {
  Stale,
  type NewPage,
  type PageRow,
  type Pair,
  type Repeat,
  type Ruling,
  type Staleness,
  type StoredCollection,
  type Writer,
} from '../store.js';
import { KIND_CODES, type Db } from './parameters.js';
import { SqliteReader } from './reader.js';
import { SqliteScanWriter } from './scan-access.js';
import { prepareTemplateWrites, type TemplateWrites } from './template-statements.js';
import { prepareWrites, type WriteStatements } from './write-statements.js';

const VARIANT_KINDS: readonly SignatureKind[] = ['summary', 'keywordOrder', 'keywordSet'];

export class SqliteWriter extends SqliteReader implements Writer {
  override readonly scans: SqliteScanWriter;
  readonly #writes: WriteStatements;
  readonly #template: TemplateWrites;

  constructor(db: Db) {
    super(db);
    this.scans = new SqliteScanWriter(db);
    this.#writes = prepareWrites(db);
    this.#template = prepareTemplateWrites(db);
  }

  async createCollection(name: string): Promise<StoredCollection> {
    return this.#writes.createCollection.all({ name, methodVersion: METHOD_VERSION })[0];
  }

  async setSettings(collection: number, settings: Partial<Settings>): Promise<void> {
    this.#writes.setSettings.run({ collection, settings: JSON.stringify(settings) });
  }

  async setMethodVersion(collection: number, methodVersion: number): Promise<void> {
    this.#writes.setMethodVersion.run({ collection, methodVersion });
  }

  async deleteCollection(collection: number): Promise<void> {
    this.scans.deleteCollection(collection);
    this.sites.deleteCollection(collection);
    await this.traffic.clear(collection);
    await this.watches.delete(collection);
    for (const { key } of await this.webhooks.of(collection)) await this.webhooks.delete(key);
    for (const statement of this.#writes.deleteCollection) statement.run({ collection });
  }

  async dropHtml(collection: number): Promise<void> {
    this.#writes.dropHtml.run({ collection });
  }

  async insertPage(collection: number, newPage: NewPage): Promise<{ row: PageRow; repeats: Repeat[] }> {
    const { analysis, shingles, sentenceKeys, id, url, publishedAt, views, digest, firstKey = null } = newPage;
    const { title, lang, words, canonical, noindex } = analysis;
    const row = { id, url, title, lang, words, publishedAt, views, digest, canonical, noindex };
    const columns = { collection, firstKey, ...row, ...pageColumns(analysis) };
    const page = Number(this.#writes.insertPage.run(columns).lastInsertRowid);
    this.#writes.insertContent.run({
      page,
      segmentCount: signaturesOf(analysis, 'segment').length,
      ...analysisColumns(analysis),
      segments: packSignatures(analysis.segments),
      shingles: packKeys(shingles),
      sentences: packKeys(sentenceKeys),
      ignored: analysis.ignored.length === 0 ? null : JSON.stringify(analysis.ignored),
      text: packText(analysis.text),
      ...sourceColumns(newPage),
    });
    if (newPage.references !== undefined) await this.sites.setReferences(collection, page, newPage.references);
    this.#writes.insertShingles.run({ collection, page, words, keys: JSON.stringify(shingles) });
    this.#index('insertSignatures', collection, page, analysis, SIGNATURE_KINDS);
    this.#writes.noteChange.run({ collection, added: 1 });
    const repeats = this.#indexSentences(collection, page, siteKey(siteOf(url)), sentenceKeys);
    const keys = { key: page, firstKey: firstKey ?? page };
    return { row: { ...keys, ...row, sampled: false, stale: Stale.Nothing, mask: NO_MASK }, repeats };
  }

  async refreshPage(collection: number, page: number, newPage: NewPage): Promise<void> {
    this.#writes.refreshPage.run({ page, publishedAt: newPage.publishedAt, views: newPage.views });
    this.#writes.refreshContent.run({ page, ...sourceColumns(newPage) });
    await this.sites.setReferences(collection, page, newPage.references);
    this.#writes.noteChange.run({ collection, added: 0 });
  }

  async replaceAnalysis(collection: number, page: number, analysis: Analysis): Promise<void> {
    this.#index('deleteSignatures', collection, page, await this.analysis(page), VARIANT_KINDS);
    this.#index('insertSignatures', collection, page, analysis, VARIANT_KINDS);
    this.#writes.reanalysePage.run({ page, ...pageColumns(analysis) });
    this.#writes.reanalyseContent.run({ page, ...analysisColumns(analysis) });
    this.#writes.noteChange.run({ collection, added: 0 });
  }

  async deletePage(collection: number, { key: page, url, words }: PageRow): Promise<Repeat[]> {
    const { shingles, sentences } = this.indexedKeys(page);
    this.#writes.deleteShingles.run({ collection, page, words, keys: JSON.stringify(shingles) });
    this.#index('deleteSignatures', collection, page, await this.analysis(page), SIGNATURE_KINDS);
    for (const statement of [...this.#writes.deletePairs, ...this.#writes.deletePage])
      statement.run({ collection, page });
    this.sites.deletePage(collection, page);
    this.#writes.noteChange.run({ collection, added: -1 });
    const holding = { collection, page, site: siteKey(siteOf(url)), keys: JSON.stringify(sentences) };
    this.#template.deleteSentences.run(holding);
    return this.#template.countOut.all(holding);
  }

  async setWitnesses(collection: number, { sentence, site, witnesses }: Repeat, isTemplate: boolean): Promise<void> {
    const columns = { isTemplate: Number(isTemplate), witnesses: JSON.stringify(witnesses) };
    this.#template.setWitnesses.run({ collection, sentence, site, ...columns });
  }

  async deleteRepeat(collection: number, { sentence, site }: Repeat): Promise<void> {
    this.#template.deleteRepeat.run({ collection, sentence, site });
  }

  async addRuling(collection: number, ruling: Ruling, sentences: number[]): Promise<void> {
    const row = { collection, ...ruling, isTemplate: Number(ruling.isTemplate) };
    this.#template.insertRuling.run(row);
    this.#template.insertRuledSentences.run({ ...row, keys: JSON.stringify(sentences) });
    this.#writes.noteChange.run({ collection, added: 0 });
  }

  async deleteRuling(collection: number, id: string): Promise<void> {
    for (const statement of this.#template.deleteRuling) statement.run({ collection, id });
    this.#writes.noteChange.run({ collection, added: 0 });
  }

  async outdateAll(collection: number): Promise<void> {
    this.#writes.outdateAll.run({ collection });
  }

  async outdateHolders(collection: number, sentences: number[]): Promise<void> {
    this.#template.outdateHolders.run({ collection, keys: JSON.stringify(sentences) });
  }

  async setStale(page: number, stale: Staleness): Promise<void> {
    this.#writes.setStale.run({ page, stale });
  }

  async replaceMask(collection: number, page: number, mask: Mask): Promise<void> {
    this.#writes.setMask.run({ page, mask: maskKey(mask) || null });
    for (const statement of this.#writes.deletePairs) statement.run({ collection, page });
    this.#writes.noteChange.run({ collection, added: 0 });
  }

  async addPairs(collection: number, pairs: Pair[]): Promise<void> {
    for (const { page, other, similarity } of pairs) {
      this.#writes.insertPair.run({ collection, low: Math.min(page, other), high: Math.max(page, other), similarity });
    }
  }

  async setSampled(page: number, sampled: boolean): Promise<void> {
    this.#writes.setSampled.run({ page, sampled: Number(sampled) });
  }

  #indexSentences(collection: number, page: number, site: number, sentences: number[]): Repeat[] {
    const holding = { collection, page, site, keys: JSON.stringify(sentences) };
    this.#template.insertSentences.run(holding);
    const repeated = this.#template.repeated.all(holding);
    if (repeated.length > 0)
      this.#template.countIn.run({ ...holding, keys: JSON.stringify(repeated.map(({ sentence }) => sentence)) });
    return repeated.map(({ sentence, pages, witnesses }) => ({
      sentence,
      site,
      pages: pages === null ? TEMPLATE_PAGES : pages + 1,
      witnesses: witnesses ?? [],
    }));
  }

  #index(
    change: 'insertSignatures' | 'deleteSignatures',
    collection: number,
    page: number,
    analysis: Analysis,
    kinds: readonly SignatureKind[],
  ): void {
    for (const kind of kinds) {
      this.#writes[change].run({
        collection,
        page,
        kind: KIND_CODES[kind],
        keys: JSON.stringify(signaturesOf(analysis, kind)),
      });
    }
  }
}

type Columns = Record<string, string | number | null>;

function pageColumns({ title, lang, linkShare, canonical, noindex }: Analysis): Columns {
  return { title, lang, linkShare, canonical, noindex: Number(noindex) };
}

function analysisColumns({ keywords, summary, truncated, hreflang }: Analysis): Columns {
  return {
    keywords: JSON.stringify(keywords),
    summary,
    truncated: Number(truncated),
    hreflang: hreflang.length === 0 ? null : JSON.stringify(hreflang),
  };
}

function sourceColumns({ stated, html }: NewPage): { stated: string; html: Buffer | null } {
  return { stated: JSON.stringify(stated), html: html === undefined ? null : packText(html) };
}
