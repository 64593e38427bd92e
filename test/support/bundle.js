// Half of a command's time goes into finding and loading its modules, so the tests start it from a bundle of dist/.
import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'esbuild';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const DIST = join(ROOT, 'dist');

/** It loads a file of its own, by path. */
export const UNBUNDLED = ['better-sqlite3'];

const urlOf = (path) => JSON.stringify(pathToFileURL(path));

/** Each module goes on finding its files from where it really is. `moved` has the new place of a thread's module. */
export function keepPlaces(moved = new Map()) {
  async function load({ path }) {
    if (relative(ROOT, path).includes('node_modules')) return undefined;
    const contents = (await readFile(path, 'utf8'))
      .replace(/new URL\('([^']+)', import\.meta\.url\)/g, (call, name) => {
        const place = moved.get(join(dirname(path), name));
        return place === undefined ? call : `new URL(${urlOf(place)})`;
      })
      .replaceAll('import.meta.url', urlOf(path));
    return { contents, loader: 'default' };
  }
  return { name: 'keep-places', setup: (bundler) => bundler.onLoad({ filter: /\.[jt]sx?$/ }, load) };
}

async function bundleInto(folder) {
  const threads = ['workers/entry.js'];
  await build({
    entryPoints: ['cli/main.js', ...threads].map((path) => join(DIST, path)),
    ...{ outbase: DIST, outdir: folder, bundle: true, splitting: true, format: 'esm', platform: 'node' },
    // A thread is told its task by the function's name.
    ...{ keepNames: true, minifyWhitespace: true, external: UNBUNDLED, logLevel: 'silent' },
    banner: { js: "const require = process.getBuiltinModule('module').createRequire(import.meta.url);" },
    plugins: [keepPlaces(new Map(threads.map((path) => [join(DIST, path), join(folder, path)])))],
  });
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'), 'junction');
}

export default async function setup(project) {
  const folder = mkdtempSync(join(tmpdir(), 'pageprint-bundle-'));
  await bundleInto(folder).then(
    () => project.provide('bundledProgram', join(folder, 'cli/main.js')),
    // The tests of the source need no dist/, and those of the program will say what is wrong with it.
    (error) => console.warn(`The commands run from dist/, which could not be bundled: ${error.message}`),
  );
  return () => rmSync(folder, { recursive: true, force: true });
}
