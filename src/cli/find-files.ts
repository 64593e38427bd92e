import { readdir, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { byCodePoint } from '../util/strings.js';
import { extensionOf } from './read-page.js';

interface FoundFiles {
  files: string[];
  /** Folders that could not be listed. */
  failures: { path: string; error: unknown }[];
}

/** The files below a folder that have one of the extensions. Links are followed, as a web server follows them. */
export async function findFiles(root: string, extensions: string[]): Promise<FoundFiles> {
  const found: FoundFiles = { files: [], failures: [] };
  async function visit(folder: string, ancestors: string[]): Promise<void> {
    try {
      const real = await realpath(folder);
      if (ancestors.includes(real)) return;
      const entries = await readdir(folder, { withFileTypes: true });
      for (const entry of entries.sort((a, b) => byCodePoint(a.name, b.name))) {
        if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
        const path = join(folder, entry.name);
        // A broken link counts as a file, so that reading it reports the cause.
        const target = entry.isSymbolicLink() ? await stat(path).catch(() => undefined) : entry;
        if (target?.isDirectory()) await visit(path, [...ancestors, real]);
        else if ((target?.isFile() ?? true) && extensions.includes(extensionOf(path))) found.files.push(path);
      }
    } catch (error) {
      found.failures.push({ path: folder, error });
    }
  }
  await visit(root, []);
  return found;
}
