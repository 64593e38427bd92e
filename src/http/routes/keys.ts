import { z } from 'zod';
import { createKey, listKeys, revokeKey } from '../../auth/keys.js';
import type { Catalog } from '../../catalog/catalog.js';
import { listSchemaOf } from '../../contract/answers.js';
import { Caller, Key, KeyRequest, NewKey } from '../../contract/keys.js';
import { answer, type Api } from '../api.js';
import { jsonBody } from '../bodies.js';
import { paging } from './parameters.js';

const tag = 'Keys';
const all = { path: '/v1/keys', tag, role: 'admin' } as const;

const KeyList = listSchemaOf(Key).meta({ id: 'KeyList' });

export function keyRoutes(api: Api, catalog: Catalog): void {
  api.route(
    {
      method: 'get',
      path: '/v1/key',
      operationId: 'getCaller',
      tag,
      role: 'any',
      summary: 'What the key of this request may do.',
      responses: { 200: answer('Its roles and its limit.', Caller) },
    },
    async (c) => c.json(c.get('caller')),
  );

  api.route(
    {
      ...all,
      method: 'post',
      operationId: 'createKey',
      summary: 'Makes a key. Once there is one, every request needs a key.',
      body: jsonBody(KeyRequest, 'What the key may do.'),
      responses: { 201: answer('The key.', NewKey) },
    },
    async (c, { body }) => c.json(await createKey(catalog, body), 201, { 'Cache-Control': 'no-store' }),
  );

  api.route(
    {
      ...all,
      method: 'get',
      operationId: 'listKeys',
      summary: 'Lists the keys, by id.',
      query: paging,
      responses: { 200: answer('The keys, the revoked ones too.', KeyList) },
    },
    async (c, { query }) => c.json(await listKeys(catalog, query)),
  );

  api.route(
    {
      ...all,
      method: 'delete',
      path: `${all.path}/{id}`,
      operationId: 'revokeKey',
      summary: 'Revokes a key. The last one that manages keys cannot revoke itself.',
      params: { id: z.string() },
      responses: { 200: answer('It is revoked.', Key) },
    },
    async (c, { params }) =>
      c.json(await revokeKey(catalog, params.id, { isByStoredKey: c.get('caller').name !== null })),
  );
}
