import { z } from 'zod';
import type { Catalog } from '../../catalog/catalog.js';
import { listSchemaOf } from '../../contract/answers.js';
import { Delivery, NewWebhook, Webhook, WebhookEvent, WebhookRequest } from '../../contract/webhooks.js';
import { createWebhook, deleteWebhook, listDeliveries, listWebhooks, testWebhook } from '../../webhooks/webhooks.js';
import { answer, type Api } from '../api.js';
import { jsonBody } from '../bodies.js';
import { COLLECTION_PATH, collectionParams, paging } from './parameters.js';

const all = { path: `${COLLECTION_PATH}/webhooks`, params: collectionParams, tag: 'Webhooks', role: 'admin' } as const;
const one = { ...all, path: `${all.path}/{id}`, params: { ...collectionParams, id: z.string() } };

const WebhookList = listSchemaOf(Webhook).meta({ id: 'WebhookList' });
const DeliveryList = listSchemaOf(Delivery).meta({ id: 'DeliveryList' });

export function webhookRoutes(api: Api, catalog: Catalog): void {
  api.outgoing('event', 'What a receiver is sent, signed as Standard Webhooks.', WebhookEvent);

  api.route(
    {
      ...all,
      method: 'post',
      operationId: 'createWebhook',
      summary: "Sends a collection's events to an address from now on.",
      body: jsonBody(WebhookRequest, 'The receiver, and the events that it wants.'),
      responses: { 201: answer('The webhook.', NewWebhook) },
    },
    async (c, { params, body }) =>
      c.json(await createWebhook(catalog, params.collection, body), 201, { 'Cache-Control': 'no-store' }),
  );

  api.route(
    {
      ...all,
      method: 'get',
      operationId: 'listWebhooks',
      summary: 'Lists the webhooks, by id.',
      query: paging,
      responses: { 200: answer('The webhooks.', WebhookList) },
    },
    async (c, { params, query }) => c.json(await listWebhooks(catalog, params.collection, query)),
  );

  api.route(
    {
      ...one,
      method: 'delete',
      operationId: 'deleteWebhook',
      summary: 'Deletes a webhook with its queue.',
      responses: { 204: { description: 'It is gone.' } },
    },
    async (c, { params }) => {
      await deleteWebhook(catalog, params.collection, params.id);
      return c.body(null, 204);
    },
  );

  api.route(
    {
      ...one,
      method: 'post',
      path: `${one.path}/test`,
      operationId: 'testWebhook',
      summary: 'Queues a `webhook.test` event, and makes the webhook active again.',
      responses: { 202: answer('It is queued.', Delivery) },
    },
    async (c, { params }) => c.json(await testWebhook(catalog, params.collection, params.id), 202),
  );

  api.route(
    {
      ...one,
      method: 'get',
      path: `${one.path}/deliveries`,
      operationId: 'listDeliveries',
      summary: "Lists a week's deliveries, the newest first.",
      query: paging,
      responses: { 200: answer('The deliveries.', DeliveryList) },
    },
    async (c, { params, query }) => c.json(await listDeliveries(catalog, params.collection, params.id, query)),
  );
}
