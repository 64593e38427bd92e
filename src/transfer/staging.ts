import type { Catalog } from '../catalog/catalog.js';
import { newCollection, stagingName } from '../catalog/collections.js';
import { discard } from '../catalog/discard.js';
import { changePagesFromHere } from '../catalog/ingest/commit.js';
import type { PreparedPage } from '../catalog/ingest/packed-pages.js';
import { prepareInBulk } from '../catalog/ingest/prepare.js';
import { resubmissionOf } from '../catalog/reindex/reindex.js';
import { Problem } from '../contract/problem.js';
import type { Settings } from '../contract/settings.js';
import type { RecordOf } from '../contract/transfer.js';
import type { StoredCollection } from '../store/collections.js';
import type { Reader, Writer } from '../store/store.js';
import { refusal } from './read.js';

/**
 * The hidden collection that an import fills. It takes the target's place in one transaction, so that an import which
 * fails or is killed has changed nothing that anyone sees.
 */
export class Staging {
  readonly #catalog: Catalog;
  readonly #target: string;
  readonly #replaces: boolean;
  readonly #collection: StoredCollection;

  private constructor(catalog: Catalog, target: string, replaces: boolean, collection: StoredCollection) {
    this.#catalog = catalog;
    this.#target = target;
    this.#replaces = replaces;
    this.#collection = collection;
  }

  /** An import to the same name that is still under way fails by this. */
  static open(catalog: Catalog, target: string, settings: Partial<Settings>, replaces: boolean): Promise<Staging> {
    return catalog.store.writeTo([target, stagingName(target)], async (writer) => {
      if (!replaces) await assertVacant(writer, target);
      const left = await writer.collection(stagingName(target));
      if (left !== undefined) await writer.deleteCollection(left.key);
      const collection = await newCollection(writer, stagingName(target));
      await writer.setSettings(collection.key, settings);
      return new Staging(catalog, target, replaces, { ...collection, settings });
    });
  }

  async analyse(pages: RecordOf<'page'>[]): Promise<PreparedPage[]> {
    const kept = pages.map(({ content, hasHtml, extracted, ...page }) =>
      resubmissionOf(
        page,
        { ...extracted, text: content },
        { stated: page.stated, html: hasHtml ? content : undefined },
      ),
    );
    const analysed = await prepareInBulk(
      this.#catalog,
      this.#collection.name,
      kept.map(({ submission }) => submission),
    );
    return analysed.map((page, i) => ({
      ...page,
      stated: pages[i].stated,
      references: pages[i].hasHtml ? page.references : pages[i].references,
      analysis: kept[i].completed(page.analysis),
    }));
  }

  /** `first` runs in the same transaction. `bytes` is how much of the file that and the pages are. */
  async store(
    first: (writer: Writer, collection: StoredCollection) => Promise<void>,
    pages: PreparedPage[],
    bytes: number,
  ): Promise<void> {
    await this.#catalog.store.assertRoom(bytes);
    const find = (writer: Writer): Promise<StoredCollection> => this.#stillOwn(writer);
    return changePagesFromHere(this.#catalog, this.#collection.name, find, async (pageWriter, writer, collection) => {
      await first(writer, collection);
      for (const page of pages)
        if ((await pageWriter.store(page)) !== 'created') throw refusal(`The export has the page "${page.id}" twice.`);
    });
  }

  /** `last` runs in the same transaction. */
  publish(last: (writer: Writer, collection: number) => Promise<void>): Promise<void> {
    return this.#catalog.store.writeTo([this.#target, this.#collection.name], async (writer) =>
      last(writer, await this.takePlace(writer)),
    );
  }

  /** Publishes it within the caller's transaction, and gives its key. */
  async takePlace(writer: Writer): Promise<number> {
    const { key } = await this.#stillOwn(writer);
    if (!this.#replaces) await assertVacant(writer, this.#target);
    const old = await writer.collection(this.#target);
    if (old !== undefined) await writer.deleteCollection(old.key);
    await writer.renameCollection(key, this.#target);
    return key;
  }

  discard(): Promise<void> {
    // If the store is what failed, that is done once it works again.
    return discard(this.#catalog.store, this.#collection).catch(() => {});
  }

  async #stillOwn(reader: Reader): Promise<StoredCollection> {
    const collection = await reader.collection(this.#collection.name);
    if (collection?.key === this.#collection.key) return collection;
    throw new Problem(
      'collection_not_empty',
      `A later import into "${this.#target}" has taken this one's place, or it lost its connection to the database.`,
    );
  }
}

/** What an import under that name would delete, in words. */
export async function occupantsOf(reader: Reader, name: string): Promise<string | undefined> {
  const collection = await reader.collection(name);
  if (collection === undefined) return undefined;
  const { key, pages } = collection;
  if (pages > 0) return 'pages';
  const isConnected = (await reader.watches.of(key)) !== undefined || (await reader.webhooks.of(key)).length > 0;
  return isConnected ? 'a watch or webhooks' : undefined;
}

async function assertVacant(reader: Reader, name: string): Promise<void> {
  const occupants = await occupantsOf(reader, name);
  if (occupants === undefined) return;
  throw new Problem(
    'collection_not_empty',
    `The collection "${name}" already has ${occupants}. Import under another name, or ask to replace it.`,
  );
}
