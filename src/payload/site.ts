import type { Payload, PayloadInstance } from './host.js';
import { Indexer } from './indexer.js';
import type { Settings } from './options.js';
import { Service } from './service.js';

/** The plugin in one running Payload. */
export interface Site {
  payload: Payload;
  settings: Settings;
  service: Service;
  indexer: Indexer;
}

/** Kept in the config, because a bundler may load this module more than once. */
export function siteFinder(settings: Settings): (payload: Payload) => Site {
  const service = new Service(settings);
  const sites = new WeakMap<Payload, Site>();
  return (payload) => {
    const site = sites.get(payload) ?? { payload, settings, service, indexer: new Indexer(payload, settings, service) };
    sites.set(payload, site);
    return site;
  };
}

export function siteOf(payload: PayloadInstance): Site {
  const find = payload.config.custom?.pageprint as ReturnType<typeof siteFinder> | undefined;
  if (find === undefined) throw new Error("pageprint: the plugin is not in this Payload's config.");
  return find(payload as Payload);
}
