import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { startPayload } from '../../../integrations/payload/site/start.js';
import { Client } from '../../../src/client/index.js';
import { richText } from '../../payload/nodes.js';
import { startService, temporaryFolder } from '../../support/service.js';

export const ADMIN_KEY = 'the-administrators-key-0123456789';
export const PATIENTLY = { timeout: 60_000 };

let empty;

/** Creating the tables is slow, so each test copies one empty database. */
export function prepareDatabase() {
  const folder = mkdtempSync(join(tmpdir(), 'pageprint-payload-'));
  empty = join(folder, 'empty.db');
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  beforeAll(async () => {
    const { payload } = await startPayload({ file: empty, push: true, plugin: { url: 'http://127.0.0.1' } });
    await payload.destroy();
  }, 300_000);
}

export function newDatabase() {
  const file = join(temporaryFolder(), 'payload.db');
  copyFileSync(empty, file);
  return file;
}

export const post = (slug, text, _status = 'published') => ({ title: slug, slug, content: richText(text), _status });

/** Payload and the service, with a key that can write only to the site's collection, until the test ends. */
export async function startSite({ service, plugin, file = newDatabase(), ...options } = {}) {
  service ??= await startService({ keys: [ADMIN_KEY] });
  const admin = new Client({ url: service.url, apiKey: ADMIN_KEY, timeoutMs: Infinity });
  const key = await admin.createKey({ name: 'payload', access: { site: 'write', sister: 'check' }, rateLimit: 10_000 });
  const site = await startPayload({
    ...options,
    file,
    plugin: { url: service.url, apiKey: key.key, collection: 'site', timeoutMs: 60_000, ...plugin },
  });
  const { payload } = site;
  onTestFinished(() => payload.destroy());

  /** The text of each page in the index, by id. */
  async function index() {
    const { items } = await admin.listPages('site').catch((error) => {
      if (error.code !== 'collection_not_found') throw error;
      return { items: [] };
    });
    const pages = await Promise.all(items.map(({ id }) => admin.getPage('site', id)));
    return Object.fromEntries(pages.map(({ id, text }) => [id, text]));
  }

  async function addUser(role, collection = 'users') {
    const data = { email: `${role}@site.example`, password: 'password', role, enableAPIKey: true, apiKey: role };
    return { ...(await payload.create({ collection, data })), apiKey: role, collection };
  }

  const posts = {
    create: (data, more) => payload.create({ collection: 'posts', data, ...more }),
    update: ({ id }, data, more) => payload.update({ collection: 'posts', id, data, ...more }),
    live: ({ id }) => payload.findByID({ collection: 'posts', id }),
    latest: ({ id }) => payload.findByID({ collection: 'posts', id, draft: true }),
    delete: ({ id }) => payload.delete({ collection: 'posts', id }),
  };
  return { ...site, service, admin, key, file, index, addUser, posts };
}

export const refusalOf = (write) =>
  write.then(
    () => Promise.reject(new Error('The write was not refused.')),
    (error) => error,
  );
