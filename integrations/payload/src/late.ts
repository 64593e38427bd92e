import type { CallOptions } from 'pageprint/client';
import type { Connection } from './connection.js';
import { inquire, type Question } from './inquiry.js';
import { dropLateNotice, keepLateNotice, uncheckedIdIn } from './late-notices.js';
import { localesOf } from './locales.js';
import { noticeIn, type Notice } from './notice.js';
import { PageReader } from './pages.js';
import type { Change } from './queue.js';
import { isPagesFault, type Answer } from './service.js';
import { combined, noticesOf } from './verdict.js';

/**
 * Stores a document's pages, and notes what the service finds as it does so: the document went out unchecked, or a
 * copy went out since its check. It is online, so it gets at most a warning.
 */
export async function storeAndJudge(
  connection: Connection,
  { collection, id }: Change,
  pages: Question[],
  store: () => Promise<Answer[]>,
  options: CallOptions,
): Promise<void> {
  const { payload, settings, writer } = connection;
  const reader = new PageReader(payload, settings, collection);
  const [ownIds, locales] = [reader.pageIds(id), localesOf(payload)];
  if (pages.length === 0) await writer.write(() => dropLateNotice(payload, ownIds[0]));
  const field = noticeIn((await reader.read(id, locales[0], false)) ?? undefined);
  const [uncheckedId, { decision, sources }] = [uncheckedIdIn(field), field as Partial<Notice>];
  const told = (sources ?? []).map((source) => source.id);
  const isUnchecked = decision === 'unchecked' || (decision === 'overridden' && told.length === 0);
  // As any check does, this takes the pages that are gone out of the way.
  for (const page of uncheckedId !== undefined && isUnchecked ? pages : [])
    await inquire(connection, page, options).catch((error: unknown) => {
      if (!isPagesFault(error)) throw error;
    });
  const answers = await store();
  if (uncheckedId === undefined || answers.length === 0) return;
  const notice = combined(
    answers.flatMap((answer) => {
      const otherLocale = answer.page.id === ownIds[0] ? undefined : locales[ownIds.indexOf(answer.page.id)];
      return noticesOf(settings, answer, { ownIds, isLive: true, otherLocale });
    }),
  );
  if (!isUnchecked && notice.sources.every((source) => told.includes(source.id) || ownIds.includes(source.id))) return;
  const message = notice.message === null ? null : `Checked after it was published. ${notice.message}`;
  await writer.write(() => keepLateNotice(payload, ownIds[0], uncheckedId, { ...notice, message }));
}
