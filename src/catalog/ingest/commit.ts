// The last stage of a write: its transaction, on the writer's thread.
import { deserialize } from 'node:v8';
import type { StoredCollection } from '../../store/collections.js';
import type { Store, Writer } from '../../store/store.js';
import type { Catalog } from '../catalog.js';
import { currentAnswer, type SnapshotAnswer, type CheckRequest } from '../check/check.js';
import { describePage } from '../check/search.js';
import { settingsOf, writableCollection } from '../collections.js';
import { assertNotNewer } from '../reindex/versions.js';
import { DuplicateEvents } from './duplicate-events.js';
import { unpackPages, type PackedPages } from './packed-pages.js';
import { PageWriter, type Status } from './page-writer.js';
import { preparationKey } from './prepare.js';

interface Committed {
  statuses: Status[];
  /** Of the check, as JSON. */
  answer?: string;
}

/**
 * Makes the check and stores the pages as one step, so that of several copies sent at once just one is unique.
 * If the settings have changed since they were prepared, it stores none.
 */
export function commitPages(
  catalog: Catalog,
  name: string,
  packed: PackedPages,
  request?: CheckRequest,
): Promise<Committed | 'outdated'> {
  const onSnapshot = packed.answer && (deserialize(packed.answer) as SnapshotAnswer);
  const commit: PageChange<Committed | 'outdated'> = async (pages, writer, collection) => {
    const committed: Committed = { statuses: [] };
    const settingsKey = preparationKey(settingsOf(collection));
    for (const page of unpackPages(packed)) {
      if (page.settingsKey !== settingsKey) return 'outdated';
      const answer = request && (await currentAnswer(writer, catalog.texts, collection, page, request, onSnapshot));
      const { status, page: stored } = await pages.submit(page);
      committed.statuses.push(status);
      committed.answer = JSON.stringify(
        request?.kind === 'check' ? { status, ...answer, page: describePage(stored) } : answer,
      );
    }
    return committed;
  };
  // Another collection that is checked may be storing the other copy.
  return changePages(catalog, name, writableCollection, commit, { alsoLocks: request?.also });
}

type Find = (writer: Writer, name: string) => Promise<StoredCollection>;
type PageChange<Result> = (pages: PageWriter, writer: Writer, collection: StoredCollection) => Promise<Result>;

interface Options {
  alsoLocks?: string[];
  /** Whether webhooks are told of the new duplicates, and how long those events wait. */
  announces?: boolean;
  holdEventsMs?: number;
}

/** Runs a change to a collection's pages or template as one transaction, and leaves the background what remains. */
export async function changePages<Result>(
  { store, texts, background }: Catalog,
  name: string,
  find: Find,
  change: PageChange<Result>,
  { alsoLocks = [], announces = true, holdEventsMs = 0 }: Options = {},
): Promise<Result> {
  const { result, hasBacklog } = await store.writeTo([name, ...alsoLocks], async (writer) => {
    const collection = await find(writer, name);
    assertNotNewer(collection);
    const events = announces ? await DuplicateEvents.on(writer, texts, collection) : undefined;
    const pages = new PageWriter(writer, texts, collection.key, events);
    const done = { result: await change(pages, writer, collection), hasBacklog: await pages.renewTemplates() };
    await events?.announce(holdEventsMs);
    return done;
  });
  if (hasBacklog) background.wake();
  return result;
}

/** For a `change` that needs what this thread knows. It runs here, and its calls run on the writer's thread. */
export async function changePagesFromHere(
  { workers }: Catalog,
  ...args: [name: string, find: Find, change: PageChange<void>, options?: Options]
): Promise<void> {
  await workers.write(changePages, ...args);
}

type WritingMethod = 'write' | 'writeTo' | 'importing' | 'isImporting' | 'assertRoom' | 'shrink';

/** How another thread writes anything else. */
export const callStore = <Method extends WritingMethod>(
  { store }: Catalog,
  method: Method,
  ...args: Parameters<Store[Method]>
): Promise<unknown> => Reflect.apply(store[method], store, args) as Promise<unknown>;
