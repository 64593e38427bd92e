import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { programFolder } from '../../test/support/postgres-server.js';

const beside = (path) => fileURLToPath(new URL(path, import.meta.url));

function run(program, args) {
  const { status, stdout, stderr, error } = spawnSync(program, args, { encoding: 'utf8' });
  if (status !== 0) throw new Error(`${args[0]} failed: ${error?.message ?? stderr}`);
  return JSON.parse(stdout);
}

/** What to do to get the peers that are missing. */
export function missingPeers(python) {
  const missing = {};
  if (spawnSync(python, ['-c', 'import datasketch, rensa, rs_trafilatura, trafilatura']).status !== 0)
    missing.python = 'run: pip install datasketch rensa rs-trafilatura trafilatura, and name that --python';
  try {
    createRequire(beside('../accuracy/')).resolve('linkedom');
  } catch {
    missing.readability = 'run: npm install --prefix bench/accuracy';
  }
  try {
    programFolder();
  } catch {
    missing.postgres = "install Debian's postgresql, or name the folder of initdb in POSTGRES_BIN";
  }
  return missing;
}

/** Clusters a file of `{text}` lines. Gives `{seconds, cpuSeconds, clusters}`. */
export const datasketch = (python, file) => run(python, [beside('minhash.py'), file]);

/** Clusters a file of `{html, url}` lines. Gives the fastest pair of libraries: `{peer, seconds, clusters}`. */
export const onEveryCore = (python, file) => run(python, ['-B', beside('two_cores.py'), file]);

/** Turns a file of `{html}` lines into one of `{text}` lines. Gives the CPU seconds of two passes: `{cold, warm}`. */
export const readability = (from, to) => run(process.execPath, [beside('readability.js'), from, to]);
