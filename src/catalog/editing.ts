import type { StoredCollection, Writer } from '../store/store.js';
import type { Catalog } from './catalog.js';
import { DuplicateEvents } from './duplicate-events.js';
import { Editor } from './editor.js';
import { assertOwnMethod } from './method-version.js';

/** Runs a change to a collection's pages or template as one transaction, and leaves the background what remains. */
export async function editing<Result>(
  { store, texts, background }: Catalog,
  name: string,
  find: (writer: Writer, name: string) => Promise<StoredCollection>,
  work: (editor: Editor, writer: Writer, collection: StoredCollection) => Promise<Result>,
  { holdEventsMs = 0, alsoLocks = [] }: { holdEventsMs?: number; alsoLocks?: string[] } = {},
): Promise<Result> {
  const { result, hasBacklog } = await store.writeTo([name, ...alsoLocks], async (writer) => {
    const collection = await find(writer, name);
    assertOwnMethod(collection);
    const events = await DuplicateEvents.on(writer, texts, collection);
    const editor = new Editor(writer, texts, collection.key, events);
    const done = { result: await work(editor, writer, collection), hasBacklog: await editor.settle() };
    await events?.announce(holdEventsMs);
    return done;
  });
  if (hasBacklog) background.wake();
  return result;
}
