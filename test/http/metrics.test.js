import { expect, test } from 'vitest';
import { DEFAULT, startService } from '../support/service.js';
import { article } from '../support/texts.js';

const seriesIn = (text) => text.split('\n').filter((line) => line.startsWith('pageprint_'));

test('the metrics count requests, failures and pages', async () => {
  const { store, send, call } = await startService();
  await store([{ text: article(1) }, { text: article(2) }]);
  await send('GET', `${DEFAULT}/pages/missing`);
  const { headers, body } = await send('GET', '/metrics');
  expect(headers.get('content-type')).toMatch(/^text\/plain; version=0\.0\.4/);
  expect(seriesIn(body)).toEqual(
    expect.arrayContaining([
      'pageprint_requests_total{method="GET",route="/v1/collections/:collection/pages/:id",status="404"} 1',
      'pageprint_request_duration_seconds_count{method="POST",route="/v1/collections/:collection/pages/batch"} 1',
      'pageprint_problems_total{code="page_not_found"} 1',
      'pageprint_admission_used{room="streams"} 0',
      'pageprint_pages 2',
    ]),
  );
  expect(await call('GET', '/metrics')).toMatch(/^process_resident_memory_bytes \d+$/m);
});

test('no address, id, collection or method makes a new series', async () => {
  const { send, call } = await startService();
  async function seriesAfter(name, method) {
    await send('POST', `/v1/collections/${name}/pages`, { id: name, text: article(1) });
    for (const path of [`/${name}`, `/v1/${name}`, `/c/${name}`, `${DEFAULT}/pages/${name}`]) await send('GET', path);
    await send(method, `/${name}`);
    await call('GET', '/metrics');
    return seriesIn(await call('GET', '/metrics')).map((line) => line.replace(/ \S+$/, ''));
  }
  const first = await seriesAfter('first', 'PATCH');
  expect(await seriesAfter('second', 'PROPFIND')).toEqual(first);
});

test('they are served while the store fails', async () => {
  const { catalog, call } = await startService({ keys: ['owner'], background: false });
  await catalog.store.close();
  expect(await call('GET', '/metrics', undefined, { authorization: 'Bearer owner' })).toContain(
    'pageprint_store_readable 0',
  );
});
