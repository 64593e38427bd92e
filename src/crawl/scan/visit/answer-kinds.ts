import { type PreparedSubmission } from '../../../catalog/ingest/prepare.js';
import type { Outcome } from '../../../contract/scan.js';
import type { References } from '../../../core/extract/links/references.js';
import type { FetchRecord } from '../../../store/scans.js';
import type { FetchFailure } from '../../fetch/transport.js';

type Fetched = Pick<FetchRecord, 'etag' | 'lastModified' | 'directives' | 'links'>;

export interface PageAnswer {
  kind: 'page';
  page: PreparedSubmission;
  fetched: Fetched;
  /** By which its template is known, if it has any. */
  scripts?: string;
  /** Its `Set-Cookie` headers, which its scripts may need. */
  cookies?: string[];
  /** It may need rendering, so the next fetch is to decide again. */
  isUntried?: boolean;
  detail?: string;
}

/** It gave no page, or its outcome is already known. `wasAsked` tells whether that took a request. */
type NoPage = { kind: 'other'; outcome: Outcome; detail: string | null; wasAsked: boolean; isServerError?: boolean };

export type Answer =
  | PageAnswer
  | { kind: 'notModified'; fetched: Fetched; basis: string; references: References | undefined }
  | { kind: 'redirect'; to: string; isPermanent: boolean }
  | NoPage;

export const noPage = (outcome: Outcome, detail: string | null, wasAsked = true): NoPage => ({
  kind: 'other',
  outcome,
  detail,
  wasAsked,
});

export const failureAnswer = ({ kind, message, status }: FetchFailure): NoPage =>
  kind === 'blocked'
    ? noPage('blocked', message, false)
    : { ...noPage('failed', message), isServerError: kind === 'passing' && status !== undefined };
