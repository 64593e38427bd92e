import type { StoredCollection } from './collections.js';

/** Of a damaged collection, only the key and the name may be left. */
export type SalvagedCollection = Pick<StoredCollection, 'key' | 'name'> & Partial<StoredCollection>;

/** Slow ways to list what is left, for when the usual ones meet damage. */
export interface Salvage {
  collections(): SalvagedCollection[];
  /** Their ids by key. */
  pages(collection: number): Map<number, string>;
}
