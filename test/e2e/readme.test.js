// The README's commands, typed into a shell in their order. In what they print, "…" stands for any text.
import { execFile, spawn } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { inProject } from '../support/program.js';

const README = readFileSync(inProject('README.md'), 'utf8');
const USUAL_ADDRESS = 'http://127.0.0.1:8080';

const fenced = (language) =>
  [...README.matchAll(/^```(\w*)\n(.*?)^```/gms)].filter((fence) => fence[1] === language).map((fence) => fence[2]);

const steps = fenced('console')
  .flatMap((text) => text.split(/^\$ /m).slice(1))
  .map((step) => ({ command: step.slice(0, step.indexOf('\n')), shown: step.slice(step.indexOf('\n')).trim() }));

function patternOf(shown) {
  const parts = shown.split(/\n?…\n?/).map((part) => part.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'));
  return new RegExp(`^${parts.join('.*')}$`, 's');
}

async function npmStart(env) {
  const child = spawn('npm', ['start'], { cwd: inProject(''), env, detached: true, stdio: ['ignore', 'pipe', 2] });
  onTestFinished(() => process.kill(-child.pid, 'SIGKILL'));
  for await (const line of createInterface(child.stdout)) if (line.includes('"listening"')) return JSON.parse(line).url;
  throw new Error('npm start ended.');
}

test('every block of commands is one that this file runs', () => {
  expect(README.match(/^```/gm)).toHaveLength(2 * (fenced('sh').length + fenced('console').length));
  expect(fenced('sh').map((text) => text.replace(/ +#.*/g, ''))).toEqual(['npm start\nnpm test\n']);
});

test('each command succeeds, and prints what is shown', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'pageprint-readme-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  symlinkSync(inProject('corpus'), join(folder, 'corpus'));
  const env = { ...process.env, npm_config_prefix: folder, PATH: `${folder}/bin:${process.env.PATH}` };
  const address = await npmStart({ ...env, PAGEPRINT_PORT: '0', PAGEPRINT_DB: join(folder, 'pageprint.db') });

  let variables = '';
  for (const { command, shown } of steps) {
    const line = command.replace(USUAL_ADDRESS, address);
    if (/^\w+=/.test(line)) variables += `${line}\n`;
    const cwd = line.startsWith('npm ') ? inProject('') : folder;
    const { stdout } = await promisify(execFile)('sh', ['-c', variables + line], { cwd, env });
    if (shown !== '') expect(stdout.trim(), command).toMatch(patternOf(shown));
  }

  expect(readFileSync(join(folder, 'report.html'), 'utf8')).toContain('growing-tomatoes.html');
  expect(readFileSync(join(folder, 'redirects.conf'), 'utf8')).toContain('# Redirects from pageprint');
  expect(statSync(join(folder, 'pageprint-wordpress.zip')).size).toBe(
    statSync(inProject('dist/pageprint-wordpress.zip')).size,
  );
});
