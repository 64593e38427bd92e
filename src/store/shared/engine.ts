// What each engine brings to a transaction. All else is written once, in this folder.
import type { CollectionReader } from '../collections.js';
import type { Salvage } from '../salvage.js';
import type { Index } from './index-tables.js';
import type { Transaction } from './transaction.js';

export interface Engine {
  tx: Transaction;
  changes: ChangeLog;
  index: Index;
  salvage?: Salvage;
}

/** Each collection's count of pages, its revision, and which of its pages changed lately. */
export interface ChangeLog extends Pick<CollectionReader, 'lastChange' | 'changedPages'> {
  /** Outdates whatever was cached of a collection, in every process. */
  revise(collection: number, addedPages?: number): void;
  /** Without a page, every page has changed. */
  add(collection: number, page?: number): void;
  /** The collection is being deleted. */
  drop(collection: number): Promise<void>;
  /** Writes what was gathered. Call it before a collection's row is read, and before the commit. */
  flush(): Promise<void>;
}
