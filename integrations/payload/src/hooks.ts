import type { Write } from './candidates.js';
import { NO_NOTICE, admit, isDraftSave, isPublishing } from './gate.js';
import { inTransaction, scopeOf, type Doc, type Hooks, type Id, type Request } from './host.js';
import { noticeIn } from './notice.js';
import { WRITES, beginOperation, endOperation, operationOn, type Operation } from './operation.js';
import { PageReader, messageOf, type Page } from './pages.js';
import { enqueue } from './queue.js';
import { PublishBlockedError } from './refusal.js';
import { siteOf } from './site.js';

const readerOf = ({ payload }: Request, slug: string): PageReader =>
  new PageReader(payload, siteOf(payload).settings, slug);

/** Notes a document's pages before they change, since their addresses cannot be worked out afterwards. */
async function remember(req: Request, slug: string, id: Id): Promise<Page[]> {
  const { before } = operationOn(req, slug, id);
  const scope = scopeOf(req);
  const pages = await readerOf(req, slug)
    .livePages(id, scope)
    .catch((error: unknown) => {
      // A read that fails inside Payload rolls the transaction back, and takes it off the scope.
      if (inTransaction(req) && !inTransaction(scope)) throw error;
      req.payload.logger.error(`pageprint: ${slug}:${id} could not be read. ${messageOf(error)}`);
      return [];
    });
  before.set(String(id), pages);
  return pages;
}

async function queue(req: Request, operation: Operation, id: Id, before: Page[]): Promise<void> {
  const { slug } = operation;
  try {
    await enqueue(req.payload, { collection: slug, id, before }, scopeOf(req));
    operation.hasQueued = true;
  } catch (error) {
    // A transaction with a failed statement cannot commit, but without one the document is already saved.
    if (inTransaction(req)) throw error;
    req.payload.logger.error(`pageprint: ${slug}:${id} could not be queued for the index. ${messageOf(error)}`);
  }
}

export const hooks: Hooks = {
  beforeOperation({ req, collection, operation, args }) {
    if (WRITES.has(operation)) beginOperation(req, collection.slug, operation, args as Doc);
  },

  async beforeChange({ req, collection, operation: kind, data: sent, originalDoc }) {
    const { slug } = collection;
    const id = kind === 'create' ? undefined : (originalDoc?.id as Id);
    // A duplicate of a document must not inherit its notice.
    const data = id === undefined ? { ...sent, pageprint: { ...noticeIn(sent), ...NO_NOTICE } } : sent;
    const operation = operationOn(req, slug, id);
    const write: Write = { req, collection, operation, reader: readerOf(req, slug), id, data };
    if (isDraftSave(write)) return data;
    const live = id === undefined ? [] : await remember(req, slug, id);
    if (!isPublishing(write)) return data;
    return admit(siteOf(req.payload), write, live, originalDoc).catch((error: unknown) => {
      // The request may go on to write other documents, in an operation that began before this one.
      if (operation.args.id !== undefined || kind === 'create') endOperation(req, slug, operation.args);
      throw error;
    });
  },

  async afterChange({ req, collection: { slug }, operation: kind, doc: { id, _status: status } }) {
    const operation = operationOn(req, slug, kind === 'create' ? undefined : id);
    const before = kind === 'create' && status !== 'draft' ? [] : operation.before.get(String(id));
    if (before !== undefined) await queue(req, operation, id, before);
  },

  async beforeDelete({ req, collection, id }) {
    await remember(req, collection.slug, id);
  },

  async afterDelete({ req, collection: { slug }, id }) {
    const operation = operationOn(req, slug, id);
    await queue(req, operation, id, operation.before.get(String(id)) ?? []);
  },

  async afterOperation({ req, collection, operation, args, result }) {
    if (!WRITES.has(operation)) return result;
    const { hasQueued, outage, failure } = endOperation(req, collection.slug, args) ?? {};
    if (failure !== undefined) throw failure;
    if (!hasQueued) return result;
    const { indexer } = siteOf(req.payload);
    if (inTransaction(req)) {
      indexer.runAfterCommit(req);
    } else {
      void indexer.run();
      if (outage === undefined) await indexer.settle();
    }
    return result;
  },

  // Payload passes on the `data` of its own errors only.
  afterError({ error }) {
    if (!(error instanceof PublishBlockedError)) return undefined;
    return { response: { errors: [{ name: error.name, message: error.message, data: error.data }] } };
  },
};
