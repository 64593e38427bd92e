// What a folder tells of its site beside its pages, which a scan of a server would learn by asking.
import { createReadStream } from 'node:fs';
import type { Catalog } from '../catalog/catalog.js';
import { existingCollection } from '../catalog/collections.js';
import type { ServedFolder } from './fetch/folder.js';
import { readStart } from './fetch/replies.js';
import { ROBOTS_LIMIT_BYTES } from './robots/parse.js';

export async function recordFolder({ store }: Catalog, name: string, { aliases, robots }: ServedFolder): Promise<void> {
  const bytes = robots && (await robotsIn(robots.path));
  await store.writeTo(name, async (writer) => {
    const { key } = await existingCollection(writer, name);
    if (robots && bytes) await writer.sites.putRobots(key, robots.origin, bytes, Date.now());
    // A link to `/a/index.html` reaches `/a/`. It is not `redirected`: a host may serve the file under both.
    for (const [alias, url] of aliases) await writer.sites.setOutcome(key, alias, 'stored', url);
  });
}

/** A file that cannot be read would be answered with a 403 or a 404, which allows everything. */
const robotsIn = (path: string): Promise<Uint8Array> =>
  readStart(createReadStream(path), ROBOTS_LIMIT_BYTES + 1).catch(() => new Uint8Array());
