import { eq, sql } from 'drizzle-orm';
import { given, type Db } from './parameters.js';
import { collections } from './schema.js';

/** Gives a function that outdates whatever was cached of a collection, in every process. */
export function prepareRevise(db: Db): (collection: number) => void {
  const statement = db
    .update(collections)
    .set({ revision: sql`revision + 1` })
    .where(eq(collections.key, given('collection')))
    .prepare();
  return (collection) => void statement.run({ collection });
}
