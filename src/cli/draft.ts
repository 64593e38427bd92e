// A file is replaced whole or not at all: its successor is written beside it, and then takes its name.
import { readdirSync, rmSync, statSync } from 'node:fs';
import { open, rename } from 'node:fs/promises';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';
import { DAY_MS } from '../util/time.js';
import { withCleanUp } from './signals.js';

const DRAFT = /^pageprint-(.*)-(\d+)\.tmp(?:-journal)?$/;

/** A process writes one draft at a time. */
export async function replaceFile(target: string, write: (draft: string) => Promise<void>): Promise<void> {
  const folder = dirname(target);
  const draft = join(folder, `pageprint-${hostname()}-${process.pid}.tmp`);
  const remove = (): void => ['', '-journal'].forEach((suffix) => rmSync(draft + suffix, { force: true }));
  removeAbandoned(folder);
  await withCleanUp(async () => {
    try {
      await write(draft);
      await sync(draft, 'r+');
      await rename(draft, target);
      // Not every system can sync a folder.
      await sync(folder, 'r').catch(() => {});
    } finally {
      remove();
    }
  }, remove);
}

/** The drafts of killed processes. Whether one on another host or in another container lives shows only with time. */
function removeAbandoned(folder: string): void {
  try {
    for (const name of readdirSync(folder)) {
      const [path, [, host, pid] = []] = [join(folder, name), DRAFT.exec(name) ?? undefined];
      if (pid === undefined) continue;
      if ((host === hostname() && !isOtherProcess(Number(pid))) || statSync(path).mtimeMs < Date.now() - DAY_MS)
        rmSync(path);
    }
  } catch {
    // What this user may not list or remove does not stand in the way.
  }
}

function isOtherProcess(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

async function sync(path: string, flags: string): Promise<void> {
  const file = await open(path, flags);
  await file.sync().finally(() => file.close());
}
