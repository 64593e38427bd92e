import type { CallOptions } from '../client/index.js';
import { inquire } from './inquiry.js';
import { dropLateNotice, keepLateNotice, uncheckedIdIn } from './late-notices.js';
import { localesOf } from './locales.js';
import type { Notice } from './notice.js';
import { PageReader, type Page } from './pages.js';
import { previousUrlsOf, type Change } from './queue.js';
import { isPagesFault } from './service.js';
import type { Connection } from './site.js';
import { combined, noticesOf } from './verdict.js';

/** For a document that went out unchecked, before its pages are stored. It is online, so it gets at most a warning. */
export async function judgeLate(
  connection: Connection,
  { collection, id, before }: Change,
  pages: Page[],
  options: CallOptions,
): Promise<void> {
  const { payload, settings, writer } = connection;
  const reader = new PageReader(payload, settings, collection);
  const ownIds = reader.pageIds(id);
  if (pages.length === 0) return writer.write(() => dropLateNotice(payload, ownIds[0]));
  const locales = localesOf(payload);
  const uncheckedId = uncheckedIdIn((await reader.read(id, locales[0], false))?.pageprint);
  if (uncheckedId === undefined) return;
  const notices: Notice[] = [];
  for (const page of pages) {
    const question = { ...page, previousUrls: previousUrlsOf(page, before) };
    const otherLocale = page.id === ownIds[0] ? undefined : locales[ownIds.indexOf(page.id)];
    try {
      const answer = await inquire(connection, question, options);
      notices.push(...noticesOf(settings, answer, { ownIds, isLive: true, otherLocale }));
    } catch (error) {
      if (isPagesFault(error)) return;
      throw error;
    }
  }
  const notice = combined(notices);
  const message = notice.message === null ? null : `Checked after it was published. ${notice.message}`;
  await writer.write(() => keepLateNotice(payload, ownIds[0], uncheckedId, { ...notice, message }));
}
