import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { build } from 'esbuild';
import { onTestFinished } from 'vitest';
import { UNBUNDLED, keepPlaces } from '../support/bundle.js';
import { inProject } from '../support/program.js';
import { apiAt, temporaryFolder } from '../support/service.js';

/** Gives a function that starts victim.js on `file`. As one file, it starts several times as fast. */
export async function victimsOn(file) {
  const outfile = join(temporaryFolder(), 'victim.cjs');
  await build({
    ...{ entryPoints: [inProject('test/faults/victim.js')], outfile, bundle: true, platform: 'node' },
    ...{ external: UNBUNDLED, plugins: [keepPlaces()], logLevel: 'error' },
  });

  function prepare() {
    // It never lives long enough for optimised code to pay.
    const child = spawn(process.execPath, ['--no-opt', outfile], { env: { NODE_PATH: inProject('node_modules') } });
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
