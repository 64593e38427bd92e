import { type PreparedSubmission } from '../../../catalog/ingest/prepare.js';
import type { Outcome } from '../../../contract/scan.js';
import type { FetchRecord } from '../../../store/scans.js';

type Fetched = Pick<FetchRecord, 'etag' | 'lastModified' | 'directives' | 'links'>;

export type Answer =
  | { kind: 'page'; page: PreparedSubmission; fetched: Fetched }
  | { kind: 'notModified'; fetched: Fetched; basis: string }
  | { kind: 'redirect'; to: string; isPermanent: boolean }
  /** It gave no page, or its outcome is already known. `wasAsked` tells whether that took a request. */
  | { kind: 'other'; outcome: Outcome; detail: string | null; wasAsked: boolean; isServerError?: boolean };
