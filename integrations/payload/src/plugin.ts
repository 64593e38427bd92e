import { hooks } from './hooks.js';
import type { Collection, Config, Field, Hooks, Payload } from './host.js';
import { lateNoticeCollection } from './late-notices.js';
import { noticeField } from './notice-field.js';
import { optionsFor, settingsOf, type PageprintOptions, type Settings } from './options.js';
import { pathsOf } from './prose.js';
import { queueCollection } from './queue.js';
import { siteFinder, siteOf } from './site.js';

/** A mistyped field would leave every document without text, and so pass them all. */
function validate(collection: Collection, blocks: Field[], settings: Settings): void {
  const { slug, fields, upload } = collection;
  // Payload deletes a replaced file before any hook can refuse the edit.
  if (upload) throw new Error(`pageprint: "${slug}" holds uploads, which cannot be checked.`);
  for (const path of optionsFor(settings, slug).fields ?? []) {
    if (!pathsOf(fields, blocks, path.split('.').length).includes(path))
      throw new Error(`pageprint: "${slug}" has no field "${path}".`);
  }
}

/** Without a transaction, a change stays even if a hook of the site's then throws, so it is queued before those run. */
const FIRST = new Set<keyof Hooks>(['afterChange', 'afterDelete']);

/** The other hooks come last, to see what the site's own make of a document. */
function guarded(collection: Collection, settings: Settings): Collection {
  const all = { ...collection.hooks };
  for (const [name, hook] of Object.entries(hooks) as [keyof Hooks, unknown][])
    all[name] = FIRST.has(name) ? [hook, ...(all[name] ?? [])] : [...(all[name] ?? []), hook];
  return { ...collection, fields: [...collection.fields, noticeField(settings)], hooks: all };
}

function start(payload: Payload): void {
  const { indexer } = siteOf(payload);
  const destroy = payload.destroy.bind(payload);
  // Payload has no hook for its end.
  payload.destroy = async () => {
    await indexer.stop();
    await destroy();
  };
  void indexer.run();
}

/** Checks documents for duplicates as they are published, and keeps the service's index in step with them. */
export function pageprintPlugin(options: PageprintOptions): <Given extends object>(config: Given) => Given {
  const settings = settingsOf(options);
  const isGuarded = ({ slug }: Collection): boolean => Object.hasOwn(settings.collections, slug);
  return (config) => {
    const { collections = [], blocks = [], custom } = config as Config;
    for (const slug of Object.keys(settings.collections)) {
      const collection = collections.find((candidate) => candidate.slug === slug);
      if (collection === undefined) throw new Error(`pageprint: there is no collection "${slug}".`);
      validate(collection, blocks, settings);
    }
    return {
      ...config,
      collections: [
        ...collections.map((each) => (isGuarded(each) ? guarded(each, settings) : each)),
        queueCollection,
        lateNoticeCollection,
      ],
      custom: { ...custom, pageprint: siteFinder(settings) },
      async onInit(payload: Payload): Promise<void> {
        await (config as Config).onInit?.(payload);
        start(payload);
      },
    };
  };
}
