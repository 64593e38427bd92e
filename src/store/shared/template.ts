import { desc, sql, type SQL, type Table } from 'drizzle-orm';
import type { SentenceStatus } from '../../core/template/ranges.js';
import { prevailingStatuses } from '../../core/template/repeats.js';
import type { TemplateReader, TemplateWriter } from '../template.js';
import type { Engine } from './engine.js';
import { readRepeats, repeatRow, type RepeatCounts } from './repeat-counts.js';
import {
  collection,
  given,
  inCollection,
  insertInto,
  item,
  limit,
  listOf,
  parametersFor,
  pick,
  columnsWithout,
} from './sql.js';
import { sendEach, type Queries, type Transaction } from './transaction.js';

const id = given('id');

const has = (table: Table, condition: SQL): SQL =>
  sql`(SELECT true FROM ${table} WHERE ${inCollection} AND ${condition} LIMIT 1)`;

const queries = {
  statuses: ({ repeats, rulings, ruledSentences, eachOf, lookUp }) => sql<{ sentence: number; status: SentenceStatus }>`
    SELECT ${item} AS sentence, 'learned' AS status FROM ${eachOf('repeated')}
    WHERE ${has(repeats, sql`hash = ${item} AND is_template`)}
    UNION ALL
    SELECT ${item}, CASE WHEN is_template THEN 'ruledTemplate' ELSE 'ruledContent' END
    FROM ${eachOf('keys')} ${lookUp(ruledSentences, sql`${inCollection} AND hash = ${item}`)}
    WHERE ${has(rulings, sql`true`)}`,
  anyRuling: ({ rulings }) => sql`SELECT 1 WHERE ${has(rulings, sql`true`)}`,
  commonest: ({ db, repeats }) =>
    db
      .select(repeatRow(repeats))
      .from(repeats)
      .where(sql`${inCollection} AND site = coalesce(${given('site')}, site)`)
      .orderBy(desc(repeats.pages), repeats.hash, repeats.site)
      .limit(limit),
  rulings: ({ db, rulings }) =>
    db.select(columnsWithout(rulings, 'collection')).from(rulings).where(inCollection).orderBy(rulings.id),
  addRuling: ({ rulings }) => insertInto(rulings),
  addRuledSentences: ({ ruledSentences, rowValues }) => {
    const { isTemplate } = parametersFor(pick(ruledSentences, 'isTemplate'));
    return sql`INSERT INTO ${ruledSentences} (collection, ruling, is_template, hash)
      ${rowValues(listOf([collection, id, isTemplate]), pick(ruledSentences, 'hash'))} ON CONFLICT DO NOTHING`;
  },
  deleteRuling: ({ db, rulings }) => db.delete(rulings).where(sql`${inCollection} AND id = ${id}`),
  deleteRuledSentences: ({ db, ruledSentences }) =>
    db.delete(ruledSentences).where(sql`${inCollection} AND ruling = ${id}`),
} satisfies Queries;

export const hasRulings = async (tx: Transaction, collection: number): Promise<boolean> =>
  (await tx.all(queries.anyRuling, { collection })).length > 0;

/** `repeated` holds all of the sentences that may have been learned. */
export const readSentenceStatuses = async (
  tx: Transaction,
  collection: number,
  keys: number[],
  repeated = keys,
): Promise<Map<number, SentenceStatus>> =>
  prevailingStatuses(await tx.all(queries.statuses, { collection, keys, repeated }));

export const templateReader = ({ tx }: Engine): TemplateReader => ({
  sentenceStatuses: (collection, sentences) => readSentenceStatuses(tx, collection, sentences),
  repeats: (collection, site, sentences) => readRepeats(tx, collection, site, sentences),
  commonestRepeats: (collection, site, limit) => tx.all(queries.commonest, { collection, site, limit }),
  rulings: (collection) => tx.all(queries.rulings, { collection }),
});

export function templateWriter(engine: Engine, counts: RepeatCounts): TemplateWriter {
  const [{ tx, changes }, reader] = [engine, templateReader(engine)];

  function noteRuling(collection: number): void {
    counts.decisions += 1;
    changes.revise(collection);
  }

  return {
    ...reader,
    repeats: (...sought) => counts.flush().then(() => reader.repeats(...sought)),
    commonestRepeats: (...sought) => counts.flush().then(() => reader.commonestRepeats(...sought)),
    setRepeat: (collection, repeat) => counts.decide(collection, repeat),
    deleteRepeat: (collection, repeat) => counts.delete(collection, repeat),

    async addRuling(collection, ruling, sentences) {
      const [values, rows] = [{ collection, ...ruling }, sentences.map((hash) => ({ hash }))];
      await tx.send(queries.addRuling, values);
      await tx.sendRows(queries.addRuledSentences, values, rows);
      noteRuling(collection);
    },

    async deleteRuling(collection, id) {
      await sendEach(tx, [queries.deleteRuling, queries.deleteRuledSentences], { collection, id });
      noteRuling(collection);
    },
  };
}
