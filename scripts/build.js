// Builds dist/: the program, the types of its exports, and the WordPress plugin. With --if-stale, only after a change.
import { execFileSync } from 'node:child_process';
import { chmodSync, readFileSync, readdirSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { zipSync } from 'fflate';

const WORDPRESS = 'integrations/wordpress';
const PAYLOAD = 'integrations/payload/src';
const PLUGIN_ZIP = 'pageprint-wordpress.zip';

/** A service may be running from dist/, and loads its worker threads late. So that stays until its successor is whole. */
const NEXT = 'dist.next';

const below = (folder) =>
  readdirSync(folder, { recursive: true }).map((path) => `${folder}/${path.replaceAll('\\', '/')}`);

/** The zip bears the time at which the last whole build began. */
function isFresh() {
  const builtAt = statSync(`dist/${PLUGIN_ZIP}`, { throwIfNoEntry: false })?.mtimeMs ?? -Infinity;
  const sources = ['tsconfig.json', 'scripts/build.js', 'src', ...below('src'), ...below(PAYLOAD), ...below(WORDPRESS)];
  return sources.every((path) => statSync(path).mtimeMs <= builtAt);
}

/** Checking the types would take most of the time, and `npm run typecheck` does it. */
function compile(project) {
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  execFileSync(process.execPath, [tsc, '--project', project, '--noCheck', '--outDir', NEXT], { stdio: 'inherit' });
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
  compile('tsconfig.json');
  compile('src/client/tsconfig.types.json');
  const built = `${NEXT}/src`;
  renameSync(`${NEXT}/${PAYLOAD}`, `${built}/payload`);
  chmodSync(`${built}/cli/main.js`, 0o755);
  writeFileSync(`${built}/${PLUGIN_ZIP}`, wordPressPlugin());
  utimesSync(`${built}/${PLUGIN_ZIP}`, startedAt, startedAt);
  rmSync('dist', { recursive: true, force: true });
  renameSync(built, 'dist');
  rmSync(NEXT, { recursive: true });
}

if (!process.argv.includes('--if-stale') || !isFresh()) build();
