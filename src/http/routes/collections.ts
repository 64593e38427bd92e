import type { Catalog } from '../../catalog/catalog.js';
import { deleteCollection, getCollection, listCollections, putCollection } from '../../catalog/manage-collections.js';
import { ChangedCollection, Collection, CollectionList } from '../../contract/answers.js';
import { hasRole } from '../../contract/keys.js';
import { SettingsChange } from '../../contract/settings.js';
import { requireRole } from '../access.js';
import { answer, type Api } from '../api.js';
import { jsonBody } from '../bodies.js';
import { COLLECTION_PATH, collectionParams, paging } from './parameters.js';

const tag = 'Collections';
const one = { path: COLLECTION_PATH, params: collectionParams, tag };

export function collectionRoutes(api: Api, catalog: Catalog): void {
  api.route(
    {
      method: 'get',
      path: '/v1/collections',
      operationId: 'listCollections',
      role: 'any',
      tag,
      summary: 'Lists the collections in which the key has a role, by name.',
      query: paging,
      responses: { 200: answer('The collections.', CollectionList) },
    },
    async (c, { query }) =>
      c.json(await listCollections(catalog, query, (name) => hasRole(c.get('caller'), 'check', name))),
  );

  api.route(
    {
      ...one,
      method: 'get',
      operationId: 'getCollection',
      role: 'check',
      summary: "A collection's size, settings, and the progress of reindexing its pages.",
      responses: { 200: answer('The collection.', Collection) },
    },
    async (c, { params }) => c.json(await getCollection(catalog, params.collection)),
  );

  api.route(
    {
      ...one,
      method: 'put',
      operationId: 'putCollection',
      role: 'write',
      summary: 'Creates a collection, or changes its settings, which needs the role `admin`.',
      body: jsonBody(SettingsChange, 'The settings to change. The others stay as they are.'),
      responses: {
        200: answer('It was changed.', ChangedCollection),
        201: answer('It was created.', ChangedCollection),
      },
    },
    async (c, { params, body }) => {
      if (Object.keys(body.settings).length > 0) requireRole(c, 'admin', params.collection);
      const { created, collection } = await putCollection(catalog, params.collection, body.settings);
      return c.json(collection, created ? 201 : 200);
    },
  );

  api.route(
    {
      ...one,
      method: 'delete',
      operationId: 'deleteCollection',
      role: 'admin',
      summary: 'Deletes a collection with its pages. `default` is left empty.',
      responses: { 204: { description: 'It is gone.' } },
    },
    async (c, { params }) => {
      await deleteCollection(catalog, params.collection);
      return c.body(null, 204);
    },
  );
}
