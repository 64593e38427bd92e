import type { Database } from 'better-sqlite3';
import { sql } from 'drizzle-orm';
import { nothingFound, type Found, type Index } from '../shared/index-tables.js';
import { collection, item } from '../shared/sql.js';
import { sqliteIndexRows } from './index-rows.js';
import { postingKeys } from './posting-keys.js';
import { FREQUENT, type PostedPages, type Postings } from './postings/postings.js';
import { pages } from './schema/pages.js';
import { eachKey, statement } from './statement.js';

export function sqliteIndex(db: Database, postings: Postings): Index {
  const among = statement<{ keys: string }>(
    db,
    sql`SELECT json_group_array(${item}) AS keys FROM ${eachKey} CROSS JOIN ${pages}
        WHERE pages.key = ${item} AND +collection = ${collection}`,
  );

  /** Those that were deleted, or are another collection's and share a key by chance. */
  function absentPages(collection: number, posted: Iterable<PostedPages>): Set<number> {
    const absent = new Set<number>();
    for (const pages of posted) if (pages !== FREQUENT) for (const page of pages) absent.add(page);
    if (absent.size === 0) return absent;
    const [{ keys }] = among.all({ collection, keys: JSON.stringify([...absent]) });
    for (const page of JSON.parse(keys) as number[]) absent.delete(page);
    return absent;
  }

  return {
    sharesKeys: true,
    async find(collection, sought) {
      const posted = postings.find(postingKeys(collection, sought));
      const [absent, found] = [absentPages(collection, posted.values()), nothingFound()];
      function note<Hash>(into: Found<Hash>, hash: Hash, all: PostedPages): void {
        if (all === FREQUENT) return void into.marked.push(hash);
        const pages = all.filter((page, i) => !absent.has(page) && all.indexOf(page) === i);
        into.posted.set(hash, { postings: all.length, pages });
      }
      const { shingles, sentences, signatures } = sought;
      for (const [place, pages] of posted) {
        const sentence = place - shingles.length;
        if (sentence < 0) note(found.shingles, shingles[place], pages);
        else if (sentence < sentences.length) note(found.sentences, sentences[sentence], pages);
        else note(found.signatures, signatures[sentence - sentences.length], pages);
      }
      return found;
    },
    post: async (collection, page, held, frequent) =>
      postings.add(page, postingKeys(collection, held), postingKeys(collection, frequent)),
    // They are left to a later merge.
    deletePostings: async () => {},
    deleteAllPostings: async () => {},
    rows: sqliteIndexRows(db),
  };
}
