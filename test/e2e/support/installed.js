import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export function program(...names) {
  const folders = [...process.env.PATH.split(delimiter), '/usr/sbin'];
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (found === undefined) throw new Error(`Install ${names[0]}; .ci/run names the packages.`);
  return found;
}
