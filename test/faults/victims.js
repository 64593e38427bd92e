import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { build } from 'esbuild';
import { onTestFinished } from 'vitest';
import { BUNDLING } from '../../scripts/bundle.js';
import { inProject } from '../support/program.js';
import { apiAt } from '../support/service.js';

/** Gives a function that starts victim.js on `file`. As one file, it starts several times as fast. */
export async function victimsOn(file) {
  // As deep in the package as the program's own bundle, so that it finds the same files.
  const folder = mkdtempSync(inProject('node_modules/.victim-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const outfile = join(folder, 'victim.mjs');
  await build({ ...BUNDLING, entryPoints: [inProject('test/faults/victim.js')], outfile });

  function prepare() {
    // It never lives long enough for optimised code to pay.
    const child = spawn(process.execPath, ['--no-opt', outfile], { env: {} });
    onTestFinished(() => child.kill('SIGKILL'));
    let errors = '';
    child.stderr.on('data', (text) => (errors += text));
    return { child, ended: once(child, 'close').then(() => errors) };
  }

  let next = prepare();
  return async function start() {
    const { child, ended } = next;
    next = prepare();
    child.stdin.write(file);
    const failed = ended.then((errors) => Promise.reject(new Error(`The service did not start: ${errors}`)));
    const [url] = await Promise.race([once(createInterface(child.stdout), 'line'), failed]);
    /** Gives the errors that it logged. */
    const kill = () => (child.kill('SIGKILL'), ended);
    return { ...apiAt(url), kill };
  };
}
