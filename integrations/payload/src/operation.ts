import type { Doc, Id, Request } from './host.js';
import type { Page } from './pages.js';

/** What the hooks of one write know of it, and tell each other. */
export interface Operation {
  slug: string;
  kind: string;
  args: { id?: Id; data?: Doc; draft?: boolean; publishAllLocales?: boolean; publishSpecificLocale?: string };
  /** By id, the pages that a document had before. Only the documents whose pages may change are here. */
  before: Map<string, Page[]>;
  /** The check that the next one waits for. */
  checks: Promise<unknown>;
  /** Why the service cannot be asked, so that a bulk update waits for it only once. */
  outage?: unknown;
  /** What went wrong in the transaction that the other documents share. */
  failure?: Error;
  hasAsked?: boolean;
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

function covers({ kind, args }: Operation, id: Id | undefined): boolean {
  if (kind === 'create' || id === undefined) return kind === 'create' && id === undefined;
  return args.id === undefined || kind === 'restoreVersion' || String(args.id) === String(id);
}

/** The write that a document is in, among those that share a request. A new document has no id. */
export const operationOn = (req: Request, slug: string, id: Id | undefined): Operation =>
  stackOf(req).findLast((operation) => operation.slug === slug && covers(operation, id)) ??
  beginOperation(req, slug, id === undefined ? 'create' : 'update', { id });

/** A later plugin's hook may have replaced the arguments that the write began with. */
export function endOperation(req: Request, slug: string, args: object): Operation | undefined {
  const operations = stackOf(req).filter((operation) => operation.slug === slug);
  const ended = operations.findLast((operation) => operation.args === args) ?? operations.at(-1);
  if (ended !== undefined) stackOf(req).splice(stackOf(req).indexOf(ended), 1);
  return ended;
}

export const isBulk = ({ kind, args }: Operation): boolean => kind === 'update' && args.id === undefined;
