import { and, asc, count, desc, eq, sql, type SQL } from 'drizzle-orm';
import { REPEAT_PAGES, Stale } from '../store.js';
import { eachOf, given, insertRows, item, most, parametersNamed, prepareRaw, type Db } from './parameters.js';
import { pages, repeats, ruledSentences, rulings, sentences } from './schema.js';

const collection = given('collection');
const site = given('site');

const hashIsGiven = sql`collection = ${collection} AND hash IN (SELECT ${item} FROM ${eachOf('keys')})`;
const holdersOf = (hash: SQL): SQL =>
  sql`FROM ${sentences} WHERE collection = ${collection} AND hash = ${hash} AND site = ${site}`;
const constant = (value: number): SQL => sql.raw(String(value));

const repeat = {
  sentence: repeats.hash,
  site: repeats.site,
  pages: repeats.pages,
  sample: repeats.sample,
  isTemplate: repeats.isTemplate,
};

export type TemplateReads = ReturnType<typeof prepareTemplateReads>;
export type TemplateWrites = ReturnType<typeof prepareTemplateWrites>;

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- Drizzle infers each statement's type.
export function prepareTemplateReads(db: Db) {
  return {
    learned: prepareRaw<[sentence: number]>(
      db,
      sql`SELECT ${item} FROM ${eachOf('keys')}
          WHERE EXISTS (SELECT 1 FROM ${repeats} WHERE collection = ${collection} AND hash = ${item} AND is_template)`,
      { asArrays: true },
    ),
    anyRuling: prepareRaw(db, sql`SELECT 1 FROM ${rulings} WHERE collection = ${collection} LIMIT 1`),
    ruled: db
      .select({ sentence: ruledSentences.hash, isTemplate: ruledSentences.isTemplate })
      .from(eachOf('keys'))
      .crossJoin(ruledSentences)
      .where(and(eq(ruledSentences.collection, collection), eq(ruledSentences.hash, item)))
      .prepare(),
    holders: prepareRaw<{ page: number }>(
      db,
      sql`SELECT page ${holdersOf(given('sentence'))} ORDER BY page DESC LIMIT ${most}`,
    ),
    countHolders: db
      .select({ count: count() })
      .from(sentences)
      .where(and(eq(sentences.collection, collection), eq(sentences.hash, given('sentence')), eq(sentences.site, site)))
      .prepare(),
    repeats: db
      .select(repeat)
      .from(repeats)
      .where(and(hashIsGiven, eq(repeats.site, site)))
      .prepare(),
    commonest: db
      .select(repeat)
      .from(repeats)
      .where(and(eq(repeats.collection, collection), sql`site = coalesce(${site}, site)`))
      .orderBy(desc(repeats.pages), asc(repeats.hash), asc(repeats.site))
      .limit(sql.placeholder('limit'))
      .prepare(),
    rulings: db
      .select({ id: rulings.id, isTemplate: rulings.isTemplate, site: rulings.site, text: rulings.text })
      .from(rulings)
      .where(eq(rulings.collection, collection))
      .prepare(),
  };
}

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- Drizzle infers each statement's type.
export function prepareTemplateWrites(db: Db) {
  const isRepeat = and(eq(repeats.collection, collection), eq(repeats.hash, given('sentence')), eq(repeats.site, site));
  return {
    countIn: prepareRaw<never>(
      db,
      sql`INSERT OR IGNORE INTO ${repeats}
          SELECT ${collection}, ${item}, ${site}, ${constant(REPEAT_PAGES)}, 0, '[]' FROM ${eachOf('keys')}
          WHERE (SELECT 1 ${holdersOf(item)} LIMIT 1 OFFSET ${constant(REPEAT_PAGES - 1)})
          ON CONFLICT DO UPDATE SET pages = pages + 1`,
    ),
    // RETURNING and IN each build a temporary table, which costs more than the look-ups of a whole page.
    counted: prepareRaw<[sentence: number, pages: number, sample: string, isTemplate: number]>(
      db,
      sql`SELECT hash, pages, witnesses, is_template FROM ${eachOf('keys')} CROSS JOIN ${repeats}
          WHERE collection = ${collection} AND hash = ${item} AND site = ${site}`,
      { asArrays: true },
    ),
    countOut: db
      .update(repeats)
      .set({ pages: sql`pages - 1` })
      .where(and(hashIsGiven, eq(repeats.site, site)))
      .returning(repeat)
      .prepare(),
    setRepeat: db.update(repeats).set(parametersNamed('sample', 'isTemplate')).where(isRepeat).prepare(),
    deleteRepeat: db.delete(repeats).where(isRepeat).prepare(),
    outdateHolders: db
      .update(pages)
      .set({ stale: Stale.Mask })
      .where(sql`key IN (SELECT page FROM ${sentences} WHERE ${hashIsGiven}) AND stale = ${constant(Stale.Nothing)}`)
      .prepare(),
    outdatePages: db
      .update(pages)
      .set({ stale: Stale.Mask })
      .where(sql`key IN (SELECT ${item} FROM ${eachOf('keys')}) AND stale = ${constant(Stale.Nothing)}`)
      .prepare(),

    insertRuling: db
      .insert(rulings)
      .values(parametersNamed('collection', 'id', 'isTemplate', 'site', 'text'))
      .prepare(),
    insertRuledSentences: insertRows(
      db,
      ruledSentences,
      sql`${collection}, ${item}, ${given('id')}, ${given('isTemplate')}`,
    ),
    deleteRuling: [
      db
        .delete(rulings)
        .where(and(eq(rulings.collection, collection), eq(rulings.id, given('id'))))
        .prepare(),
      db
        .delete(ruledSentences)
        .where(and(eq(ruledSentences.collection, collection), eq(ruledSentences.ruling, given('id'))))
        .prepare(),
    ],
  };
}
