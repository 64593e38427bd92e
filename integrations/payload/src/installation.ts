// A copy of the site, such as one for staging, has its options and its pages' ids. Only the installation that first
// used a collection changes it, and those that were said to be the site.
import { createHash } from 'node:crypto';
import type { Connection } from './connection.js';
import type { Doc } from './host.js';
import { NOTICES } from './late-notices.js';

/** Hashed, since the tools that copy a site replace its address throughout the database. */
const addressOf = ({ payload }: Connection): string =>
  createHash('sha256')
    .update((payload.config.serverURL ?? '').replace(/^https?:\/\/(?:www\.)?/, ''))
    .digest('hex');

/** It is kept among the notices, under a name that no document has, so that a site needs no migration for it. */
const nameOf = ({ settings }: Connection): string => `(site) ${settings.collection}`;

export function claim(connection: Connection): Promise<void> {
  const { payload, writer } = connection;
  const data = { document: nameOf(connection), notice: { address: addressOf(connection) } };
  return writer.write(async () => void (await payload.db.create({ collection: NOTICES, data })));
}

export async function isCopy(connection: Connection): Promise<boolean> {
  const where = { document: { equals: nameOf(connection) } };
  const { docs } = await connection.payload.db.find({ collection: NOTICES, where, sort: 'id', limit: 0 });
  if (docs.length === 0) await claim(connection);
  return docs.length > 0 && !docs.some((doc) => ((doc as Doc).notice as Doc).address === addressOf(connection));
}

export async function assertNoCopy(connection: Connection): Promise<void> {
  if (await isCopy(connection))
    throw new Error(
      "This site's `serverURL` has changed, so it may be a copy, and does not change the index. Give a copy a `collection` of its own. If the site has moved, run `indexExisting(payload, { moved: true })`.",
    );
}
