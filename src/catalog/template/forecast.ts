// A draft can be the fifth page that shows a block to be template, and is then judged as it will be once it is stored.
import { keysOfSentences } from '../../core/fingerprint/sentences.js';
import { TEMPLATE_PAGES, sampleOf } from '../../core/template/rule.js';
import { siteKey, siteOf } from '../../core/template/site.js';
import type { PageRow } from '../../store/pages.js';
import type { Reader } from '../../store/store.js';
import { appendTo } from '../../util/lists.js';
import type { TextCache } from '../text-cache.js';
import { Subjects, oncePerList, type DraftText } from './subjects.js';

interface DraftMatches {
  collection: number;
  url: string | null;
  /** The stored pages that it matches. */
  matches: PageRow[];
  /** Made only if it is needed. */
  draft: () => DraftText;
}

/** The sentences that storing a draft would make template. */
export async function learnedWith(reader: Reader, texts: TextCache, checked: DraftMatches): Promise<number[]> {
  const site = siteOf(checked.url);
  const ofSite = checked.matches.filter(({ url }) => siteOf(url) === site);
  if (ofSite.length < TEMPLATE_PAGES - 1) return [];
  const [draft, subjects] = [checked.draft(), new Subjects(reader, texts)];
  const keys = keysOfSentences(draft.sentences);
  const repeats = await reader.repeats(checked.collection, siteKey(site), keys);
  const pagesOf = new Map<number, number[]>();
  for (const page of ofSite)
    for (const key of keysOfSentences((await texts.of(reader, page)).sentences)) appendTo(pagesOf, key, page.key);
  for (const { sentence, sample, isTemplate } of repeats) pagesOf.set(sentence, isTemplate ? [] : sample);
  const turns = oncePerList(async (pages) =>
    subjects.areEnough(sampleOf([...(await subjects.profiles(pages)), draft])),
  );
  const learned: number[] = [];
  for (const key of keys) if (await turns(pagesOf.get(key) ?? [])) learned.push(key);
  return learned;
}
