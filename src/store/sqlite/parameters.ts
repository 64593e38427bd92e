import { sql, type SQL } from 'drizzle-orm';
import type { drizzle } from 'drizzle-orm/better-sqlite3';
import type { SignatureKind } from '../../fingerprint/signatures.js';

export type Db = ReturnType<typeof drizzle<Record<string, never>>>;

/** A named parameter of a prepared statement. */
export const given = (name: string): SQL => sql`${sql.placeholder(name)}`;

/** A list travels as one JSON parameter, which makes one statement of a page's hundred look-ups. */
export const eachOf = (name: string): SQL => sql`json_each(${given(name)}) AS item`;

export const item = sql`item.value`;

/** Stored in `signatures.kind`: never renumber. */
export const KIND_CODES: Record<SignatureKind, number> = { summary: 1, keywordOrder: 2, keywordSet: 3, segment: 4 };
