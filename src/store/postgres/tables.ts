export * from './schema/embeddings.js';
export * from './schema/fingerprints.js';
export * from './schema/keys.js';
export * from './schema/pages.js';
export * from './schema/scans.js';
export * from './schema/sites.js';
export * from './schema/watches.js';
export * from './schema/webhooks.js';
