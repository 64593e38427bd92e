import { SQL } from 'drizzle-orm';
import { drizzle, type NodePgClient, type NodePgDatabase } from 'drizzle-orm/node-postgres';
import { PgDialect, type PgPreparedQuery, type PreparedQueryConfig } from 'drizzle-orm/pg-core';
import pg from 'pg';
import type { SqlDialect } from '../shared/dialect.js';
import type { SqlQuery } from '../shared/transaction.js';
import { restored, storable } from './columns.js';
import { fragments } from './dialect.js';
import * as tables from './tables.js';

const { builtins } = pg.types;
const INT8_ARRAY = 1016;

const PARSERS = new Map<number, (value: string) => unknown>([
  [builtins.TEXT, restored],
  // Keys and hashes have at most 53 bits.
  [builtins.INT8, Number],
  [INT8_ARRAY, (list): unknown => JSON.parse(`[${list.slice(1, -1)}]`)],
]);

const types: pg.CustomTypesConfig = {
  getTypeParser: (type: number): unknown => PARSERS.get(type) ?? pg.types.getTypeParser(type),
};

function encoded(value: unknown): unknown {
  if (typeof value === 'string') return storable(value);
  if (!Array.isArray(value)) return value;
  return value.every((item) => typeof item === 'number') ? `{${value.join()}}` : value.map(encoded);
}

export type AskServer = (query: pg.QueryConfig<unknown[]>) => Promise<pg.QueryResult>;

/** A builder's selection gives its rows, and all else the driver's result. */
export type QueryAnswer = unknown[] | pg.QueryResult;

type Prepared = PgPreparedQuery<PreparedQueryConfig & { execute: QueryAnswer }>;

/** The queries that one client has prepared. They outlast its loans. */
export class PreparedQueries {
  /** How the present loan reaches the server. */
  ask: AskServer;
  readonly #db: NodePgDatabase;
  readonly #dialect: SqlDialect;
  readonly #prepared = new Map<SqlQuery, Prepared>();

  constructor(ask: AskServer) {
    this.ask = ask;
    const query = (config: pg.QueryConfig, values: unknown[]): ReturnType<AskServer> =>
      this.ask({ ...config, types, values: values.map(encoded) });
    // Drizzle calls nothing else of a client, outside its own transactions.
    this.#db = drizzle({ client: { query } as NodePgClient });
    this.#dialect = { ...tables, ...fragments, db: this.#db };
  }

  /** The query is sent before this returns, so queries run in the order of the calls. */
  execute(query: SqlQuery, values: object): Promise<QueryAnswer> {
    return (this.#prepared.get(query) ?? this.#prepare(query)).execute(values as Record<string, unknown>);
  }

  #prepare(query: SqlQuery): Prepared {
    const [built, name] = [query(this.#dialect), `pageprint_${this.#prepared.size}`];
    const prepared = (
      built instanceof SQL
        ? this.#db._.session.prepareQuery(new PgDialect().sqlToQuery(built), undefined, name, false)
        : built.prepare(name)
    ) as Prepared;
    this.#prepared.set(query, prepared);
    return prepared;
  }
}
