import { isRecord, type Doc, type Request } from './host.js';
import { nobody } from './internal.js';
import { withLateNotice } from './late-notices.js';
import { mayOverride } from './notice.js';
import type { Settings } from './options.js';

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
        label: 'Publish even if it is a duplicate or a rewrite',
        access: { create: overriders, read: overriders, update: overriders },
        admin: { hidden: settings.canOverride === undefined },
      },
    ],
  };
}
