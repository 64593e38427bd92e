// What is asked of a page: how it matches the collection, or whether it may be published.
import type { Check } from '../../contract/answers.js';
import type { Page } from '../../contract/page.js';
import type { Judgement } from '../../contract/prepublish.js';
import type { StoredCollection } from '../../store/collections.js';
import type { Reader } from '../../store/store.js';
import type { Catalog } from '../catalog.js';
import { existingCollection, settingsOf } from '../collections.js';
import { analyzeSent, submissionOf } from '../ingest/submission.js';
import { publicRewrite } from '../meaning/find-rewrites.js';
import { existingPage } from '../pages.js';
import type { TextCache } from '../text-cache.js';
import { judge, type PrepublishOptions } from './prepublish.js';
import { search, type Comparisons, type CheckedPage } from './search.js';

/** A `judgement` says whether the page may be published. */
export type CheckRequest = PrepublishOptions & { kind: 'check' | 'judgement' };

/** Whether a request must first be given its `rewrites`. The functions that check give undefined then. */
export const lacksRewrites = (collection: StoredCollection | undefined, request: CheckRequest): boolean =>
  request.rewrites === undefined && settingsOf(collection).meaning;

type Answer = Check | Judgement;

/** Stores nothing. The answer is JSON, as that of a long page takes too long to make on the main thread. */
export function checkPage(
  { store, texts }: Catalog,
  name: string,
  page: Page,
  request: CheckRequest,
): Promise<string | undefined> {
  const submission = submissionOf(page);
  return store.read(async (reader) => {
    const collection = await existingCollection(reader, name);
    if (lacksRewrites(collection, request)) return undefined;
    const { analysis } = analyzeSent(submission.source, settingsOf(collection));
    return JSON.stringify(await answerTo(reader, texts, collection, { ...submission, analysis }, request));
  });
}

export function checkStoredPage(
  { store, texts }: Catalog,
  name: string,
  id: string,
  request: CheckRequest,
): Promise<string | undefined> {
  return store.read(async (reader) => {
    const collection = await existingCollection(reader, name);
    if (lacksRewrites(collection, request)) return undefined;
    const row = await existingPage(reader, collection, id);
    const subject = { ...row, analysis: await reader.analysis(row.key) };
    return JSON.stringify(await answerTo(reader, texts, collection, subject, request));
  });
}

async function answerTo(
  reader: Reader,
  texts: TextCache,
  collection: StoredCollection,
  subject: CheckedPage,
  request: CheckRequest,
): Promise<Answer> {
  const settings = settingsOf(collection, request);
  const { rewrites, limit, readable = [] } = request;
  const answer = await (request.kind === 'check'
    ? search(reader, texts, collection.key, subject, settings, limit)
    : judge({ ...request, reader, texts, home: collection }, subject, settings));
  if (rewrites === undefined) return answer;
  return {
    ...answer,
    rewrites: rewrites.found?.slice(0, limit).map((one) => publicRewrite(one, readable)),
    rewritesGap: rewrites.gap,
  };
}

/** An answer from before the transaction that stores its page. */
export interface SnapshotAnswer {
  answer: Answer;
  /** Of the collections that it was read from. */
  state: string;
  comparisons: Comparisons;
}

export async function answerOnSnapshot(
  reader: Reader,
  texts: TextCache,
  collection: StoredCollection,
  subject: CheckedPage,
  request: CheckRequest,
): Promise<SnapshotAnswer> {
  const comparisons: Comparisons = new Map();
  const answer = await answerTo(reader, texts, collection, { ...subject, comparisons }, request);
  return { answer, state: await stateOf(reader, collection, request), comparisons };
}

/** If anything was written since the snapshot's answer, it looks up again, and aligns only the pages that are new to it. */
export async function currentAnswer(
  reader: Reader,
  texts: TextCache,
  collection: StoredCollection,
  subject: CheckedPage,
  request: CheckRequest,
  onSnapshot: SnapshotAnswer | undefined,
): Promise<Answer> {
  if (onSnapshot?.state === (await stateOf(reader, collection, request))) return onSnapshot.answer;
  return answerTo(reader, texts, collection, { ...subject, comparisons: onSnapshot?.comparisons }, request);
}

async function stateOf(reader: Reader, home: StoredCollection, { also = [] }: CheckRequest): Promise<string> {
  return JSON.stringify([home, ...(await Promise.all(also.map((name) => reader.collection(name))))]);
}
