// Installs and builds whatever is missing or out of date, so that `npm start` and `npm test` work after a clone or a pull.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync, readdirSync, statSync } from 'node:fs';

const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

function isInstalled() {
  const wanted = Object.entries(readJson('package-lock.json').packages).filter(
    ([path, { optional }]) => path !== '' && !optional,
  );
  // npm writes this file last, so it is missing after an install that was interrupted.
  const installed = existsSync('node_modules/.package-lock.json')
    ? readJson('node_modules/.package-lock.json').packages
    : {};
  return wanted.every(([path, { version }]) => installed[path]?.version === version);
}

function isBuilt() {
  if (!existsSync('dist/cli/main.js')) return false;
  const sources = ['tsconfig.json', 'src', ...readdirSync('src', { recursive: true }).map((path) => `src/${path}`)];
  // The build's last step changes this file's mode.
  const builtAt = statSync('dist/cli/main.js').ctimeMs;
  return sources.every((path) => statSync(path).mtimeMs <= builtAt);
}

if (!isInstalled()) {
  console.error('Installing dependencies. Compiling SQLite can take a few minutes.');
  execSync('npm ci --include=dev', { stdio: 'inherit' });
}
if (!isBuilt()) execSync('npm run build', { stdio: 'inherit' });
