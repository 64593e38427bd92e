import { Validator } from '@seriousme/openapi-schema-validator';
import { expect, test } from 'vitest';
import * as answers from '../../src/contract/answers.js';
import * as evidence from '../../src/contract/evidence.js';
import { DEFAULT, startService } from '../support/service.js';
import { article } from '../support/texts.js';

test('the document is valid OpenAPI 3.1, with the bounds that requests are held to', async () => {
  const { call } = await startService();
  const document = await call('GET', '/openapi.json');
  expect(await new Validator().validate(structuredClone(document))).toEqual({ valid: true });
  const { parameters } = document.paths['/v1/collections/{collection}/check'].post;
  expect(parameters.filter(({ required }) => required).map(({ name }) => name)).toEqual(['collection']);
  expect(parameters.find(({ name }) => name === 'limit').schema).toMatchObject({
    type: 'integer',
    maximum: 1000,
    default: 20,
  });
  expect(document.components.schemas.Page.required).toBeUndefined();
});

test('a generated client gets a name for each body, a boolean for each switch, and NDJSON as text', async () => {
  const { call } = await startService();
  const { paths, components } = await call('GET', '/openapi.json');
  const operations = Object.values(paths).flatMap(Object.values);
  const schemasOf = (type) =>
    operations
      .flatMap(({ requestBody, responses }) => [requestBody, ...Object.values(responses)])
      .flatMap((body) => body?.content?.[type]?.schema ?? []);
  expect(schemasOf('application/json').filter((schema) => (schema.items ?? schema).$ref === undefined)).toEqual([]);

  const rows = schemasOf('application/x-ndjson').map(({ type, description }) => [type, description.split('`')[1]]);
  expect(rows).toContainEqual(['string', 'Page']);
  expect(rows.filter(([type, row]) => type !== 'string' || !(row in components.schemas))).toEqual([]);

  const switches = operations.flatMap(({ parameters = [] }) =>
    parameters.filter(({ schema }) => schema.type === 'boolean'),
  );
  expect(switches.map(({ name }) => name).sort()).toEqual([
    'blocks',
    'chosen',
    'dryRun',
    'replace',
    'resolved',
    'secrets',
  ]);
});

test('no pattern needs a flag or a class that only JavaScript has', async () => {
  const document = JSON.stringify(await (await startService()).call('GET', '/openapi.json'));
  const patterns = document.match(/"pattern":"[^"]*"/g);
  expect(patterns.filter((pattern) => !pattern.endsWith('$"') || pattern.includes('\\p'))).toEqual([]);
});

test('a batch may be an array, in which a bad page costs only itself', async () => {
  const { call, send } = await startService();
  const pages = [{ id: 'a', text: article(1) }, { id: 'b' }, 7, { id: 'c', html: '<p>[High] water</p>' }];
  expect(await call('POST', `${DEFAULT}/pages/batch`, pages)).toMatchObject({
    created: 2,
    errors: [{ line: 2 }, { line: 3 }],
  });
  const refusalOf = async (body) =>
    (await send('POST', `${DEFAULT}/pages/batch`, body, { 'content-type': 'application/json' })).body.code;
  expect(await refusalOf('{"text":"[1]"}\n{"text":"b"}')).toBe('unsupported_media_type');
  expect(await refusalOf('[{"text":"a"},')).toBe('malformed_json');
  expect((await call('GET', DEFAULT)).pages).toBe(2);
});

test('answers have exactly the documented fields', async () => {
  const { call, store } = await startService();
  const page = { text: article(1, 2) };
  const batch = await store([{ id: 'a', ...page }, {}]);
  const added = await call('POST', `${DEFAULT}/pages`, page);
  const clusters = await call('GET', `${DEFAULT}/clusters`);
  for (const [schema, answer] of [
    [answers.BatchResult, batch],
    [answers.StoredCheck, added],
    [answers.ClusterList, clusters],
    [answers.ClusterDetail, await call('GET', `${DEFAULT}/clusters/${clusters.items[0].id}`)],
    [answers.ClusterRow, JSON.parse((await call('GET', `${DEFAULT}/clusters?format=ndjson`)).split('\n')[0])],
    [answers.FullAnalysis, await call('POST', '/v1/analyze', page)],
    [answers.Comparison, await call('POST', '/v1/compare', { a: page, b: page })],
    [answers.Check, await call('GET', `${DEFAULT}/pages/a/matches`)],
    [answers.AnalysedPage, await call('GET', `${DEFAULT}/pages/a`)],
    [answers.PageList, await call('GET', `${DEFAULT}/pages`)],
    [answers.Health, await call('GET', '/healthz')],
    [answers.Collection, await call('GET', DEFAULT)],
    [evidence.Overview, await call('GET', `${DEFAULT}/overview`)],
    [evidence.SideBySide, await call('POST', `${DEFAULT}/side-by-side`, { a: 'a', b: page })],
    [evidence.PageBlocks, await call('GET', `${DEFAULT}/pages/a/blocks`)],
    [evidence.PageLinks, await call('GET', `${DEFAULT}/pages/a/links`)],
  ]) {
    expect(schema.parse(answer)).toEqual(answer);
  }
});
