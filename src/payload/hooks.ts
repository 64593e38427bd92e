import type { Write } from './candidates.js';
import { NO_NOTICE, admit, isDraftSave, isPublishing, noticeIn } from './gate.js';
import { draftsOf, inTransaction, scopeOf, type Doc, type Hooks, type Id, type Request } from './host.js';
import { WRITES, beginOperation, currentOperation, endOperation } from './operation.js';
import { PageReader, messageOf, type Page } from './pages.js';
import { enqueue } from './queue.js';
import { PublishBlockedError } from './refusal.js';
import { siteOf } from './site.js';

const readerOf = ({ payload }: Request, slug: string): PageReader =>
  new PageReader(payload, siteOf(payload).settings, slug);

/** Notes a document's pages before they change, since their addresses cannot be worked out afterwards. */
async function remember(req: Request, slug: string, id: Id): Promise<Page[]> {
  const { before } = currentOperation(req, slug);
  const pages = await readerOf(req, slug)
    .livePages(id, scopeOf(req))
    .catch((error: unknown) => {
      // Payload has rolled the transaction back.
      if (inTransaction(req)) throw error;
      req.payload.logger.error(`pageprint: ${slug}:${id} could not be read. ${messageOf(error)}`);
      return [];
    });
  before.set(String(id), pages);
  return pages;
}

async function queue(req: Request, slug: string, id: Id, before: Page[]): Promise<void> {
  try {
    await enqueue(req.payload, { collection: slug, id, before }, scopeOf(req));
    currentOperation(req, slug).hasQueued = true;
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
    const operation = currentOperation(req, slug);
    const write: Write = { req, collection, operation, reader: readerOf(req, slug), id, data };
    if (isDraftSave(write)) return data;
    const live = id === undefined ? [] : await remember(req, slug, id);
    if (!isPublishing(write)) return data;
    return admit(siteOf(req.payload), write, live, originalDoc).catch((error: unknown) => {
      // The request may go on to write other documents, in an operation that began before this one.
      if (operation.args.id !== undefined || kind === 'create') endOperation(req, slug);
      throw error;
    });
  },

  async afterChange({ req, collection, doc: { id } }) {
    const { kind, args, before } = currentOperation(req, collection.slug);
    const isNew = kind === 'create' && !(args.draft && draftsOf(collection));
    const pages = isNew ? [] : before.get(String(id));
    if (pages !== undefined) await queue(req, collection.slug, id, pages);
  },

  async beforeDelete({ req, collection, id }) {
    await remember(req, collection.slug, id);
  },

  async afterDelete({ req, collection: { slug }, id }) {
    await queue(req, slug, id, currentOperation(req, slug).before.get(String(id)) ?? []);
  },

  async afterOperation({ req, collection, operation, result }) {
    if (!WRITES.has(operation)) return result;
    const { hasQueued, outage, failure } = endOperation(req, collection.slug);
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
