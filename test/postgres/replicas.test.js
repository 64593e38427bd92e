// Real processes on one database.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { times } from '../store/support.js';
import { PATIENCE } from '../support/installation.js';
import { query } from '../support/postgres-server.js';
import { newDatabase } from '../support/postgres.js';
import { serve } from '../support/program.js';
import { startReceiver } from '../support/receiver.js';
import { DEFAULT } from '../support/service.js';
import { barrier, pageOf, startListedSite } from '../support/site.js';
import { article } from '../support/texts.js';

async function startReplicas(count, env) {
  const db = await newDatabase();
  return {
    db,
    replicas: await Promise.all(times(count, () => serve(['--db', db, '--allow-host', '127.0.0.1'], { env }))),
  };
}

const pagesOf = (count, answerOf, prefix = '') =>
  Object.fromEntries(times(count, (i) => [`/${prefix}${i}`, answerOf(i)]));

test('of one text stored at once through three replicas, exactly one is unique, and each copy is told once', async () => {
  const [{ replicas }, receiver] = [await startReplicas(3), await startReceiver()];
  await replicas[0].call('POST', `${DEFAULT}/webhooks`, { url: receiver.url });
  for (let round = 0; round < 10; round += 1) {
    const stored = (path, i) =>
      replicas[i % 3].call('POST', `${path}/pages`, { id: `${round} ${i}`, text: article(round) });
    // The second collection is made by whichever comes first.
    for (const path of [DEFAULT, `/v1/collections/new-${round}`]) {
      const answers = await Promise.all(times(6, (i) => stored(path, i)));
      expect(answers.map(({ verdict }) => verdict).sort()).toEqual([...times(5, () => 'duplicate'), 'unique']);
    }
  }
  for (const { clusters } of replicas)
    expect((await clusters()).map(({ length }) => length)).toEqual(times(10, () => 6));
  await expect.poll(() => receiver.received.length, PATIENCE).toBeGreaterThanOrEqual(50);
  expect(new Set(receiver.received.map(({ headers }) => headers['webhook-id'])).size).toBe(receiver.received.length);
});

test('what one replica changes, the next request to another sees', async () => {
  const [one, other] = (await startReplicas(2, { PAGEPRINT_API_KEY: 'owner' })).replicas;
  const owner = { authorization: 'Bearer owner' };
  const sizes = async () =>
    (await other.call('GET', `${DEFAULT}/clusters`, undefined, owner)).items.map(({ size }) => size);
  const seen = [];
  for (const id of ['a', 'b', 'c']) {
    await one.call('POST', `${DEFAULT}/pages`, { id, text: article(1) }, owner);
    seen.push(await sizes());
  }
  await one.call('DELETE', `${DEFAULT}/pages/a`, undefined, owner);
  expect([...seen, await sizes()]).toEqual([[], [2], [3], [2]]);

  const { id, key } = await one.call(
    'POST',
    '/v1/keys',
    { name: 'cms', access: { '*': 'check' }, rateLimit: 2 },
    owner,
  );
  const statusAt = async ({ send }) =>
    (await send('GET', DEFAULT, undefined, { authorization: `Bearer ${key}` })).status;
  expect([await statusAt(other), await statusAt(one), await statusAt(other)]).toEqual([200, 200, 429]);
  await one.call('DELETE', `/v1/keys/${id}`, undefined, owner);
  expect(await statusAt(other)).toBe(401);
});

test("a host's limit holds across replicas", async () => {
  const { db, replicas } = await startReplicas(3);
  let [open, mostOpen] = [0, 0];
  const slow = (i) => async () => {
    mostOpen = Math.max(mostOpen, (open += 1));
    await sleep(100);
    open -= 1;
    return pageOf(i);
  };
  const site = await startListedSite(pagesOf(30, slow));
  // A replica runs four scans at most, so these need two or more.
  const paths = times(6, (i) => `/v1/collections/c${i}/scans`);
  await Promise.all(paths.map((path, i) => replicas[i % 3].call('POST', path, { url: site.sitemap, concurrency: 2 })));
  const holders = async () => {
    const rows = await query(db, 'SELECT holder FROM pageprint.scans WHERE holder IS NOT NULL');
    return new Set(rows.map(({ holder }) => holder.split(' ')[1])).size;
  };
  await expect.poll(holders, PATIENCE).toBeGreaterThan(1);
  for (const path of paths)
    await expect
      .poll(async () => (await replicas[0].call('GET', path)).items[0], PATIENCE)
      .toMatchObject({ status: 'done', counts: { stored: 30 } });
  expect(mostOpen).toBe(2);
});

test.each([
  ['is killed', 'SIGKILL'],
  ['freezes', 'SIGSTOP'],
])('the scan of a replica that %s is finished by another', async (_, signal) => {
  const { db, replicas } = await startReplicas(2);
  const gate = barrier();
  const site = await startListedSite(pagesOf(20, (i) => (i < 10 ? pageOf(i) : gate.behind(pageOf(i - 10)))));
  const { id } = await replicas[0].call('POST', `${DEFAULT}/scans`, { url: site.sitemap });
  await expect.poll(() => site.requests.some(({ path }) => /^\/1\d$/.test(path)), PATIENCE).toBe(true);
  const [{ holder }] = await query(db, 'SELECT holder FROM pageprint.scans');
  const [lost, left] = holder.includes(` ${replicas[0].child.pid} `) ? replicas : replicas.toReversed();
  lost.child.kill(signal);
  if (signal === 'SIGKILL') await once(lost.child, 'exit');
  gate.open();
  const ended = await left.scanEnded(id);
  expect(ended).toMatchObject({ status: 'done', errors: [], counts: { stored: 20, pending: 0 } });
  expect(await left.clusters()).toHaveLength(10);
  if (signal === 'SIGKILL') return;

  // It wakes with answers in hand for a scan that is no longer its own.
  lost.child.kill('SIGCONT');
  await expect.poll(async () => (await lost.send('GET', DEFAULT)).status, PATIENCE).toBe(200);
  lost.child.kill('SIGTERM');
  expect((await lost.ended).code).toBe(0);
  expect(await left.scanEnded(id)).toEqual(ended);
});

test('pages that a killed replica left stale are derived by another', async () => {
  const [one, other] = (await startReplicas(2)).replicas;
  await one.store(times(300, (i) => ({ id: i, text: article(i) })));
  expect((await one.call('PUT', DEFAULT, { settings: { keywordCount: 3 } })).rederiving).not.toBeNull();
  one.child.kill('SIGKILL');
  await other.settled();
  expect((await other.call('GET', `${DEFAULT}/pages/299`)).keywords).toHaveLength(3);
});
