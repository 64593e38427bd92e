import type { Write } from './candidates.js';
import { draftsOf, isRecord, type Doc } from './host.js';
import { judge } from './judge.js';
import { announce, mayOverride, type Notice } from './notice.js';
import { isBulk } from './operation.js';
import type { Page } from './pages.js';
import { SAVED_AS_DRAFT, refuse } from './refusal.js';
import type { Site } from './site.js';

export const NO_NOTICE = { decision: null, message: null, sources: [], liveSince: null };

export const noticeIn = (doc: Doc | undefined): Doc => (isRecord(doc?.pageprint) ? doc.pageprint : {});

const saysPublished = ({ _status: status }: Doc): boolean =>
  isRecord(status) ? Object.values(status).includes('published') : status === 'published';

/** Whether the write adds only a version, and leaves alone what readers see. */
export const isDraftSave = ({ collection, operation: { kind, args }, data }: Write): boolean =>
  Boolean(draftsOf(collection) && args.draft) && (kind === 'restoreVersion' || data._status !== 'published');

export const isPublishing = ({ collection, data }: Write): boolean =>
  !data.deletedAt && (!draftsOf(collection) || saysPublished(data));

async function decide(site: Site, write: Write, live: Page[]): Promise<Notice> {
  const { req, data } = write;
  if (req.context.skipPageprintCheck === true) return { decision: 'unchecked', message: null, sources: [] };
  // What was published a moment ago may still be on its way to the index.
  await site.indexer.settle();
  const notice = await judge(site, write, live);
  // The box may have been ticked in a draft by someone else.
  const isOverridden =
    notice.decision === 'block' && noticeIn(data).override === true && (await mayOverride(site.settings, req));
  return isOverridden ? { ...notice, decision: 'overridden' } : notice;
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
