// The tasks that read a whole collection.
export { exportFindings, listFindings } from '../advice/findings.js';
export { exportRedirects } from '../advice/redirects/export.js';
export { clusterToChange, exportClusters, getCluster, listClusters, previewCluster } from '../catalog/clusters.js';
export { getLinks } from '../catalog/inspect.js';
export { getOverview } from '../catalog/overview.js';
export { listPages } from '../catalog/pages.js';
export { existingBlock, listBlocks } from '../catalog/template.js';
export { exportBacklog, listBacklog } from '../crawl/backlog.js';
export { planWatch } from '../crawl/watch/planning.js';
export { exportCollection } from '../transfer/export.js';
