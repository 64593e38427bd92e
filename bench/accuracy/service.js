import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { fail } from './options.js';

const PROGRAM = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

/** Starts the built service on loopback and a new database, and gives `use` a function that calls it for text. */
export async function withService(use) {
  if (!existsSync(PROGRAM)) fail('Build pageprint first: npm run build');
  const folder = mkdtempSync(join(tmpdir(), 'pageprint-accuracy-'));
  // The figures are for the defaults, whatever the developer's own settings are.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('PAGEPRINT_')));
  const args = [PROGRAM, 'serve', '--port', '0', '--db', join(folder, 'pages.db')];
  const child = spawn(process.execPath, args, { env, stdio: ['ignore', 'pipe', 'inherit'] });
  const closed = once(child, 'close');
  try {
    const [line] = await Promise.race([once(createInterface(child.stdout), 'line'), closed.then(() => [])]);
    if (line === undefined) throw new Error('The service did not start.');
    const { url } = JSON.parse(line);
    return await use(async (path, request) => {
      const response = await fetch(`${url}/v1${path}`, request);
      const text = await response.text();
      if (!response.ok) throw new Error(`${path} answered ${response.status}: ${text}`);
      return text;
    });
  } finally {
    child.kill();
    await closed;
    rmSync(folder, { recursive: true });
  }
}

export const post = (type, body) => ({ method: 'POST', headers: { 'content-type': type }, body });
