// What a folder tells of its site beside its pages, which a scan of a server would learn by asking.
import { createReadStream } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Alternate } from '../../core/extract/indexing/indexing.js';
import { pathOf } from '../../util/url.js';
import { byKey } from '../../util/walk.js';
import type { ServedFolder } from '../fetch/folder.js';
import { readStart } from '../fetch/replies.js';
import { ROBOTS_LIMIT_BYTES } from '../robots/parse.js';
import { readSitemap } from '../sitemap/read.js';
import { USUAL_NAMES } from './find/find.js';
import type { ScanJob } from './job.js';

export async function recordFolder(job: ScanJob, folder: ServedFolder): Promise<void> {
  const { files, aliases, robots } = folder;
  const declared = await alternatesIn(folder);
  const bytes = robots && (await robotsIn(robots.path));
  await job.change(async ({ writer, scan: { collection: key } }) => {
    if (robots && bytes) await writer.sites.putRobots(key, robots.origin, bytes, Date.now());
    // A link to `/a/index.html` reaches `/a/`. It is not `redirected`: a host may serve the file under both.
    for (const [alias, url] of aliases) await writer.sites.setOutcome(key, alias, 'stored', url);
    const earlier = await byKey(writer.sites.listedAlternates.bind(writer.sites, key), ({ url }) => url);
    for (const url of files.keys())
      if (declared.has(url) || earlier.has(url)) await writer.sites.setAlternates(key, url, declared.get(url) ?? []);
  });
}

/** A file that cannot be read would be answered with a 403 or a 404, which allows everything. */
const robotsIn = (path: string): Promise<Uint8Array> =>
  readStart(createReadStream(path), ROBOTS_LIMIT_BYTES + 1).catch(() => new Uint8Array());

/** By page, those in the sitemaps at the usual paths of a site's root, and in the files that these list. */
async function alternatesIn({ aliases, robots }: ServedFolder): Promise<Map<string, Alternate[]>> {
  const declared = new Map<string, Alternate[]>();
  if (robots === undefined) return declared;
  const paths = new Set(USUAL_NAMES.map((name) => `/${name}`));
  for (const path of paths) {
    try {
      const file = createReadStream(join(dirname(robots.path), path));
      for await (const items of readSitemap(file, { base: robots.origin + path }))
        for (const item of items) {
          if (item.kind === 'sitemap') paths.add(pathOf(item.url));
          if (item.kind === 'page' && item.alternates) declared.set(aliases.get(item.url) ?? item.url, item.alternates);
        }
    } catch {
      // Most of these files do not exist, and the pages are found without them.
    }
  }
  return declared;
}
