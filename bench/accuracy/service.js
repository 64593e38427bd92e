import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/**
 * Gives `use` a function that runs a copy of the built service with a main-text model of its choice, for as long as a
 * visit takes. All runs share one new database.
 */
export async function withServices(use) {
  const folder = mkdtempSync(join(tmpdir(), 'pageprint-accuracy-'));
  try {
    cpSync(join(ROOT, 'dist'), join(folder, 'dist'), { recursive: true });
    for (const name of ['node_modules', 'migrations', 'package.json'])
      symlinkSync(join(ROOT, name), join(folder, name));
    return await use((model, visit) => {
      writeFileSync(join(folder, 'dist/core/extract/model/trained.js'), `export const TRAINED = ${model};`);
      return serve(folder, visit);
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Starts the service on loopback, and gives `visit` a function that calls it for text. */
async function serve(folder, visit) {
  // The figures are for the defaults, whatever the developer's own settings are.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('PAGEPRINT_')));
  const args = [join(folder, 'dist/cli/main.js'), 'serve', '--port', '0', '--db', join(folder, 'pages.db')];
  const child = spawn(process.execPath, args, { env, stdio: ['ignore', 'pipe', 'inherit'] });
  const closed = once(child, 'close');
  try {
    const [line] = await Promise.race([once(createInterface(child.stdout), 'line'), closed.then(() => [])]);
    if (line === undefined) throw new Error('The service did not start.');
    const { url } = JSON.parse(line);
    return await visit(async (path, request) => {
      const response = await fetch(`${url}/v1${path}`, request);
      const text = await response.text();
      if (!response.ok) throw new Error(`${path} answered ${response.status}: ${text}`);
      return text;
    });
  } finally {
    child.kill();
    await closed;
  }
}

export const post = (type, body) => ({ method: 'POST', headers: { 'content-type': type }, body });
