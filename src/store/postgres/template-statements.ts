import { eq, getTableColumns, sql, type SQL } from 'drizzle-orm';
import { REPEAT_PAGES, Stale, type Repeat } from '../store.js';
import { repeats, ruledSentences, rulings, sentences } from './schema/fingerprints.js';
import { pages } from './schema/pages.js';
import { collection, db, given, keys, most, parametersFor, selection, statement } from './statement.js';

const [site, id] = [given('site', 'integer'), given('id', 'text')];
const constant = (value: number): SQL => sql.raw(String(value));

const repeat = sql`hash AS sentence, site, pages, witnesses AS sample, is_template AS "isTemplate"`;
const isSought = sql`collection = ${collection} AND hash = sought`;
const isRepeat = sql`collection = ${collection} AND hash = ${given('sentence', 'bigint')} AND site = ${site}`;

/** The site's repeat of each of the sentences, which is looked up and not joined. */
const repeatsSought = (columns: SQL): SQL => sql`unnest(${keys}) AS sought,
  LATERAL (SELECT ${columns} FROM ${repeats} WHERE ${isSought} AND site = ${site} LIMIT 1) AS found`;

const { collection: _collection, ...rulingRow } = getTableColumns(rulings);

export const templateReads = {
  /** `isTemplate` is null for what was learned. */
  standings: statement<{ sentence: number; isTemplate: boolean | null }>(sql`
    SELECT sought AS sentence, NULL::boolean AS "isTemplate" FROM unnest(${keys}) AS sought
    WHERE (SELECT true FROM ${repeats} WHERE ${isSought} AND is_template LIMIT 1)
    UNION ALL
    SELECT sought, is_template FROM unnest(${keys}) AS sought,
      LATERAL (SELECT is_template FROM ${ruledSentences} WHERE ${isSought} OFFSET 0) AS ruled
    WHERE EXISTS (SELECT FROM ${rulings} WHERE collection = ${collection})`),
  repeats: statement<Repeat>(sql`SELECT found.* FROM ${repeatsSought(repeat)}`),
  commonest: statement<Repeat>(sql`
    SELECT ${repeat} FROM ${repeats} WHERE collection = ${collection} AND site = coalesce(${site}, site)
    ORDER BY pages DESC, hash, site LIMIT ${most}`),
  rulings: selection(db.select(rulingRow).from(rulings).where(eq(rulings.collection, collection)).orderBy(rulings.id)),
};

export const templateWrites = {
  countIn: statement<Repeat>(sql`
    INSERT INTO ${repeats} (collection, hash, site, pages, is_template, witnesses)
    SELECT ${collection}, sought, ${site}, ${constant(REPEAT_PAGES)}, false, '[]' FROM unnest(${keys}) AS sought
    WHERE (SELECT true FROM ${sentences} WHERE ${isSought} AND site = ${site} LIMIT 1 OFFSET ${constant(REPEAT_PAGES - 1)})
    ON CONFLICT (collection, hash, site) DO UPDATE SET pages = repeats.pages + 1
    RETURNING ${repeat}`),
  setCount: statement(
    db
      .update(repeats)
      .set(parametersFor({ pages: repeats.pages }))
      .where(isRepeat),
  ),
  countOut: statement<Repeat>(sql`
    UPDATE ${repeats} SET pages = pages - 1
    WHERE ctid = ANY (ARRAY(SELECT place FROM ${repeatsSought(sql`ctid AS place`)})) RETURNING ${repeat}`),
  setRepeat: statement(
    db
      .update(repeats)
      .set(parametersFor({ sample: repeats.sample, isTemplate: repeats.isTemplate }))
      .where(isRepeat),
  ),
  deleteRepeat: statement(db.delete(repeats).where(isRepeat)),
  outdateHolders: statement(sql`
    UPDATE ${pages} SET stale = ${constant(Stale.Mask)} WHERE stale = ${constant(Stale.Nothing)} AND key = ANY (ARRAY(
      SELECT DISTINCT page FROM unnest(${keys}) AS sought,
        LATERAL (SELECT page FROM ${sentences} WHERE ${isSought} OFFSET 0) AS holders))`),

  insertRuling: statement(db.insert(rulings).values(parametersFor(getTableColumns(rulings)))),
  insertRuledSentences: statement(sql`
    INSERT INTO ${ruledSentences} (collection, hash, ruling, is_template)
    SELECT ${collection}, unnest(${keys}), ${id}, ${given('isTemplate', 'boolean')} ON CONFLICT DO NOTHING`),
  deleteRuling: [
    statement(db.delete(rulings).where(sql`collection = ${collection} AND id = ${id}`)),
    statement(db.delete(ruledSentences).where(sql`collection = ${collection} AND ruling = ${id}`)),
  ],
};
