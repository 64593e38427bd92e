// Installs and builds whatever is missing or out of date, so that `npm start` and `npm test` work after a clone or a pull.
import { execFileSync, execSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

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

/** SQLite's binding is compiled for one major version of Node. */
function fitsThisNode() {
  return spawnSync(process.execPath, ['--eval', "require('better-sqlite3')(':memory:')"]).status === 0;
}

if (!isInstalled()) {
  console.error('Installing dependencies. Compiling SQLite can take a few minutes.');
  execSync('npm ci --include=dev', { stdio: 'inherit' });
} else if (!fitsThisNode()) {
  console.error(`Fitting SQLite to Node ${process.versions.node}. Compiling it can take a few minutes.`);
  execSync('npm rebuild better-sqlite3', { stdio: 'inherit' });
}
execFileSync(process.execPath, ['scripts/build.js', '--if-stale'], { stdio: 'inherit' });
