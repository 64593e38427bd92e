import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { apiAt } from './service.js';

export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

const PROGRAM = 'dist/program/main.js';

/** A command that ends in a second spends more on optimising its code, and on collecting garbage, than it gains. */
const COMMAND = ['--no-opt', '--min-semi-space-size=16', inProject(PROGRAM)];

/** `under` is a command that runs the program in its own place, with other limits or rights. */
export function start(args, { cwd, env, script, under = [] }) {
  const program = script !== undefined || args[0] === 'serve' ? [inProject(script ?? PROGRAM)] : COMMAND;
  const [command, ...rest] = [...under, process.execPath, ...program, ...args];
  const child = spawn(command, rest, { cwd, env: { ...process.env, ...env } });
  onTestFinished(() => child.kill('SIGKILL'));
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  return { child, ended: once(child, 'close').then(([code]) => ({ code, ...output })) };
}

/** Runs the built program to its end. */
export function run(args, { input = '', ...options } = {}) {
  const { child, ended } = start(args, options);
  // A command that reads no input may be gone before it is written.
  child.stdin.on('error', () => {}).end(input);
  return ended;
}

/** Starts `pageprint serve` as a process of its own, on a free port. */
export async function serve(args, options = {}) {
  const { child, ended } = start(['serve', '--port', '0', ...args], options);
  const failed = ended.then(({ stderr }) => [JSON.stringify({ stderr })]);
  const { url, stderr } = JSON.parse((await Promise.race([once(createInterface(child.stdout), 'line'), failed]))[0]);
  if (url === undefined) throw new Error(`The service did not start: ${stderr}`);
  return { ...apiAt(url), child, ended };
}
