import { inject, onTestFinished } from 'vitest';
import { createDatabase, query } from './postgres-server.js';

const serverUrl = inject('postgresUrl');

/** True only in the project `postgres`. */
export const hasPostgres = serverUrl !== undefined;

/** The URL of a new, empty database, until the test ends. */
export async function newDatabase() {
  const url = await createDatabase(serverUrl);
  onTestFinished(() => query(serverUrl, `drop database ${new URL(url).pathname.slice(1)} with (force)`));
  return url;
}
