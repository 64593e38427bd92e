import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Command } from 'commander';
import type { Catalog } from '../catalog/catalog.js';
import { Client } from '../client/client.js';
import { Problem } from '../contract/problem.js';
import { assertChangeable, assertLocation } from '../store/database-file.js';
import { openStore } from '../store/open.js';
import { assertExisting } from './database-file.js';
import { apiKeysFromEnv } from './options.js';
import { warn } from './print.js';

export interface ServiceTarget {
  db: string;
  server?: string;
}

interface Use {
  access: Access;
  serves?: boolean;
}

/**
 * `ingest` stores pages, for which threads are worth their start. `export` does none of the work that waits, which
 * would stop at any damage.
 */
type Access = 'none' | 'export' | 'read' | 'write' | 'ingest';

/** Opens a database. The server's code is loaded only here, so that `--help` and `--server` start quickly. */
export async function openDatabase(db: string, { access, serves }: Use): Promise<Catalog> {
  const mustExist = access === 'read' || access === 'export';
  if (mustExist) assertExisting(db);
  else assertLocation(db);
  if (access === 'write' || access === 'ingest') assertChangeable(db);
  const { catalogOn, openCatalog } = await import('../catalog/open.js');
  const store = await openStore(db, { mustExist, onlyReads: access === 'export' });
  if (access === 'export') return catalogOn(store);
  const catalog = await openCatalog(store);
  if (access !== 'ingest') return catalog;
  return (await import('../workers/workers.js')).catalogWithWorkers(store, db, { serves });
}

const PROGRESS_MS = 5000;

/** A command waits as long as its work takes: whoever runs it can interrupt it. */
const timeoutMs = Infinity;

export const remoteClient = (url: string): Client => new Client({ url, apiKey: apiKeysFromEnv().at(0), timeoutMs });

/**
 * Runs `work` against a service, or against the same routes in this process, so that both give the same answers.
 * A command on a database has no background, so `catchUp` does that work, and runs before and after in any case.
 * `catalog` is given only on a database.
 */
export async function withClient<Result>(
  command: Command,
  access: Access,
  work: (client: Client, catchUp: () => Promise<void>, catalog?: Catalog) => Promise<Result>,
): Promise<Result> {
  const { db, server } = command.opts<ServiceTarget>();
  const isTyped = (name: string): boolean => command.getOptionValueSource(name) === 'cli';
  if (isTyped('db') && isTyped('server')) throw new Problem('invalid_request', 'Give --db or --server, not both.');
  if (server !== undefined && !isTyped('db')) return work(remoteClient(server), async () => {});
  const [{ createApp }, { closeCatalog }] = await Promise.all([import('../http/app.js'), import('../catalog/open.js')]);
  const scratch = access === 'none' ? mkdtempSync(join(tmpdir(), 'pageprint-')) : undefined;
  const catalog = await openDatabase(scratch === undefined ? db : join(scratch, 'empty.db'), { access });
  try {
    if (access !== 'export') await catchUp(catalog);
    const client = new Client({ url: 'http://localhost', fetch: createApp(catalog).fetch, timeoutMs });
    let mayEmbed = access === 'ingest';
    showProgressOf(catalog);
    const finish = async (): Promise<void> => {
      await catchUp(catalog);
      mayEmbed &&= await embedAll(catalog);
    };
    const result = await work(client, finish, catalog);
    if (access !== 'export') await finish();
    return result;
  } finally {
    await closeCatalog(catalog);
    if (scratch !== undefined) rmSync(scratch, { recursive: true });
  }
}

/** A scan on a service follows the service's address rule. `catalog` is what `withClient` gave. */
export function assertOwnNetwork(command: Command, catalog: Catalog | undefined): void {
  if (catalog === undefined && command.getOptionValueSource('allowHost') === 'cli')
    throw new Problem(
      'invalid_request',
      '--allow-host: with --server, it is the service that must be started with it.',
    );
}

async function catchUp({ store, background }: Catalog): Promise<void> {
  const waiting = await store.read((reader) => reader.staleCollections());
  if (waiting.length === 0) return;
  warn(`Reindexing the pages of "${waiting.join('", "')}". If this is interrupted, it goes on next time.`);
  await background.finish();
}

function showProgressOf({ embedder }: Catalog): void {
  let dueAt = 0;
  embedder.onProgress = (detail): void => {
    if (performance.now() < dueAt) return;
    dueAt = performance.now() + PROGRESS_MS;
    warn(detail);
  };
}

/** Gives false if the model failed. The pages are stored all the same, and each check says what it missed. */
async function embedAll({ embedder }: Catalog): Promise<boolean> {
  try {
    await embedder.finish();
    return true;
  } catch (error) {
    warn(`${(error as Error).message} The next command that stores pages or changes settings tries again.`);
    return false;
  }
}
