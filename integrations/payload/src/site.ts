import { Client } from 'pageprint/client';
import type { Connection } from './connection.js';
import type { Payload, PayloadInstance } from './host.js';
import { Indexer } from './indexer.js';
import type { Settings } from './options.js';
import { Service } from './service.js';
import { Writer } from './writer.js';

/** The plugin in one running Payload. */
export interface Site extends Connection {
  indexer: Indexer;
}

function newSite(payload: Payload, settings: Settings, client: Client): Site {
  const connection = {
    payload,
    settings,
    service: new Service(client, payload, settings),
    writer: new Writer(payload),
  };
  return { ...connection, indexer: new Indexer(connection) };
}

/** Kept in the config, because a bundler may load this module more than once. */
export function siteFinder(settings: Settings): (payload: Payload) => Site {
  const { url, apiKey, timeoutMs } = settings;
  // Made here, so that a bad address or key is told at start-up, and not to an editor.
  const client = new Client({ url, apiKey, timeoutMs });
  const sites = new WeakMap<Payload, Site>();
  return (payload) => {
    const site = sites.get(payload) ?? newSite(payload, settings, client);
    sites.set(payload, site);
    return site;
  };
}

export function siteOf(payload: PayloadInstance): Site {
  const find = payload.config.custom?.pageprint as ReturnType<typeof siteFinder> | undefined;
  if (find === undefined) throw new Error("pageprint: the plugin is not in this Payload's config.");
  return find(payload as Payload);
}
