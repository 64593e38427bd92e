import type { Match } from '../../contract/answers.js';
import type { StoredCollection } from '../../store/collections.js';
import type { PageRow } from '../../store/pages.js';
import type { Reader, Writer } from '../../store/store.js';
import type { Hook } from '../../store/webhooks.js';
import { search } from '../check/search.js';
import { settingsOf } from '../collections.js';
import { enqueue, listenersOf } from '../outbox.js';
import type { TextCache } from '../text-cache.js';

const MOST_LISTED = 20;
const MOST_SEARCHED = 100;

type Duplicate = Pick<Match, 'id' | 'url' | 'title' | 'similarity'>;

/** A stored page's duplicates by the collection's method, the most similar first. */
export async function duplicatesOf(
  reader: Reader,
  texts: TextCache,
  collection: StoredCollection,
  page: PageRow,
): Promise<Duplicate[]> {
  const settings = settingsOf(collection);
  if (settings.method !== 'passages') {
    const subject = { ...page, analysis: await reader.analysis(page.key) };
    const { matches } = await search(reader, texts, collection.key, subject, settings, MOST_SEARCHED);
    return matches
      .filter(({ duplicate }) => duplicate)
      .map(({ id, url, title, similarity }) => ({ id, url, title, similarity }));
  }
  const pairs = (await reader.pairsOf(collection.key, page.key)).filter(
    (pair) => pair.similarity >= settings.threshold,
  );
  const similarities = new Map(pairs.map(({ other, similarity }) => [other, similarity]));
  return (await reader.pageRows([...similarities.keys()]))
    .map(({ key, id, url, title }) => ({ id, url, title, similarity: similarities.get(key) ?? 0 }))
    .sort((a, b) => b.similarity - a.similarity);
}

/** Finds the duplicates that one transaction's pages did not have before it, for the webhooks that ask for them. */
export class DuplicateEvents {
  readonly #writer: Writer;
  readonly #texts: TextCache;
  readonly #collection: StoredCollection;
  readonly #hooks: Hook[];
  /** For each id that was stored, the ids and URLs of its duplicates before. */
  readonly #known = new Map<string, Set<string>>();
  /** The ids that are new, and replace no page. */
  readonly #arrived = new Set<string>();

  private constructor(writer: Writer, texts: TextCache, collection: StoredCollection, hooks: Hook[]) {
    this.#writer = writer;
    this.#texts = texts;
    this.#collection = collection;
    this.#hooks = hooks;
  }

  /** Undefined if no one listens. */
  static async on(
    writer: Writer,
    texts: TextCache,
    collection: StoredCollection,
  ): Promise<DuplicateEvents | undefined> {
    const hooks = await listenersOf(writer, collection.key, 'duplicate.found');
    return hooks.length === 0 ? undefined : new DuplicateEvents(writer, texts, collection, hooks);
  }

  /** Call it before a page is stored, for each page that it replaces, or with none. */
  async storing(id: string, replaced: PageRow | undefined): Promise<void> {
    if (replaced === undefined && !this.#known.has(id)) this.#arrived.add(id);
    const known = this.#known.get(id) ?? new Set();
    this.#known.set(id, known);
    if (replaced === undefined || this.#arrived.has(id)) return;
    for (const other of await duplicatesOf(this.#writer, this.#texts, this.#collection, replaced))
      for (const name of [other.id, other.url]) if (name !== null) known.add(name);
  }

  /** Call it once the template has settled. Of two new copies, the later is the duplicate. */
  async announce(delayMs: number): Promise<void> {
    const told = new Map<string, Set<string>>();
    for (const [id, known] of [...this.#known].reverse()) {
      const page = await this.#writer.page(this.#collection.key, id);
      if (page === undefined) continue;
      const duplicates = (await duplicatesOf(this.#writer, this.#texts, this.#collection, page)).filter(
        (other) => !known.has(other.id) && !known.has(other.url ?? other.id) && !told.get(other.id)?.has(id),
      );
      told.set(id, new Set(duplicates.map((other) => other.id)));
      if (duplicates.length === 0) continue;
      const data = {
        collection: this.#collection.name,
        page: { id, url: page.url, title: page.title },
        duplicates: duplicates.slice(0, MOST_LISTED),
      };
      for (const hook of this.#hooks) await enqueue(this.#writer, hook, { type: 'duplicate.found', data }, delayMs);
    }
  }
}
