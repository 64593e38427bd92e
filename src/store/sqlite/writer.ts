import type { Settings } from '../../contract/settings.js';
import { METHOD_VERSION, type Analysis } from '../../fingerprint/analysis.js';
import { SIGNATURE_KINDS, signaturesOf, type SignatureKind } from '../../fingerprint/signatures.js';
import { packShingles, packSignatures, packText } from '../packing.js';
import type { NewPage, PageRow, Pair, StoredCollection, Writer } from '../store.js';
import { KIND_CODES, type Db } from './parameters.js';
import { SqliteReader } from './reader.js';
import { prepareWrites, type WriteStatements } from './write-statements.js';

const VARIANT_KINDS: readonly SignatureKind[] = ['summary', 'keywordOrder', 'keywordSet'];

export class SqliteWriter extends SqliteReader implements Writer {
  readonly #writes: WriteStatements;

  constructor(db: Db) {
    super(db);
    this.#writes = prepareWrites(db);
  }

  async createCollection(name: string): Promise<StoredCollection> {
    return this.#writes.createCollection.all({ name })[0];
  }

  async setSettings(collection: number, settings: Partial<Settings>): Promise<void> {
    this.#writes.setSettings.run({ collection, settings: JSON.stringify(settings) });
  }

  async deleteCollection(collection: number): Promise<void> {
    for (const statement of this.#writes.deleteCollection) statement.run({ collection });
  }

  async dropHtml(collection: number): Promise<void> {
    this.#writes.dropHtml.run({ collection });
  }

  async insertPage(collection: number, newPage: NewPage): Promise<PageRow> {
    const { analysis, shingles, id, url, publishedAt, views, digest } = newPage;
    const { title, lang, words } = analysis;
    const row = { id, url, title, lang, words, publishedAt, views, digest };
    const page = Number(this.#writes.insertPage.run({ collection, ...row }).lastInsertRowid);
    this.#writes.insertContent.run({
      page,
      methodVersion: METHOD_VERSION,
      segmentCount: signaturesOf(analysis, 'segment').length,
      ...analysisColumns(analysis),
      segments: packSignatures(analysis.segments),
      shingles: packShingles(shingles),
      text: packText(analysis.text),
      ...sourceColumns(newPage),
    });
    this.#writes.insertShingles.run({ collection, page, words, keys: JSON.stringify(shingles) });
    this.#index('insertSignatures', collection, page, analysis, SIGNATURE_KINDS);
    this.#writes.noteChange.run({ collection, added: 1 });
    return { key: page, ...row, sampled: false };
  }

  async refreshPage(collection: number, page: number, newPage: NewPage): Promise<void> {
    this.#writes.refreshPage.run({ page, publishedAt: newPage.publishedAt, views: newPage.views });
    this.#writes.refreshContent.run({ page, ...sourceColumns(newPage) });
    this.#writes.noteChange.run({ collection, added: 0 });
  }

  async replaceAnalysis(collection: number, page: number, analysis: Analysis): Promise<void> {
    this.#index('deleteSignatures', collection, page, await this.analysis(page), VARIANT_KINDS);
    this.#index('insertSignatures', collection, page, analysis, VARIANT_KINDS);
    this.#writes.reanalysePage.run({ page, title: analysis.title, lang: analysis.lang });
    this.#writes.reanalyseContent.run({ page, ...analysisColumns(analysis) });
    this.#writes.noteChange.run({ collection, added: 0 });
  }

  async deletePage(collection: number, page: number): Promise<void> {
    const analysis = await this.analysis(page);
    this.#writes.deleteShingles.run({
      collection,
      page,
      words: analysis.words,
      keys: JSON.stringify(await this.shingles(page)),
    });
    this.#index('deleteSignatures', collection, page, analysis, SIGNATURE_KINDS);
    for (const statement of this.#writes.deletePage) statement.run({ collection, page });
    this.#writes.noteChange.run({ collection, added: -1 });
  }

  async addPairs(collection: number, pairs: Pair[]): Promise<void> {
    for (const { page, other, similarity } of pairs) {
      this.#writes.insertPair.run({ collection, low: Math.min(page, other), high: Math.max(page, other), similarity });
    }
  }

  async setSampled(page: number, sampled: boolean): Promise<void> {
    this.#writes.setSampled.run({ page, sampled: Number(sampled) });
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

function analysisColumns({ keywords, summary, truncated }: Analysis): {
  keywords: string;
  summary: string;
  truncated: number;
} {
  return { keywords: JSON.stringify(keywords), summary, truncated: Number(truncated) };
}

function sourceColumns({ stated, html }: NewPage): { stated: string; html: Buffer | null } {
  return { stated: JSON.stringify(stated), html: html === undefined ? null : packText(html) };
}
