// The tasks that read a whole collection.
export { getScanChanges } from '../findings/changes/changes.js';
export { resultToKeep } from '../findings/changes/keep.js';
export { exportFindings, listFindings } from '../findings/findings.js';
export { exportRedirects } from '../findings/redirects/export.js';
export {
  clusterToChange,
  exportClusters,
  getCluster,
  listClusters,
  previewCluster,
} from '../catalog/clusters/clusters.js';
export { getLinks } from '../catalog/check/inspect.js';
export { getOverview } from '../catalog/clusters/overview.js';
export { rankingToSave } from '../catalog/clusters/ranking-keeper.js';
export { listPages } from '../catalog/pages.js';
export { existingBlock, listBlocks } from '../catalog/template/template.js';
export { exportBacklog, listBacklog } from '../crawl/watch/backlog.js';
export { planWatch } from '../crawl/watch/planning.js';
export { exportCollection } from '../transfer/export.js';
export { successorFrom } from '../migration/choices.js';
export { exportMigration, listMigration } from '../migration/migration.js';
export { exportMigrationRedirects } from '../migration/redirects.js';
export { getTraffic } from '../traffic/summary.js';
