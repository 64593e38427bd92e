// The two sites as the user named them, each with the collection that holds it.
import { hash } from 'node:crypto';
import { stat } from 'node:fs/promises';
import type { Client } from '../../client/client.js';
import { ServiceError } from '../../client/errors.js';
import { Problem } from '../../contract/problem.js';
import { CollectionName } from '../../contract/settings.js';
import { typedUrl } from '../../util/typed-url.js';
import { withoutPasswords } from '../../util/url.js';

const LONGEST_NAME = 48;

export interface NamedSite {
  role: 'old' | 'new';
  kind: 'address' | 'folder' | 'collection';
  typed: string;
  collection: string;
  /** The address, or where the folder is served. */
  url?: URL;
}

export const isStored = (client: Client, collection: string): Promise<boolean> =>
  client.getCollection(collection).then(
    () => true,
    (error: unknown) => {
      if (error instanceof ServiceError && error.code === 'collection_not_found') return false;
      throw error;
    },
  );

export async function sideOf(
  client: Client,
  role: NamedSite['role'],
  typed: string,
  servedAt?: URL,
): Promise<NamedSite> {
  const isFolder = (await stat(typed).catch(() => undefined))?.isDirectory() === true;
  if (isFolder && servedAt !== undefined) return { role, kind: 'folder', typed, ...placed(role, servedAt) };
  if (role === 'old' && servedAt !== undefined) throw new Problem('invalid_request', '--old-url: is for a folder.');
  if (CollectionName.safeParse(typed).success && (await isStored(client, typed)))
    return { role, kind: 'collection', typed, collection: typed };
  if (isFolder)
    throw new Problem('invalid_request', `The folder ${typed} needs --${role}-url, the address at which it is served.`);
  const url = typedUrl(typed);
  if (url !== undefined) return { role, kind: 'address', typed, ...placed(role, url) };
  const shown = withoutPasswords(typed);
  throw new Problem(
    'invalid_request',
    `${shown}: there is no such folder or collection, and it is no http or https address.`,
  );
}

/** The same address gives the same collection in every run, and no other address does but by its scheme or last slash. */
function placed(role: NamedSite['role'], url: URL): Pick<NamedSite, 'collection' | 'url'> {
  const place = (url.host + url.pathname + url.search).replace(/\/$/, '');
  const name = place
    .toLowerCase()
    .replace(/[^a-z\d.-]+/g, '-')
    .slice(0, LONGEST_NAME);
  return { url, collection: `${role}-${name}${name === place ? '' : `-${hash('sha256', place).slice(0, 4)}`}` };
}
