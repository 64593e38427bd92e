import { getTableColumns, sql } from 'drizzle-orm';
import { REPEAT_PAGES } from '../../core/template/repeats.js';
import type { Repeat } from '../template.js';
import type { Tables } from './dialect.js';
import { given, inCollection, item, listOf, lookedUp, parametersFor, pick, whole, columnsWithout } from './sql.js';
import type { Queries, Transaction } from './transaction.js';

const site = given('site');
const isSought = sql`${inCollection} AND hash = ${item} AND site = ${site}`;
const isRepeat = sql`${inCollection} AND hash = ${given('sentence')} AND site = ${site}`;

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- Drizzle infers each column's type.
export const repeatRow = (repeats: Tables['repeats']) => ({
  ...columnsWithout(repeats, 'collection', 'hash'),
  sentence: repeats.hash,
});

const queries = {
  find: ({ db, repeats, eachOf, lookUp }) =>
    db.select(lookedUp(repeatRow(repeats))).from(sql`${eachOf('keys')} ${lookUp(repeats, isSought)}`),
  /** Counts a further page of each repeat, and begins one for each sentence that now has `least` pages. */
  countIn: ({ db, repeats, sentences, eachOf }) => {
    const [collection, site, pages] = ['collection', 'site', 'least'].map(whole);
    const first = { collection, hash: item, site, pages, isTemplate: sql`false`, sample: sql`'[]'` };
    const values = Object.keys(getTableColumns(repeats)).map((field) => first[field as keyof typeof first]);
    return db
      .insert(repeats)
      .select(
        sql`SELECT ${listOf(values)} FROM ${eachOf('keys')}
            WHERE (SELECT true FROM ${sentences} WHERE ${isSought} LIMIT 1 OFFSET ${pages} - 1)`,
      )
      .onConflictDoUpdate({
        target: [repeats.collection, repeats.hash, repeats.site],
        set: { pages: sql`repeats.pages + 1` },
      })
      .returning(repeatRow(repeats));
  },
  setCount: ({ db, repeats }) =>
    db
      .update(repeats)
      .set(parametersFor(pick(repeats, 'pages')))
      .where(isRepeat),
  decide: ({ db, repeats }) =>
    db
      .update(repeats)
      .set(parametersFor(pick(repeats, 'sample', 'isTemplate')))
      .where(isRepeat),
  delete: ({ db, repeats }) => db.delete(repeats).where(isRepeat),
} satisfies Queries;

const ascending = (sentences: number[]): number[] => [...new Set(sentences)].sort((a, b) => a - b);

export const readRepeats = async (
  tx: Transaction,
  collection: number,
  site: number,
  sentences: number[],
): Promise<Repeat[]> =>
  sentences.length === 0 ? [] : tx.all(queries.find, { collection, site, keys: ascending(sentences) });

/** By sentence. `written` is the count in its row. */
type Known = Map<number, { repeat: Repeat; written: number }>;

/**
 * The repeats that a write has met. A site's template is on each of its pages, and in PostgreSQL each update of a row
 * leaves a version that the next must step over, so further pages are counted here and written once.
 */
export class RepeatCounts {
  /** Rises whenever a sentence's status may have changed. */
  decisions = 0;
  readonly #tx: Transaction;
  readonly #sites = new Map<string, { collection: number; known: Known }>();

  constructor(tx: Transaction) {
    this.#tx = tx;
  }

  /** Counts a new page of the sentences, and gives those that are repeats. */
  async countIn(collection: number, site: number, sentences: number[]): Promise<Repeat[]> {
    const known = this.#of(collection, site);
    const keys = sentences.filter((sentence) => !known.has(sentence));
    count(known, sentences, 1);
    if (keys.length > 0)
      remember(known, await this.#tx.all(queries.countIn, { collection, site, keys, least: REPEAT_PAGES }));
    return copiesOf(known, sentences);
  }

  /** Counts one page less, and gives those of the sentences that are repeats. */
  async countOut(collection: number, site: number, sentences: number[]): Promise<Repeat[]> {
    const known = this.#of(collection, site);
    const keys = sentences.filter((sentence) => !known.has(sentence));
    remember(known, await readRepeats(this.#tx, collection, site, keys));
    const distinct = ascending(sentences);
    count(known, distinct, -1);
    return copiesOf(known, distinct);
  }

  /** Stores a repeat's sample, and whether it is template. */
  decide(collection: number, { site, sentence, sample, isTemplate }: Repeat): Promise<void> {
    const met = this.#of(collection, site).get(sentence);
    if (met?.repeat.isTemplate !== isTemplate) this.decisions += 1;
    if (met !== undefined) Object.assign(met.repeat, { sample: [...sample], isTemplate });
    return this.#tx.send(queries.decide, { collection, site, sentence, sample, isTemplate });
  }

  delete(collection: number, { site, sentence }: Repeat): Promise<void> {
    this.decisions += 1;
    this.#of(collection, site).delete(sentence);
    return this.#tx.send(queries.delete, { collection, site, sentence });
  }

  /** Call it before the rows' counts are read, and before the commit. */
  async flush(): Promise<void> {
    for (const [name, { collection, known }] of this.#sites) {
      this.#sites.delete(name);
      for (const { repeat, written } of known.values())
        if (repeat.pages !== written) await this.#tx.send(queries.setCount, { collection, ...repeat });
    }
  }

  #of(collection: number, site: number): Known {
    const name = `${collection} ${site}`;
    const entry = this.#sites.get(name) ?? { collection, known: new Map() as Known };
    this.#sites.set(name, entry);
    return entry.known;
  }
}

function remember(known: Known, repeats: Repeat[]): void {
  for (const repeat of repeats) known.set(repeat.sentence, { repeat, written: repeat.pages });
}

function count(known: Known, sentences: number[], added: number): void {
  for (const sentence of sentences) {
    const met = known.get(sentence);
    if (met !== undefined) met.repeat.pages += added;
  }
}

const copiesOf = (known: Known, sentences: number[]): Repeat[] =>
  sentences.flatMap((sentence) => {
    const met = known.get(sentence);
    return met === undefined ? [] : { ...met.repeat };
  });
