import type { Settings } from '../../contract/settings.js';
import { METHOD_VERSION, type Analysis } from '../../core/fingerprint/analysis.js';
import { SIGNATURE_KINDS } from '../../core/fingerprint/signatures.js';
import { matcherVersions } from '../../core/match/matchers/matchers.js';
import { NO_TEMPLATE, templateKey } from '../../core/template/ranges.js';
import { siteKey, siteOf } from '../../core/template/site.js';
import { firstWhere } from '../../util/lists.js';
import { packKeys, packTexts } from '../packing.js';
import { changedKinds, countShingles } from '../rows.js';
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
import { analysisColumns } from './content-columns.js';
import type { Found } from './fingerprint-reader.js';
import { FingerprintWriter } from './fingerprint-writer.js';
import type { Db } from './parameters.js';
import type { Postings } from './postings/postings.js';
import { SqliteReader } from './reader.js';
import { SqliteScanWriter } from './scan-access.js';
import { prepareTemplateWrites, type TemplateWrites } from './template-statements.js';
import { prepareWrites, type WriteStatements } from './write-statements.js';

export class SqliteWriter extends SqliteReader implements Writer {
  override readonly scans: SqliteScanWriter;
  /** How many pages it has deleted, less those that it has inserted. A collection counts as one. */
  deletions = 0;
  readonly #writes: WriteStatements;
  readonly #template: TemplateWrites;
  readonly #fingerprints: FingerprintWriter;

  constructor(db: Db, postings: Postings) {
    super(db, postings);
    this.#fingerprints = new FingerprintWriter(db, postings, this.fingerprints);
    this.scans = new SqliteScanWriter(db);
    this.#writes = prepareWrites(db);
    this.#template = prepareTemplateWrites(db);
  }

  async createCollection(name: string): Promise<StoredCollection> {
    return this.#writes.createCollection.all({
      name,
      methodVersion: METHOD_VERSION,
      matchers: JSON.stringify({ versions: matcherVersions() }),
    })[0];
  }

  async renameCollection(collection: number, name: string): Promise<void> {
    this.#writes.renameCollection.run({ collection, name });
  }

  async setSettings(collection: number, settings: Partial<Settings>): Promise<void> {
    this.#writes.setSettings.run({ collection, settings: JSON.stringify(settings) });
  }

  async setVersions(collection: number, versions: Pick<StoredCollection, 'methodVersion' | 'matchers'>): Promise<void> {
    this.#writes.setVersions.run({ collection, ...versions, matchers: JSON.stringify(versions.matchers) });
  }

  async deleteCollection(collection: number): Promise<void> {
    this.deletions += 1;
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

  async insertPage(collection: number, newPage: NewPage): Promise<Inserted> {
    const {
      analysis,
      shingles,
      sentenceKeys: sentences,
      id,
      url,
      publishedAt,
      views,
      digest,
      vocabulary,
      firstKey = null,
    } = newPage;
    const { title, headline, doubtful, lang, words, canonical, noindex, markup } = analysis;
    const ownShingles = countShingles(shingles);
    const row = {
      id,
      url,
      title,
      headline,
      doubtful,
      lang,
      words,
      publishedAt,
      views,
      digest,
      vocabulary,
      canonical,
      noindex,
      markup,
      ownShingles,
    };
    const columns = { collection, firstKey, ...row, doubtful: JSON.stringify(doubtful), ...pageColumns(analysis) };
    const page = Number(this.#writes.insertPage.run(columns).lastInsertRowid);
    this.#noteChange(collection, page, 1);
    const hashes = { shingles, sentences };
    const { inRows, shingles: found } = await this.#fingerprints.add(
      collection,
      { key: page, words, url },
      hashes,
      analysis,
      SIGNATURE_KINDS,
    );
    this.#writes.insertContent.run({
      page,
      ...analysisColumns(analysis, newPage.packed.text),
      shingles: packKeys(inRows.shingles),
      sentences: packKeys(inRows.sentences),
      ignored: analysis.ignored.length === 0 ? null : JSON.stringify(analysis.ignored),
      ...sourceColumns(newPage),
    });
    if (newPage.references !== undefined) await this.sites.setReferences(collection, page, newPage.references);
    const repeats =
      inRows.sentences.length === 0 ? [] : this.#countIn(collection, siteKey(siteOf(url)), inRows.sentences);
    return {
      row: { key: page, firstKey: firstKey ?? page, ...row, sampled: false, stale: Stale.Nothing, mask: NO_TEMPLATE },
      repeats,
      standings: async () => this.standingsOf(collection, sentences, inRows.sentences),
      shingleHolders: async (sought) => this.holdersIn(collection, narrowed(found, sought), page),
    };
  }

  async refreshPage(collection: number, page: number, newPage: NewPage): Promise<void> {
    this.#writes.refreshPage.run({ page, publishedAt: newPage.publishedAt, views: newPage.views });
    this.#writes.refreshContent.run({ page, ...sourceColumns(newPage) });
    await this.sites.setReferences(collection, page, newPage.references);
    this.#noteChange(collection, page);
  }

  async replaceAnalysis(collection: number, page: number, analysis: Analysis): Promise<void> {
    const old = await this.analysis(page);
    const kinds = changedKinds(old, analysis);
    this.#fingerprints.deleteSignatures(collection, page, old, kinds);
    await this.#fingerprints.addSignatures(collection, page, analysis, kinds);
    this.#writes.reanalysePage.run({ page, ...pageColumns(analysis) });
    this.#writes.reanalyseContent.run({ page, ...analysisColumns(analysis, packTexts(analysis, undefined).text) });
    this.#noteChange(collection, page);
  }

  async deletePage(collection: number, row: PageRow): Promise<Repeat[]> {
    const page = row.key;
    this.#fingerprints.deleteSignatures(collection, page, await this.analysis(page), SIGNATURE_KINDS);
    const sentences = this.#fingerprints.deleteRows(collection, row);
    for (const statement of [...this.#writes.deletePairs, ...this.#writes.deletePage])
      statement.run({ collection, page });
    this.sites.deletePage(collection, page);
    this.#noteChange(collection, page, -1);
    if (sentences.length === 0) return [];
    return this.#template.countOut.all({ collection, site: siteKey(siteOf(row.url)), keys: JSON.stringify(sentences) });
  }

  async setRepeat(collection: number, { sentence, site, sample, isTemplate }: Repeat): Promise<void> {
    const columns = { isTemplate: Number(isTemplate), sample: JSON.stringify(sample) };
    this.#template.setRepeat.run({ collection, sentence, site, ...columns });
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
    const { crowded, posted } = await this.fingerprints.findSentences(collection, sentences);
    const holders = [...posted.values()].flatMap((one) => one.holders.map(({ key }) => key));
    this.#template.outdateHolders.run({ collection, keys: JSON.stringify(crowded) });
    this.#template.outdatePages.run({ keys: JSON.stringify(holders) });
  }

  async setStale(page: number, stale: Staleness): Promise<void> {
    this.#writes.setStale.run({ page, stale });
  }

  async setMask(page: number, { mask, ownShingles }: Masking): Promise<void> {
    this.#writes.setMask.run({ page, mask: templateKey(mask) || null, ownShingles });
  }

  async replaceMask(collection: number, page: number, masking: Masking): Promise<void> {
    await this.setMask(page, masking);
    for (const statement of this.#writes.deletePairs) statement.run({ collection, page });
    this.#noteChange(collection, page);
  }

  async addPairs(collection: number, pairs: Pair[]): Promise<void> {
    for (const { page, other, similarity } of pairs) {
      this.#writes.insertPair.run({ collection, low: Math.min(page, other), high: Math.max(page, other), similarity });
    }
    for (const page of new Set(pairs.map((pair) => pair.page))) this.changes.add(collection, page);
  }

  async setSampled(collection: number, page: number, sampled: boolean): Promise<void> {
    this.changes.add(collection, page);
    this.#writes.setSampled.run({ page, sampled: Number(sampled) });
  }

  #noteChange(collection: number, page: number, added = 0): void {
    this.deletions -= added;
    this.#writes.noteChange.run({ collection, added });
    this.changes.add(collection, page);
  }

  #countIn(collection: number, site: number, sentences: number[]): Repeat[] {
    const holding = { collection, site, keys: JSON.stringify(sentences) };
    this.#template.countIn.run(holding);
    return this.#template.counted.all(holding).map(([sentence, pages, sample, isTemplate]) => ({
      sentence,
      site,
      pages,
      sample: JSON.parse(sample) as number[],
      isTemplate: isTemplate === 1,
    }));
  }
}

/** `sought` is in ascending order. */
function narrowed({ crowded, posted }: Found<number>, sought: number[]): Omit<Found<number>, 'keys'> {
  const isSought = (hash: number): boolean => sought[firstWhere(sought, (other) => other >= hash)] === hash;
  return { crowded: crowded.filter(isSought), posted: new Map([...posted].filter(([hash]) => isSought(hash))) };
}

type Columns = Record<string, string | number | null>;

function pageColumns({ title, lang, linkShare, canonical, noindex, markup }: Analysis): Columns {
  return { title, lang, linkShare, canonical, noindex: Number(noindex), markup: JSON.stringify(markup) };
}

function sourceColumns({ stated, packed }: NewPage): { stated: string; html: Uint8Array | null } {
  return { stated: JSON.stringify(stated), html: packed.html ?? null };
}
