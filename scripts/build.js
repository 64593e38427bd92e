// Builds dist/: the program, the types of its exports, and the WordPress plugin. With --if-stale, only after a change.
import { execFileSync } from 'node:child_process';
import { chmodSync, readFileSync, readdirSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { buildSync } from 'esbuild';
import { zipSync } from 'fflate';
import { bundle } from './bundle.js';

const WORDPRESS = 'integrations/wordpress';
const PAYLOAD = 'integrations/payload/src';
const SETTINGS = ['tsconfig.json', 'package-lock.json', 'scripts/build.js', 'scripts/bundle.js'];
const PLUGIN_ZIP = 'pageprint-wordpress.zip';

/** A service may be running from dist/, and loads its worker threads late. So that stays until its successor is whole. */
const NEXT = 'dist.next';

const below = (folder) =>
  readdirSync(folder, { recursive: true }).map((path) => `${folder}/${path.replaceAll('\\', '/')}`);

/** The zip bears the time at which the last whole build began. */
function isFresh() {
  const builtAt = statSync(`dist/${PLUGIN_ZIP}`, { throwIfNoEntry: false })?.mtimeMs ?? -Infinity;
  const sources = [...SETTINGS, 'src', ...below('src'), ...below(PAYLOAD), ...below(WORDPRESS)];
  return sources.every((path) => statSync(path).mtimeMs <= builtAt);
}

/** No types are checked, as `npm run typecheck` does that. */
function compile() {
  const entryPoints = [...below('src'), ...below(PAYLOAD)].filter((path) => /(?<!\.d)\.tsx?$/.test(path));
  buildSync({ entryPoints, outdir: NEXT, outbase: '.', target: 'node20', format: 'esm', logLevel: 'warning' });
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  const args = [tsc, '--project', 'src/client/tsconfig.types.json', '--noCheck', '--outDir', NEXT];
  execFileSync(process.execPath, args, { stdio: 'inherit' });
  // The library's declarations name only the client's, so they are made without following its imports.
  const { outputText } = createRequire(import.meta.url)('typescript').transpileDeclaration(
    readFileSync('src/library/index.ts', 'utf8'),
    {},
  );
  writeFileSync(`${NEXT}/src/library/index.d.ts`, outputText);
}

function wordPressPlugin() {
  const files = below(WORDPRESS).filter((path) => !path.includes('/.') && statSync(path).isFile());
  const entries = files.sort().map((path) => [path.slice(WORDPRESS.length + 1), readFileSync(path)]);
  // One date for every file, so that the same sources give the same zip.
  return zipSync(Object.fromEntries(entries), { mtime: new Date(2026, 0, 1) });
}

function build() {
  const startedAt = new Date();
  rmSync(NEXT, { recursive: true, force: true });
  compile();
  const built = `${NEXT}/src`;
  renameSync(`${NEXT}/${PAYLOAD}`, `${built}/payload`);
  bundle(built);
  chmodSync(`${built}/program/main.js`, 0o755);
  writeFileSync(`${built}/${PLUGIN_ZIP}`, wordPressPlugin());
  utimesSync(`${built}/${PLUGIN_ZIP}`, startedAt, startedAt);
  rmSync('dist', { recursive: true, force: true });
  renameSync(built, 'dist');
  rmSync(NEXT, { recursive: true });
}

if (!process.argv.includes('--if-stale') || !isFresh()) build();
