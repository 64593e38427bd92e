// The tasks of the analysis threads and of the writer's.
export { analyzePage, comparePages } from '../catalog/analyze.js';
export { checkPage, checkStoredPage } from '../catalog/check.js';
export { callStore, changePages, commitPages } from '../catalog/commit.js';
export { getBlocks } from '../catalog/inspect.js';
export { deletePage } from '../catalog/delete-page.js';
export { preparePages } from '../catalog/prepare.js';
export { readBody } from '../catalog/read-body.js';
export { fingerprintSome } from '../catalog/rederive.js';
export { readFetched } from '../crawl/scan/read-fetched.js';
export { sideBySide } from '../catalog/side-by-side.js';
export { addRuling, withdrawRuling } from '../catalog/template.js';
export { claim } from '../webhooks/queue.js';
