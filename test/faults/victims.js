import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { onTestFinished } from 'vitest';
import { inProject } from '../support/program.js';
import { apiAt, temporaryFolder } from '../support/service.js';

/** Each module goes on finding its files from where it really is. */
const keepPlaces = {
  name: 'keep-places',
  setup: (bundler) =>
    bundler.onLoad({ filter: /\.tsx?$/ }, async ({ path }) => ({
      contents: (await readFile(path, 'utf8')).replaceAll('import.meta.url', JSON.stringify(pathToFileURL(path))),
      loader: 'default',
    })),
};

/** Gives a function that starts victim.js on `file`. As one file, it starts several times as fast. */
export async function victimsOn(file) {
  const outfile = join(temporaryFolder(), 'victim.cjs');
  await build({
    ...{ entryPoints: [inProject('test/faults/victim.js')], outfile, bundle: true, platform: 'node' },
    ...{ external: ['better-sqlite3', 'piscina'], plugins: [keepPlaces], logLevel: 'error' },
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
