// Static hosts serve `a.html` also as `/a` or `/a/`. A site's own canonical and hreflang links tell which it uses.
import { createReadStream } from 'node:fs';
import { decodePage } from '../../core/extract/decode.js';
import { linksOf } from '../../core/extract/links/links.js';
import type { ServedFolder } from '../../crawl/fetch/folder.js';
import { readStart } from '../../crawl/fetch/replies.js';

type Pages = Pick<ServedFolder, 'files' | 'aliases'>;

const HEAD_BYTES = 256 * 1024;

function otherSpellings(url: string): string[] {
  if (url.endsWith('/')) return [url.slice(0, -1), `${url}index.html`];
  const bare = url.replace(/\.html?$/, '');
  return bare === url ? [] : [bare, `${bare}/`];
}

/** `files` has each file under its plain address. */
export async function withCleanUrls(files: Map<string, string>): Promise<Pages> {
  const named = new Set<string>();
  for (const [url, path] of files) for (const link of await headLinksOf(path, url)) named.add(link);
  const served: Pages = { files: new Map(), aliases: new Map() };
  for (const [plain, path] of files) {
    const others = otherSpellings(plain).filter((url) => !files.has(url) && !served.files.has(url));
    const clean = named.has(plain) ? undefined : others.find((url) => named.has(url) && !url.endsWith('.html'));
    served.files.set(clean ?? plain, path);
    for (const url of [plain, ...others]) if (url !== (clean ?? plain)) served.aliases.set(url, clean ?? plain);
  }
  return served;
}

async function headLinksOf(path: string, url: string): Promise<string[]> {
  // The scan reports a file that cannot be read.
  const bytes = await readStart(createReadStream(path), HEAD_BYTES).catch(() => new Uint8Array());
  const end = Buffer.from(bytes)
    .toString('latin1')
    .search(/<\/head|<body/i);
  return linksOf(decodePage(bytes.subarray(0, end < 0 ? undefined : end), 'html'), url).links;
}
