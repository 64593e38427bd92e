import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { Worker } from 'node:worker_threads';
import { fromLines, toLines } from './sets.js';

const SCRIPT = fileURLToPath(new URL('peers.py', import.meta.url));

/** In one thread, Readability on linkedom fills the heap and slows to a crawl over a thousand pages. */
const PAGES_PER_WORKER = 50;

function leaveOut(peer, advice) {
  console.error(`${peer} is not installed, so its figures are left out. ${advice}`);
  return undefined;
}

/** `{name, run}`, or undefined if Readability is not installed. */
export function loadReadability() {
  const require = createRequire(import.meta.url);
  try {
    require.resolve('linkedom');
    return { name: `Readability ${require('@mozilla/readability/package.json').version}`, run: readabilityTexts };
  } catch (error) {
    if (error.code !== 'MODULE_NOT_FOUND') throw error;
    return leaveOut('Readability', 'Run: npm install --prefix bench/accuracy');
  }
}

async function readabilityTexts(pages) {
  const texts = [];
  for (let start = 0; start < pages.length; start += PAGES_PER_WORKER) {
    const workerData = pages.slice(start, start + PAGES_PER_WORKER);
    const [answer] = await once(new Worker(new URL('readability.js', import.meta.url), { workerData }), 'message');
    texts.push(...answer);
  }
  return texts;
}

/** `{name, run}` for a package that peers.py drives, or undefined if the interpreter lacks it. */
export function loadPythonPeer(python, name) {
  const call = (args, input) => spawnSync(python, [SCRIPT, ...args], { input, encoding: 'utf8', maxBuffer: Infinity });
  const version = call(['version', name]);
  if (version.status !== 0) {
    return leaveOut(name, `Run "${python} -m pip install ${name}", or name another interpreter with --python.`);
  }
  function run(inputs, args = []) {
    const { status, stdout, stderr } = call([name, ...args], toLines(inputs));
    if (status !== 0) throw new Error(`${name} failed: ${stderr}`);
    return fromLines(stdout);
  }
  return { name: `${name} ${version.stdout.trim()}`, run };
}
