import type { Source } from 'pageprint/client';
import type { Write } from './candidates.js';
import { draftsOf, inTransaction, scopeOf, type Doc, type Id } from './host.js';
import type { Notice } from './notice.js';
import { isBulk } from './operation.js';
import { messageOf } from './pages.js';

export const SAVED_AS_DRAFT = 'Not published, but saved as a draft.';

/** Publishing was refused. `status` and `isPublic` are what Payload reads of an error. */
export class PublishBlockedError extends Error {
  override readonly name = 'PublishBlockedError';
  readonly status = 409;
  readonly isPublic = true;
  readonly data: { sources: Source[]; savedAsDraft: boolean };

  constructor(message: string, data: PublishBlockedError['data']) {
    super(message);
    this.data = data;
  }
}

async function saveDraft({ req, collection, operation }: Write, id: Id, data: Doc): Promise<boolean> {
  const { payload } = req;
  // The refusal will roll the transaction back, unless a bulk update catches it. Ending it now lets the draft have
  // one of its own, which would otherwise wait for this one's locks.
  if (inTransaction(req) && (!isBulk(operation) || payload.db.bulkOperationsSingleTransaction)) {
    await payload.db.rollbackTransaction(req.transactionID ?? '');
    delete req.transactionID;
  }
  try {
    // Access control has already let this write through, and taken out the fields that its user may not change.
    const how = { draft: true, depth: 0, locale: req.locale ?? undefined, req: scopeOf(req) };
    await payload.update({ collection: collection.slug, id, data: { ...data, _status: 'draft' }, ...how });
    return true;
  } catch (error) {
    payload.logger.error(`pageprint: a blocked document could not be saved as a draft. ${messageOf(error)}`);
    // Payload has rolled back the other documents too, which must not be reported as saved.
    if (inTransaction(req)) operation.failure = error instanceof Error ? error : new Error(messageOf(error));
    return false;
  }
}

/** Keeps the text as a draft where it can, and gives the error that stops the write. */
export async function refuse(write: Write, notice: Notice, field: Doc, isTrashed: boolean): Promise<Error> {
  const hasDrafts = Boolean(draftsOf(write.collection));
  // A version's text, and that of a document in the trash, is safe where it is.
  const needsDraft = hasDrafts && write.operation.kind !== 'restoreVersion' && !isTrashed;
  const pageprint = { ...field, message: `${SAVED_AS_DRAFT} ${notice.message}` };
  const savedAsDraft =
    needsDraft && write.id !== undefined && (await saveDraft(write, write.id, { ...write.data, pageprint }));
  const outcome = savedAsDraft ? SAVED_AS_DRAFT : hasDrafts ? 'Not published.' : 'Not saved.';
  return new PublishBlockedError(`${outcome} ${notice.message}`, { sources: notice.sources, savedAsDraft });
}
