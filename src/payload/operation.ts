import type { Doc, Id, Request } from './host.js';
import type { Page } from './pages.js';

/** What the hooks of one write know of it, and tell each other. */
export interface Operation {
  slug: string;
  kind: string;
  args: { id?: Id; draft?: boolean; publishAllLocales?: boolean; publishSpecificLocale?: string };
  /** By id, the pages that a document had before. Only the documents whose pages may change are here. */
  before: Map<string, Page[]>;
  /** The check that the next one waits for. */
  checks: Promise<unknown>;
  /** Why the service cannot be asked, so that a bulk update waits for it only once. */
  outage?: unknown;
  /** What went wrong in the transaction that the other documents share. */
  failure?: Error;
  hasQueued?: boolean;
}

export const WRITES = new Set(['create', 'update', 'updateByID', 'restoreVersion', 'delete', 'deleteByID']);

// On the request itself: its `context` may be one object that the caller passes to many requests.
const STACK = Symbol.for('pageprint.operations');

const stackOf = (req: Request): Operation[] => ((req as { [STACK]?: Operation[] })[STACK] ??= []);

export function beginOperation(req: Request, slug: string, kind: string, args: Doc): Operation {
  const operation = { slug, kind, args, before: new Map<string, Page[]>(), checks: Promise.resolve() };
  // A site's own hook may write with the same request, inside this write.
  stackOf(req).push(operation);
  return operation;
}

export const currentOperation = (req: Request, slug: string): Operation =>
  stackOf(req).findLast((operation) => operation.slug === slug) ?? beginOperation(req, slug, 'update', {});

export function endOperation(req: Request, slug: string): Operation {
  const operation = currentOperation(req, slug);
  stackOf(req).splice(stackOf(req).indexOf(operation), 1);
  return operation;
}

export const isBulk = ({ kind, args }: Operation): boolean => kind === 'update' && args.id === undefined;
