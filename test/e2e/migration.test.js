// A migration from its first scan to its launch, with real nginx and Chromium.
import { spawn } from 'node:child_process';
import { chmodSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { freePort } from '../support/postgres-server.js';
import { run, serve } from '../support/program.js';
import { temporaryFolder } from '../support/service.js';
import { linksTo } from '../support/site.js';
import { paragraph, titleOf } from '../support/texts.js';
import { settled, textOf, useChromium } from './support/browser.js';
import { program } from './support/installed.js';

const open = useChromium();

function writeSite(folder, pages) {
  const links = linksTo(...Object.keys(pages).map((path) => `/${path.replace('index.html', '')}`));
  for (const [path, seed] of Object.entries({ 'index.html': 'home', ...pages })) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), `<title>${titleOf(seed)}</title>${links}<main><p>${paragraph(seed)}</p></main>`);
  }
}

async function nginx(folder, port, site) {
  const scratch = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${kind};`);
  writeFileSync(
    join(folder, 'nginx.conf'),
    `daemon off; master_process off; pid nginx.pid; error_log stderr crit; events {}
     http { access_log off; ${scratch.join(' ')} server { listen 127.0.0.1:${port}; ${site} } }`,
  );
  const server = spawn(program('nginx'), ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr']);
  const ended = new Promise((resolve) => server.on('close', resolve));
  const stop = () => server.kill('SIGKILL') && ended;
  onTestFinished(stop);
  await expect
    .poll(() => fetch(`http://127.0.0.1:${port}`).then(({ ok }) => ok, String), { timeout: 30_000 })
    .toBe(true);
  return stop;
}

test('a person decides the doubtful rows by keyboard, nginx serves the export, and --verify passes', async () => {
  const [cwd, port] = [temporaryFolder(), await freePort()];
  const origin = `http://127.0.0.1:${port}`;
  chmodSync(cwd, 0o755);
  const doubtful = ['a', 'b', 'c', 'd'];
  const twins = doubtful.flatMap((seed, i) => [1, 2].map((twin) => [`twins/${i}${twin}/index.html`, seed]));
  writeSite(join(cwd, 'old'), {
    'café.html': 'moved',
    'same.html': 'same',
    'gone.html': 'gone',
    ...Object.fromEntries(doubtful.map((seed) => [`${seed}.html`, seed])),
  });
  writeSite(join(cwd, 'new'), { 'menu/index.html': 'moved', 'same.html': 'same', ...Object.fromEntries(twins) });
  const migrate = (...flags) => run(['migrate', origin, 'new', '--new-url', origin, ...flags], { cwd });
  const stopOld = await nginx(cwd, port, 'root old;');
  const { stdout } = await migrate();
  expect(stdout).toContain('8 old pages: 3 sure, 4 likely, 1 with no successor.');

  const service = await serve([], { cwd });
  const page = await open(`${service.url}${/open (\S+)/.exec(stdout)[1]}&show=likely`);
  await settled(page);
  const pressing = (key) => Promise.all([page.waitForEvent('load'), page.keyboard.press(key)]);
  await page
    .getByRole('link', { name: /^Review/ })
    .first()
    .focus();
  await pressing('Enter');
  expect(await page.locator('.pane .text').allInnerTexts()).toEqual(
    [1, 2].map(() => expect.stringContaining(paragraph('a', 5).slice(0, -1))),
  );
  const offered = () => page.locator('.successors .address').allInnerTexts();
  const [first] = await offered();
  await pressing('j');
  await pressing('k');
  await pressing('c');
  const [, second] = await offered();
  await pressing('2');
  await pressing('c');
  await pressing('d');
  await page.keyboard.press('e');
  await page.keyboard.type('/cddc');
  await pressing('Enter');
  expect(await textOf(page, '[role=alert]:visible')).toContain('the new site has no page at');
  await page.getByLabel('Another page').fill('/menu/');
  await pressing('Enter');
  await settled(page);
  expect(await textOf(page)).toContain('Likely 0');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'nginx' }).click(),
  ]);

  await migrate('--format', 'nginx', '-o', 'redirects.conf');
  expect(readFileSync(join(cwd, 'redirects.conf'), 'utf8')).toBe(readFileSync(await download.path(), 'utf8'));
  expect(await migrate('--verify')).toMatchObject({ code: 1, stdout: expect.stringContaining('4 wrong.') });
  await stopOld();
  await nginx(cwd, port, 'include redirects.conf; root new;');
  expect(await migrate('--verify')).toMatchObject({
    code: 0,
    stdout: 'Fetched 8 old URLs: each answers as the map says.\n',
  });
  const endOf = (path) => fetch(origin + path).then(({ ok, url }) => ok && url);
  expect(await Promise.all(doubtful.map((name) => endOf(`/${name}.html`)))).toEqual([
    first,
    second,
    false,
    `${origin}/menu/`,
  ]);
});
