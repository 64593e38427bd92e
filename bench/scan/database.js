import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { startSite } from './site.js';

export const PROGRAM = fileURLToPath(new URL('../../dist/program/main.js', import.meta.url));

/** Scans a generated site into the file, unless that exists. */
export async function scanOnce(db, pages) {
  if (existsSync(db)) return;
  const site = await startSite(pages);
  const stdio = ['ignore', 'ignore', 'inherit'];
  await once(spawn(process.execPath, [PROGRAM, 'scan', site.origin, '--db', db], { stdio }), 'close');
  site.stop();
}
