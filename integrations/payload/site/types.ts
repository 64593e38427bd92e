// Compiles only if the plugin's description of Payload, and its public types, fit the real ones.
import { Client, ServiceError, paginate, type Judgement } from 'pageprint/client';
import { catchUp, indexExisting, pageprintPlugin, testConnection } from 'pageprint/payload';
import type { CollectionConfig, Config, Field, Payload, PayloadRequest, Plugin } from 'payload';
import type * as Host from '../../../dist/payload/host.js';
import type { lateNoticeCollection } from '../../../dist/payload/late-notices.js';
import type { noticeField } from '../../../dist/payload/notice-field.js';
import type { queueCollection } from '../../../dist/payload/queue.js';

export const plugin: Plugin = pageprintPlugin({
  url: 'http://127.0.0.1:8080',
  collections: { posts: { url: ({ doc, locale }) => `/${locale}/${doc.slug}` }, pages: true },
  canOverride: ({ user }) => user.role === 'admin',
});

// @ts-expect-error There is no such choice.
pageprintPlugin({ url: '', collections: {}, whenUnavailable: 'wait' });

export const tasks = (payload: Payload) => [indexExisting(payload), catchUp(payload), testConnection(payload)];

export const config = (real: Config): Host.Config => real;
export const request = (real: PayloadRequest): Host.Request => real;
export const field = (ours: ReturnType<typeof noticeField>): Field => ours;
export const queue = (ours: typeof queueCollection): CollectionConfig => ours;
export const notices = (ours: typeof lateNoticeCollection): CollectionConfig => ours;

export const hooks = (ours: Host.Hooks): CollectionConfig['hooks'] => ({
  beforeOperation: [ours.beforeOperation],
  beforeChange: [ours.beforeChange],
  afterChange: [ours.afterChange],
  beforeDelete: [ours.beforeDelete],
  afterDelete: [ours.afterDelete],
  afterOperation: [ours.afterOperation],
  afterError: [ours.afterError],
});

export async function useClient(client: Client, error: ServiceError): Promise<Judgement> {
  for await (const page of paginate((cursor) => client.listPages('blog', { cursor }))) page.words.toFixed();
  // @ts-expect-error A page needs `html` or `text`.
  await client.check('blog', { id: 1 });
  // @ts-expect-error There is no such method.
  await client.listClusters('blog', { method: 'guess' });
  // @ts-expect-error There is no such role.
  await client.createKey({ name: 'cms', access: { blog: 'owner' } });
  // @ts-expect-error There is no such code.
  if (error.code === 'slow') throw error;
  return client.prepublish('blog', { id: 1, text: '', publishedAt: new Date() }, { also: ['shop'] });
}
