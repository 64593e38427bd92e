// The tasks of the analysis threads and of the writer's.
export { analyzePage, comparePages } from '../catalog/check/analyze.js';
export { checkPage, checkStoredPage } from '../catalog/check/check.js';
export { callStore, changePages, commitPages } from '../catalog/ingest/commit.js';
export { getBlocks } from '../catalog/check/inspect.js';
export { deletePage } from '../catalog/ingest/delete-page.js';
export { prepareChecked, preparePages } from '../catalog/ingest/prepare.js';
export { readBody } from '../catalog/read-body.js';
export { fingerprintSome } from '../catalog/reindex/reindex.js';
export { readFetched } from '../crawl/scan/visit/read-fetched.js';
export { sideBySide } from '../catalog/check/side-by-side.js';
export { addRuling, withdrawRuling } from '../catalog/template/template.js';
export { findPagesTable } from '../traffic/export/archive.js';
export { claim } from '../webhooks/queue.js';
export { compareMeaning } from '../catalog/meaning/compare-meaning.js';
export { embedPages } from '../catalog/meaning/embed-pages.js';
export { findRewrites } from '../catalog/meaning/find-rewrites.js';
export { pagesToEmbed } from '../catalog/meaning/embedder.js';
export { storeSuccessor } from '../migration/choices.js';
