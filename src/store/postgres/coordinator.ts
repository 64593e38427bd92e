// Each call is one statement, and goes by the server's clock, so the replicas' clocks need not agree.
import { sql } from 'drizzle-orm';
import { MINUTE_MS } from '../../util/time.js';
import { PLACE_KEPT_MS, type Coordinator, type LeaseState } from '../coordinator.js';
import { ROUNDING_SHARE } from '../rate-limit.js';
import type { Connections } from './connections.js';
import { allowances, leases } from './schema/coordination.js';
import { typed, statement } from './statement.js';

/** A lease's note is kept this long, which is as long as a host may ask to be left alone. */
const NOTE_KEPT_MS = 24 * 3600_000;
const SWEEP_MS = 3600_000;

const [name, holder, note] = [typed('name', 'text'), typed('holder', 'text'), typed('note', 'text')];
const [ms, cost] = [typed('ms', 'float8'), typed('cost', 'float8')];
const now = sql`(extract(epoch FROM statement_timestamp()) * 1000)::float8`;

const create = statement(sql`INSERT INTO ${leases} (name) VALUES (${name}) ON CONFLICT DO NOTHING`);

/** Of several who ask at once, one gets the row and the others are refused without waiting. */
const take = statement<{ note: string | null }>(sql`
  UPDATE ${leases} SET holder = ${holder}, held_until = ${now} + ${ms}, next = NULL, next_until = 0
  WHERE name = (SELECT name FROM ${leases} WHERE name = ${name} AND held_until <= ${now}
                AND (next = ${holder} OR next_until <= ${now}) FOR UPDATE SKIP LOCKED)
  RETURNING note`);

const queue = statement(sql`
  UPDATE ${leases} SET next = ${holder}, next_until = ${now} + ${sql.raw(String(PLACE_KEPT_MS))}
  WHERE name = ${name} AND held_until > ${now} AND (next = ${holder} OR next_until <= ${now})`);

const renew = statement<{ isWanted: boolean }>(sql`
  UPDATE ${leases} SET held_until = ${now} + ${ms}, note = ${note} WHERE name = ${name} AND holder = ${holder}
  RETURNING next_until > ${now} AS "isWanted"`);

const release = statement(sql`
  UPDATE ${leases} SET holder = NULL, held_until = ${now}, note = ${note} WHERE name = ${name} AND holder = ${holder}`);

const sweep = statement(sql`
  DELETE FROM ${leases} WHERE name IN (SELECT name FROM ${leases}
    WHERE held_until BETWEEN 1 AND ${now} - ${sql.raw(String(NOTE_KEPT_MS))} FOR UPDATE SKIP LOCKED)`);

const early = sql`greatest(${allowances.fullAt} - ${now}, 0) + ${cost} - ${sql.raw(String(MINUTE_MS))}`;
const isEarly = sql`${early} > ${cost} * ${sql.raw(String(ROUNDING_SHARE))}`;

/** The token bucket of `RateLimiter`. */
const spend = statement<{ earlyMs: number }>(sql`
  INSERT INTO ${allowances} VALUES (${name}, ${now} + ${cost}, 0) ON CONFLICT (name) DO UPDATE SET
    early_ms = CASE WHEN ${isEarly} THEN ${early} ELSE 0 END,
    full_at = CASE WHEN ${isEarly} THEN ${allowances.fullAt} ELSE greatest(${allowances.fullAt}, ${now}) + ${cost} END
  RETURNING early_ms AS "earlyMs"`);

export class PostgresCoordinator implements Coordinator {
  readonly #connections: Connections;
  #sweptAt = -Infinity;

  constructor(connections: Connections) {
    this.#connections = connections;
  }

  take(name: string, holder: string, ms: number): ReturnType<Coordinator['take']> {
    return this.#connections.lend(async (connection) => {
      if (performance.now() - this.#sweptAt > SWEEP_MS) {
        this.#sweptAt = performance.now();
        await connection.send(sweep);
      }
      await connection.send(create, { name });
      const taken = await connection.first(take, { name, holder, ms });
      if (taken === undefined) await connection.count(queue, { name, holder });
      return taken;
    });
  }

  async renew(name: string, holder: string, ms: number, note: string | null): Promise<LeaseState> {
    const held = await this.#connections.lend((connection) => connection.first(renew, { name, holder, ms, note }));
    return held === undefined ? 'lost' : held.isWanted ? 'wanted' : 'held';
  }

  async release(name: string, holder: string, note: string | null): Promise<void> {
    await this.#connections.lend((connection) => connection.count(release, { name, holder, note }));
  }

  async spend(name: string, perMinute: number): Promise<number> {
    const parameters = { name, cost: MINUTE_MS / perMinute };
    return (await this.#connections.lend((connection) => connection.all(spend, parameters)))[0].earlyMs;
  }
}
