// The notices of documents that were checked after they went out. They are kept apart, and laid over the document's
// own as it is read, because writing to a document could overwrite what an editor is saving.
import { isRecord, scopeOf, type Doc, type Payload, type Request } from './host.js';
import { internalCollection } from './internal.js';
import type { Notice } from './notice.js';

export const NOTICES = 'pageprint-notices';

export const lateNoticeCollection = {
  ...internalCollection(NOTICES),
  fields: [
    { name: 'document', type: 'text' as const, index: true },
    { name: 'uncheckedId', type: 'text' as const, index: true },
    { name: 'notice', type: 'json' as const },
  ],
};

/** What names the attempt to publish, until a later notice is laid over its `pageprint` field. */
export const uncheckedIdIn = (field: unknown): string | undefined =>
  isRecord(field) && typeof field.uncheckedId === 'string' ? field.uncheckedId : undefined;

export const dropLateNotice = (payload: Payload, document: string): Promise<void> =>
  payload.db.deleteMany({ collection: NOTICES, where: { document: { equals: document } } });

export async function keepLateNotice(
  payload: Payload,
  document: string,
  uncheckedId: string,
  notice: Notice,
): Promise<void> {
  await dropLateNotice(payload, document);
  await payload.db.create({ collection: NOTICES, data: { document, uncheckedId, notice } });
}

export async function withLateNotice({ value, req }: { value?: unknown; req: Request }): Promise<unknown> {
  const uncheckedId = uncheckedIdIn(value);
  if (uncheckedId === undefined) return value;
  const where = { uncheckedId: { equals: uncheckedId } };
  const late = (await req.payload.db.findOne({ collection: NOTICES, where, req: scopeOf(req) })) as Doc | null;
  return late === null ? value : { ...(value as Doc), ...(late.notice as Notice), uncheckedId: null };
}
