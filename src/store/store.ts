import type { CollectionReader, CollectionWriter } from './collections.js';
import type { Coordinator } from './coordinator.js';
import type { EmbeddingReader, EmbeddingWriter } from './embeddings.js';
import type { FingerprintReader, SharedIndex } from './fingerprints.js';
import type { KeyReader, KeyWriter } from './keys.js';
import type { StoredPageReader, StoredPageWriter } from './pages.js';
import type { PairReader, PairWriter } from './pairs.js';
import type { Salvage } from './salvage.js';
import type { ScanReader, ScanWriter } from './scans.js';
import type { SiteReader, SiteWriter } from './sites.js';
import type { TemplateReader, TemplateWriter } from './template.js';
import type { TrafficReader, TrafficWriter } from './traffic.js';
import type { WatchReader, WatchWriter } from './watches.js';
import type { WebhookReader, WebhookWriter } from './webhooks.js';

/** Where pages and their fingerprints are kept. It is asynchronous so that a database server can stand behind it. */
export interface Store {
  readonly coordinator: Coordinator;
  /** What of its index it keeps in memory. The main thread hands that to the others, which then need no copy. */
  readonly index?: {
    /** Undefined if nothing has changed since that version. */
    since(version: number): SharedIndex | undefined;
    adopt(index: SharedIndex): void;
    /** Frees the copy that this thread has read for itself. */
    release(): void;
  };
  /** Runs `work` on one snapshot, which holds every write that has been acknowledged. */
  read<Result>(work: (reader: Reader) => Promise<Result>): Promise<Result>;
  /** Runs `work` alone and all or nothing. Once it resolves, the changes are on disk. */
  write<Result>(work: (writer: Writer) => Promise<Result>): Promise<Result>;
  /** A write that touches no other collections than the named ones. Those of other collections may run beside it. */
  writeTo<Result>(names: string | string[], work: (writer: Writer) => Promise<Result>): Promise<Result>;
  /** Runs an import. Until it ends or its process dies, `isImporting` is true in every process. */
  importing<Result>(work: () => Promise<Result>): Promise<Result>;
  isImporting(): Promise<boolean>;
  /** Fails if storing this much of an import might leave no room to delete it again. */
  assertRoom(bytes: number): Promise<void>;
  /** Gives the space of deleted collections back to the disk. */
  shrink(): Promise<void>;
  /** Work that is still under way fails, and is undone. */
  close(): Promise<void>;
}

/** Collections and pages are named by their keys, except in the look-ups that find those. */
export interface Reader extends CollectionReader, StoredPageReader, FingerprintReader, PairReader, TemplateReader {
  readonly scans: ScanReader;
  readonly keys: KeyReader;
  readonly webhooks: WebhookReader;
  readonly sites: SiteReader;
  readonly traffic: TrafficReader;
  readonly watches: WatchReader;
  readonly embeddings: EmbeddingReader;
  /** A server's files are for its own tools. */
  readonly salvage?: Salvage;
}

export interface Writer extends Reader, CollectionWriter, StoredPageWriter, PairWriter, TemplateWriter {
  readonly scans: ScanWriter;
  readonly keys: KeyWriter;
  readonly webhooks: WebhookWriter;
  readonly sites: SiteWriter;
  readonly traffic: TrafficWriter;
  readonly watches: WatchWriter;
  readonly embeddings: EmbeddingWriter;
}
