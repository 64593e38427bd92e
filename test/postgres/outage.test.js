// A server of its own, which is stopped under a running service.
import { expect, onTestFinished, test } from 'vitest';
import { PATIENCE } from '../support/installation.js';
import { startPostgres } from '../support/postgres-server.js';
import { run, serve } from '../support/program.js';
import { DEFAULT } from '../support/service.js';
import { barrier, pageOf, startListedSite } from '../support/site.js';
import { article } from '../support/texts.js';

test.each(['fast', 'immediate'])('a %s shutdown gives 503, and the service heals by itself', async (mode) => {
  const postgres = await startPostgres();
  onTestFinished(postgres.remove);
  const db = await postgres.createDatabase();
  const service = await serve(['--db', db, '--allow-host', '127.0.0.1', '--log-level', 'debug']);
  const gate = barrier();
  const site = await startListedSite({ '/a': pageOf('a'), '/copy': gate.behind(pageOf('a')) });
  await service.call('POST', `${DEFAULT}/pages`, { id: 'kept', text: article(1) });
  const { id } = await service.call('POST', `${DEFAULT}/scans`, { url: site.sitemap });
  await expect.poll(() => site.asked('/copy').length, PATIENCE).toBe(1);

  await postgres.stop(mode);
  gate.open();
  const answers = [
    await service.send('POST', `${DEFAULT}/check`, { text: article(1) }),
    await service.send('POST', `${DEFAULT}/pages`, { id: 'refused', text: article(2) }),
    await service.send('GET', `${DEFAULT}/clusters`),
    await service.send('GET', '/healthz'),
  ];
  for (const answer of answers) expect(answer).toMatchObject({ status: 503, body: { code: 'store_unavailable' } });
  const view = await service.send('GET', '/');
  const command = await run(['clusters', '--db', db]);
  expect([view.status, command.code]).toEqual([503, 3]);

  await postgres.start();
  expect((await service.call('POST', `${DEFAULT}/check`, { text: article(1) })).matches).toMatchObject([
    { id: 'kept' },
  ]);
  expect(await service.scanEnded(id)).toMatchObject({ status: 'done', errors: [], counts: { stored: 2 } });
  expect((await service.call('GET', DEFAULT)).pages).toBe(3);

  service.child.kill('SIGTERM');
  const ended = await service.ended;
  expect(ended).toMatchObject({ code: 0, stderr: '' });
  expect(JSON.stringify([ended, answers, view, command])).not.toContain(new URL(db).password);
});
