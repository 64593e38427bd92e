// Installs the test site, which has a lock file of its own so that only the end-to-end tests download Payload.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

const lock = readFileSync(here('site/package-lock.json'), 'utf8');
const receipt = here('site/node_modules/.installed-lock');
if (!existsSync(receipt) || readFileSync(receipt, 'utf8') !== lock) {
  console.error('Installing Payload for the end-to-end tests.');
  execSync('npm ci --ignore-scripts --no-audit --no-fund', { cwd: here('site'), stdio: 'inherit' });
  writeFileSync(receipt, lock);
}

// The site imports the plugin by its public name, as any other does.
const link = here('site/node_modules/pageprint');
rmSync(link, { force: true });
symlinkSync(here('../..'), link, 'junction');
