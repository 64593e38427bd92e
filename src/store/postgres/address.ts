import type { ClientConfig } from 'pg';
import { parse, toClientConfig } from 'pg-connection-string';
import { Problem } from '../../contract/problem.js';
import { databaseName } from '../location.js';

/** How to reach the server of a `postgres://` URL. What it leaves out comes from PGPASSWORD and its like. */
export function clientConfigOf(address: string): ClientConfig {
  databaseName(address);
  try {
    // `sslmode` then verifies what it does in psql. The driver never falls back, so `prefer` is `require`.
    const useLibpqCompat = !/[?&]uselibpqcompat=/.test(address);
    return { fallback_application_name: 'pageprint', ...toClientConfig(parse(address, { useLibpqCompat })) };
  } catch (error) {
    throw new Problem('invalid_request', `--db: ${(error as Error).message}`);
  }
}
