import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { fromLines, toLines } from './sets.js';

const SCRIPT = fileURLToPath(new URL('peers.py', import.meta.url));

function leaveOut(peer, advice) {
  console.error(`${peer} is not installed, so its figures are left out. ${advice}`);
  return undefined;
}

/** `{name, extract}`, or undefined if Readability is not installed. */
export async function loadReadability() {
  let modules;
  try {
    modules = await Promise.all([import('@mozilla/readability'), import('linkedom')]);
  } catch (error) {
    if (error.code !== 'ERR_MODULE_NOT_FOUND') throw error;
    return leaveOut('Readability', 'Run: npm install --prefix bench/accuracy');
  }
  const [{ Readability }, { parseHTML }] = modules;
  const { version } = createRequire(import.meta.url)('@mozilla/readability/package.json');
  function extract(html) {
    try {
      const content = new Readability(parseHTML(html).document).parse()?.content ?? '';
      // Its own `textContent` runs the last word of a block into the first of the next.
      const parted = content.replace(/<\/?(?:p|div|br|li|h[1-6]|t[dhr]|d[dt]|pre|blockquote|figcaption)\b/gi, '\n$&');
      return parseHTML(`<html><body>${parted}</body></html>`).document.body.textContent;
    } catch {
      // A page that it cannot read counts as one without text.
      return '';
    }
  }
  return { name: `Readability ${version}`, extract };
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
