// `pageprint/client`. Whatever is exported here is public.
export { Client } from './client.js';
export { ServiceError, type ErrorCode } from './errors.js';
export { paginate } from './paginate.js';
export type * from './inputs.js';
export type {
  AnalysedPage,
  BatchResult,
  ChangedCollection,
  Check,
  Cluster,
  ClusterChange,
  ClusterDetail,
  ClusterList,
  ClusterOrder,
  ClusterPage,
  ClusterRow,
  Collection,
  Comparison,
  FullAnalysis,
  List,
  Match,
  Rewrite,
  PageSummary,
  RepeatedBlock,
  RepeatedBlockList,
  StoredCheck,
} from '../contract/answers.js';
export type { ComparedFinding, ScanChanges } from '../contract/changes.js';
export type { Overview, PageBlocks, PageLinks, Side, SideBySide } from '../contract/evidence.js';
export type { Finding, FindingKind, FindingList } from '../contract/findings.js';
export type { MigrationList, MigrationRow } from '../contract/migration.js';
export type { RedirectFormat } from '../contract/redirects.js';
export type { Access, Caller, Key, KeyInput, NewKey, Role } from '../contract/keys.js';
export type { Judgement, Source } from '../contract/prepublish.js';
export type { RobotsVerdict } from '../contract/robots.js';
export type { Outcome, Scan, ScanFigures, ScanInput, ScanStatus, ScanSummary, ScannedUrl } from '../contract/scan.js';
export type { Settings } from '../contract/settings.js';
export type { TrafficResult, TrafficSummary } from '../contract/traffic.js';
export type { ExportRecord, ImportResult } from '../contract/transfer.js';
export type {
  BacklogList,
  BacklogUrl,
  FetchNowResult,
  Tier,
  Wait,
  Watch,
  WatchChange,
  WatchChangeKind,
  WatchChangeList,
  WatchInput,
} from '../contract/watch.js';
export type { Delivery, EventType, NewWebhook, Webhook, WebhookEvent, WebhookInput } from '../contract/webhooks.js';
