// `pageprint/payload`. Whatever is exported here is public.
export { pageprintPlugin } from './plugin.js';
export { PublishBlockedError } from './refusal.js';
export { catchUp, indexExisting, testConnection, type IndexReport } from './tasks.js';
export type { Notice } from './notice.js';
export type { CollectionOptions, DocumentArgs, PageprintOptions, UserArgs } from './options.js';
