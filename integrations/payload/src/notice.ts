import type { Source } from 'pageprint/client';
import { isRecord, type Doc, type Request } from './host.js';
import type { Settings } from './options.js';

/** How the last attempt to publish a document ended. It is in the document's `pageprint` field. */
export interface Notice {
  decision: 'allow' | 'warn' | 'block' | 'overridden' | 'unchecked';
  /** For an editor, as plain text. Null when there is nothing to say. */
  message: string | null;
  sources: Source[];
}

export const noticeIn = (doc: Doc | undefined): Doc => (isRecord(doc?.pageprint) ? doc.pageprint : {});

export const mayOverride = async ({ canOverride }: Settings, { user }: Request): Promise<boolean> =>
  isRecord(user) && Boolean(await canOverride?.({ user }));

/** Adds a sentence to the `message` of the REST answer, which the admin panel shows as a toast. */
export function announce(req: Request, sentence: string): void {
  const translate = req.t.bind(req);
  const answers = ['general:successfullyCreated', 'general:updatedSuccessfully', 'version:restoredSuccessfully'];
  req.t = (key, variables) => translate(key, variables) + (answers.includes(key) ? ` ${sentence}` : '');
}
