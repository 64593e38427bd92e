import { randomUUID } from 'node:crypto';
import type { Write } from './candidates.js';
import { draftsOf, hasStatusByLocale, isRecord, type Doc } from './host.js';
import { judge } from './judge.js';
import { announce, mayOverride, noticeIn, type Notice } from './notice.js';
import { isBulk } from './operation.js';
import type { Page } from './pages.js';
import { SAVED_AS_DRAFT, refuse } from './refusal.js';
import type { Site } from './site.js';

export const NO_NOTICE = { decision: null, message: null, sources: [], liveSince: null, uncheckedId: null };

const saysPublished = ({ _status: status }: Doc): boolean =>
  isRecord(status) ? Object.values(status).includes('published') : status === 'published';

/**
 * Whether the write adds only a version, and leaves alone what readers see. Payload settles that by the status that
 * was sent, whatever access rules and hooks then make of it.
 */
export const isDraftSave = ({ collection, operation: { kind, args } }: Write): boolean =>
  Boolean(draftsOf(collection) && args.draft) &&
  kind !== 'create' &&
  (kind === 'restoreVersion' || args.data?._status !== 'published');

export function isPublishing({ collection, operation, data }: Write): boolean {
  // Of a version that is being restored, `data` has the default locale's status alone.
  const hasOtherStatuses = operation.kind === 'restoreVersion' && hasStatusByLocale(collection);
  return !data.deletedAt && (!draftsOf(collection) || hasOtherStatuses || saysPublished(data));
}

async function decide(site: Site, write: Write, live: Page[]): Promise<Notice & { uncheckedId: string | null }> {
  const { req, data } = write;
  if (req.context.skipPageprintCheck === true)
    return { decision: 'unchecked', message: null, sources: [], uncheckedId: null };
  // What was published a moment ago may still be on its way to the index.
  await site.indexer.settle();
  const notice = await judge(site, write, live);
  // The box may have been ticked in a draft by someone else.
  const isOverridden =
    notice.decision === 'block' && noticeIn(data).override === true && (await mayOverride(site.settings, req));
  const decision = isOverridden ? 'overridden' : notice.decision;
  return { ...notice, decision, uncheckedId: decision === 'block' ? null : randomUUID() };
}

/** The data to save for a document that is being published. Rejects if it must stay as it is. */
export async function admit(site: Site, write: Write, live: Page[], originalDoc: Doc | undefined): Promise<Doc> {
  const { req, collection, operation, id, data } = write;
  const notice = await decide(site, write, live);
  // An override is good for one attempt.
  const field = { ...noticeIn(data), ...notice, override: false };
  if (notice.decision !== 'block') {
    if (notice.message !== null && !isBulk(operation)) announce(req, notice.message);
    return { ...data, pageprint: { ...field, liveSince: live.at(0)?.publishedAt ?? new Date().toISOString() } };
  }
  if (id !== undefined || !draftsOf(collection))
    throw await refuse(write, notice, field, Boolean(originalDoc?.deletedAt));
  // After an error the admin panel would stay on its "create" form, and each new attempt would leave another draft.
  const message = `${SAVED_AS_DRAFT} ${notice.message}`;
  announce(req, message);
  const _status = isRecord(data._status)
    ? Object.fromEntries(Object.keys(data._status).map((locale) => [locale, 'draft']))
    : 'draft';
  return { ...data, _status, pageprint: { ...field, message } };
}
