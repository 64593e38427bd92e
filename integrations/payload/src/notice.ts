import type { Source } from 'pageprint/client';
import { isRecord, type Doc, type Request } from './host.js';
import { nobody } from './internal.js';
import { withLateNotice } from './late-notices.js';
import type { Settings } from './options.js';

/** How the last attempt to publish a document ended. It is in the document's `pageprint` field. */
export interface Notice {
  decision: 'allow' | 'warn' | 'block' | 'overridden' | 'unchecked';
  /** For an editor, as plain text. Null when there is nothing to say. */
  message: string | null;
  sources: Source[];
}

export const mayOverride = async ({ canOverride }: Settings, { user }: Request): Promise<boolean> =>
  isRecord(user) && Boolean(await canOverride?.({ user }));

async function mayRead({ canReadNotice }: Settings, { user, payload }: Request): Promise<boolean> {
  if (!isRecord(user)) return false;
  return canReadNotice === undefined ? user.collection === payload.config.admin.user : canReadNotice({ user });
}

const ownedByPlugin = { create: nobody, update: nobody };

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- The inferred type is checked against Payload's.
export function noticeField(settings: Settings) {
  const overriders = ({ req }: { req: Request }): Promise<boolean> => mayOverride(settings, req);
  const hasMessage = (_: Doc, siblings?: Doc): boolean => Boolean(siblings?.message);
  return {
    name: 'pageprint',
    type: 'group' as const,
    label: 'Duplicate check',
    access: { read: ({ req }: { req: Request }) => mayRead(settings, req) },
    hooks: { afterRead: [withLateNotice] },
    admin: { position: 'sidebar' as const, disableBulkEdit: true },
    fields: [
      {
        name: 'decision',
        type: 'text' as const,
        label: 'Last check',
        access: ownedByPlugin,
        admin: { readOnly: true },
      },
      {
        name: 'message',
        type: 'textarea' as const,
        access: ownedByPlugin,
        admin: { readOnly: true, condition: hasMessage },
      },
      { name: 'sources', type: 'json' as const, access: ownedByPlugin, admin: { hidden: true } },
      { name: 'liveSince', type: 'date' as const, access: ownedByPlugin, admin: { hidden: true } },
      { name: 'uncheckedId', type: 'text' as const, access: ownedByPlugin, admin: { hidden: true } },
      {
        name: 'override',
        type: 'checkbox' as const,
        label: 'Publish even if it is a duplicate',
        access: { create: overriders, read: overriders, update: overriders },
        admin: { hidden: settings.canOverride === undefined },
      },
    ],
  };
}

/** Adds a sentence to the `message` of the REST answer, which the admin panel shows as a toast. */
export function announce(req: Request, sentence: string): void {
  const translate = req.t.bind(req);
  const answers = ['general:successfullyCreated', 'general:updatedSuccessfully', 'version:restoredSuccessfully'];
  req.t = (key, variables) => translate(key, variables) + (answers.includes(key) ? ` ${sentence}` : '');
}
