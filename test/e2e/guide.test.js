// The guide's examples, typed into a shell in their order, in a project that has installed pageprint.
// In what they print, "…" stands for any text.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { freePort } from '../support/postgres-server.js';
import { inProject } from '../support/program.js';
import { temporaryFolder } from '../support/service.js';

const BINDING = 'node_modules/better-sqlite3/build/Release/better_sqlite3.node';
const project = mkdtempSync(join(tmpdir(), 'pageprint-guide-'));

// What "npm run" tells its scripts of this checkout must not reach the other project.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(?!config_(registry|cache|nodedir))/.test(name)),
);
const npm = (cwd, ...args) => promisify(execFile)('npm', [...args, '--no-audit', '--no-fund'], { cwd, env });

/** Unless INSTALL_FROM asks for a whole install, SQLite is not compiled again. */
beforeAll(async () => {
  const from = process.env.INSTALL_FROM;
  writeFileSync(join(project, 'package.json'), '{}');
  if (from === 'git') return void (await npm(project, 'install', `git+${pathToFileURL(inProject(''))}`));
  const { stdout } = await npm(project, 'pack', inProject(''), '--silent', '--ignore-scripts');
  await npm(project, 'install', `./${stdout.trim()}`, '--prefer-offline', ...(from ? [] : ['--ignore-scripts']));
  if (!from) cpSync(inProject(BINDING), join(project, BINDING));
}, 20 * 60_000);

afterAll(() => rmSync(project, { recursive: true }));

const fenced = (page, language) =>
  [...readFileSync(inProject(page), 'utf8').matchAll(/^```(\w*)\n(.*?)^```/gms)]
    .filter((fence) => fence[1] === language)
    .map((fence) => fence[2]);

const stepsOf = (page) =>
  fenced(page, 'console')
    .flatMap((text) => text.split(/^\$ /m).slice(1))
    .map((step) => ({ command: step.slice(0, step.indexOf('\n')), shown: step.slice(step.indexOf('\n')).trim() }));

function patternOf(shown) {
  const parts = shown.split(/\n?…\n?/).map((part) => part.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'));
  return new RegExp(`^${parts.join('.*')}$`, 's');
}

/** Each step leaves its output, its errors and its exit code in files of its number. */
function scriptOf(steps, address) {
  const wait = `curl -s --retry 60 --retry-connrefused --retry-delay 1 ${address}/healthz`;
  return steps
    .map(({ command }) => command.replaceAll('http://127.0.0.1:8080', address) + (command.endsWith('&') ? wait : ''))
    .map((line, i) => `{ ${line}\n} >.${i}.out 2>.${i}.err; code=$?; echo $code >.${i}.code; (exit $code)`)
    .join('\n');
}

function stopAtEnd(child) {
  onTestFinished(() => {
    try {
      process.kill(-child.pid, 'SIGKILL');
    } catch {
      // It has left no process behind.
    }
  });
}

const PAGES = readdirSync(inProject('docs/guide'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/guide/${name}`)
  .filter((page) => stepsOf(page).length > 0);

test.each(PAGES)('each command of %s prints what is shown', { timeout: 600_000 }, async (page) => {
  const [cwd, port, steps] = [mkdtempSync(join(project, 'page-')), await freePort(), stepsOf(page)];
  for (const code of fenced(page, 'js')) writeFileSync(join(cwd, /^\/\/ (.+)/.exec(code)[1]), code);
  const variables = { ...env, PATH: `${project}/node_modules/.bin:${env.PATH}`, PAGEPRINT_PORT: port };
  const shell = spawn('sh', ['-c', scriptOf(steps, `http://127.0.0.1:${port}`)], {
    cwd,
    env: variables,
    detached: true,
    stdio: 'ignore',
  });
  stopAtEnd(shell);
  await once(shell, 'exit');
  steps.forEach(({ command, shown }, i) => {
    const [out, err, code] = ['out', 'err', 'code'].map((kind) =>
      readFileSync(join(cwd, `.${i}.${kind}`), 'utf8').trim(),
    );
    if (steps[i + 1]?.command !== 'echo $?') expect.soft(code, `${command}\n${err}`).toBe('0');
    if (shown !== '') expect.soft(out || err, command).toMatch(patternOf(shown));
  });
});

test('the install has neither the packages of rendering nor those of meaning', () => {
  const installed = readdirSync(join(project, 'node_modules'));
  expect(installed).toContain('better-sqlite3');
  expect(installed.filter((name) => /playwright|onnx|huggingface|third-party-web/.test(name))).toEqual([]);
});

test("the README's npm start serves the web page", async () => {
  expect(fenced('README.md', 'sh').map((text) => text.replace(/ +#.*/g, ''))).toEqual(['npm start\nnpm test\n']);
  const variables = { ...env, PAGEPRINT_PORT: '0', PAGEPRINT_DB: join(temporaryFolder(), 'pageprint.db') };
  const child = spawn('npm', ['start'], {
    cwd: inProject(''),
    env: variables,
    detached: true,
    stdio: ['ignore', 'pipe', 2],
  });
  stopAtEnd(child);
  let url;
  for await (const line of createInterface(child.stdout))
    if ((url = line.includes('"listening"') && JSON.parse(line).url)) break;
  expect(await (await fetch(url)).text()).toContain('Load the sample site');
});
