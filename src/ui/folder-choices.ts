import type { Client } from '../client/client.js';
import type { Collection } from '../contract/answers.js';
import { Problem } from '../contract/problem.js';
import { folderNamed } from '../util/folder.js';

export type FolderSetting = 'preferredFolders' | 'acceptedFolders';

/** Equal for `/docs` and `/docs/`. What names no folder is left for the API to refuse. */
const keyOf = (name: string): string => JSON.stringify(folderNamed(name) ?? name);

/** Puts hosts or folders first in a list of the collection's, where they count most, or takes them off it. */
export async function chooseFolders(
  client: Client,
  collection: string,
  setting: FolderSetting,
  folders: string[],
  undo = false,
): Promise<Collection> {
  const chosen = new Map(folders.map((folder) => [keyOf(folder), folder]));
  const listed = (await client.getCollection(collection)).settings[setting];
  const others = listed.filter((folder) => !chosen.has(keyOf(folder)));
  if (undo && others.length === listed.length)
    throw new Problem(
      'invalid_request',
      `${setting} has ${listed.join(', ') || 'nothing'}, not ${folders.join(', ')}.`,
    );
  return client.putCollection(collection, { [setting]: undo ? others : [...chosen.values(), ...others] });
}
