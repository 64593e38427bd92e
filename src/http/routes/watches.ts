import { z } from 'zod';
import type { Catalog } from '../../catalog/catalog.js';
import { Url } from '../../contract/page.js';
import { Problem } from '../../contract/problem.js';
import {
  BacklogList,
  BacklogUrl,
  FetchNowRequest,
  FetchNowResult,
  KEPT_WATCH_CHANGES,
  WATCH_CHANGE_KINDS,
  Watch,
  WatchChange,
  WatchChangeList,
  WatchRequest,
} from '../../contract/watch.js';
import { exportBacklog, listBacklog } from '../../crawl/watch/backlog.js';
import { exportWatchChanges, listWatchChanges } from '../../crawl/watch/changes.js';
import type { Watcher } from '../../crawl/watch/watcher.js';
import { deleteWatch, getWatch, putWatch, timeBy } from '../../crawl/watch/watches.js';
import { grouped } from '../../util/figures.js';
import { answer, type Api } from '../api.js';
import { jsonBody } from '../bodies.js';
import { exportAnswer, exportFormat, exported } from '../exports.js';
import { COLLECTION_PATH, collectionParams, paging } from './parameters.js';

const tag = 'Watch';
const watch = { path: `${COLLECTION_PATH}/watch`, params: collectionParams, role: 'admin', tag } as const;

const onlyUrl = Url.optional().describe('Only this URL.');

const CHANGE_COLUMNS = WatchChange.keyof().options;
const COLUMNS = BacklogUrl.keyof().options;

export function watchRoutes(api: Api, catalog: Catalog, watcher: Watcher | undefined): void {
  api.route(
    {
      ...watch,
      method: 'put',
      operationId: 'putWatch',
      summary: 'Keeps a collection fresh from a sitemap or a site, within a daily budget of requests.',
      body: jsonBody(WatchRequest, "It replaces the collection's watch."),
      responses: { 200: answer('The watch.', Watch) },
    },
    async (c, { params, body }) => c.json(await putWatch(catalog, watcher, params.collection, body)),
  );

  api.route(
    {
      ...watch,
      method: 'get',
      operationId: 'getWatch',
      summary: "A collection's watch, and how it stands.",
      responses: { 200: answer('The watch.', Watch) },
    },
    async (c, { params }) => c.json(await getWatch(catalog, watcher, params.collection)),
  );

  api.route(
    {
      ...watch,
      method: 'delete',
      operationId: 'deleteWatch',
      summary: 'Ends a watch. The pages stay.',
      responses: { 204: { description: 'It has ended.' } },
    },
    async (c, { params }) => {
      await deleteWatch(catalog, watcher, params.collection);
      return c.body(null, 204);
    },
  );

  api.route(
    {
      ...watch,
      method: 'get',
      path: `${watch.path}/changes`,
      operationId: 'listWatchChanges',
      role: 'write',
      summary: `Lists the pages that a watch found added, changed, gone or redirected, newest first. It keeps ${grouped(KEPT_WATCH_CHANGES)}.`,
      query: { ...paging, kind: z.enum(WATCH_CHANGE_KINDS).optional(), url: onlyUrl, format: exportFormat },
      responses: { 200: exportAnswer('The changes.', WatchChangeList, WatchChange) },
    },
    async (c, { params: { collection }, query }) => {
      if (query.format === 'json') return c.json(await listWatchChanges(catalog, collection, query));
      const rows = await exportWatchChanges(catalog, collection, query);
      return exported(c, `${collection}-changes`, query.format, CHANGE_COLUMNS, rows);
    },
  );

  api.route(
    {
      ...watch,
      method: 'post',
      path: `${watch.path}/fetch`,
      operationId: 'fetchNow',
      summary: "Fetches a watched URL now, under the watch's rules and daily budget, and stores any change.",
      body: jsonBody(FetchNowRequest, 'The URL.'),
      responses: { 200: answer('What came of it, also if the site gave no page.', FetchNowResult) },
    },
    async (c, { params, body }) => {
      if (watcher === undefined) throw new Problem('route_not_found', 'Only a service fetches through this route.');
      return c.json(await watcher.fetchNow(params.collection, body.url));
    },
  );

  api.route(
    {
      method: 'get',
      path: `${COLLECTION_PATH}/urls`,
      operationId: 'listUrls',
      role: 'write',
      tag,
      summary: "Lists a collection's URLs, the highest priority first, with their link rank, traffic and next fetch.",
      params: collectionParams,
      query: { ...paging, url: onlyUrl, format: exportFormat },
      responses: { 200: exportAnswer('The URLs.', BacklogList, BacklogUrl) },
    },
    async (c, { params: { collection }, query }) => {
      const now = timeBy(watcher);
      if (query.format === 'json') return c.json(await catalog.workers.report(listBacklog, collection, now, query));
      const rows = await catalog.workers.report(exportBacklog, collection, now, query.url);
      return exported(c, `${collection}-urls`, query.format, COLUMNS, rows);
    },
  );
}
