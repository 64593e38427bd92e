import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { execute } from '../support/database.js';
import { programFolder, query } from '../support/postgres-server.js';
import { DEFAULT, startService } from '../support/service.js';
import { article } from '../support/texts.js';

const UNAVAILABLE = { status: 503, body: { code: 'store_unavailable' } };

test('a replica that runs through a restore forgets what it knew', async () => {
  const { file, store, clusters, send } = await startService({ background: false });
  const page = (id, seed) => ({ id, text: article(seed) });
  await store([page('x', 1), page('y', 2)]);
  const input = execFileSync(join(programFolder(), 'pg_dump'), [file]);
  await store([page('lost', 1)]);
  expect(await clusters()).toEqual([['lost', 'x']]);

  await execute(file, 'DROP SCHEMA pageprint CASCADE');
  expect(await send('GET', `${DEFAULT}/clusters`)).toMatchObject(UNAVAILABLE);
  execFileSync(join(programFolder(), 'psql'), ['-X', '--set=ON_ERROR_STOP=1', file], { input });
  // The collection so reaches the revision that was cached.
  await store([page('new', 2)]);
  expect(await clusters()).toEqual([['new', 'y']]);
});

test('a database that takes no connections gives 503', async () => {
  const { file, send } = await startService({ background: false });
  const [server, name] = [new URL('/postgres', file).href, new URL(file).pathname.slice(1)];
  await query(server, `ALTER DATABASE ${name} ALLOW_CONNECTIONS false`);
  await query(server, 'SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = $1', [name]);
  for (let i = 0; i < 3; i += 1) expect(await send('GET', '/healthz')).toMatchObject(UNAVAILABLE);
});
