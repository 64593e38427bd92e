import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Client } from '../../src/client/index.js';
import { PATIENCE, answersOf, busyInstallation, move, recordsIn } from '../support/installation.js';
import { newDatabase } from '../support/postgres.js';
import { run, serve } from '../support/program.js';
import { temporaryFolder } from '../support/service.js';

test('an installation moves to PostgreSQL and back, answers the same, and goes on there', async () => {
  const [source, postgres] = [await busyInstallation(), await newDatabase()];
  const back = join(temporaryFolder(), 'back.db');
  const there = await move(source.file, postgres);
  expect(recordsIn((await move(postgres, back)).file)).toEqual(recordsIn(there.file));
  const now = Date.now();
  const answers = await answersOf(source.file, now);
  expect(await answersOf(postgres, now)).toEqual(answers);
  expect(await answersOf(back, now)).toEqual(answers);

  const input = there.file.replace('let-me-in', 'let-me-on');
  expect(await run(['import', '-', '--replace', '--db', postgres], { input })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('checksum'),
  });
  expect(await answersOf(postgres, now)).toEqual(answers);
  expect((await run(['import', '-', '--replace', '--db', postgres], { input: there.file })).code).toBe(0);

  source.gate.open();
  const { url } = await serve(['--db', postgres, '--allow-host', '127.0.0.1']);
  const client = new Client({ url, apiKey: source.kept.key });
  await expect
    .poll(() => client.getScan('scanned', source.scan.id), PATIENCE)
    .toMatchObject({ status: 'done', counts: { stored: 3 } });
  await expect.poll(async () => (await client.getCollection('watched')).pages, PATIENCE).toBe(3);
  await expect
    .poll(() => source.receiver.received.map(({ headers }) => headers['webhook-id']), PATIENCE)
    .toEqual(source.events);
}, 300_000);
