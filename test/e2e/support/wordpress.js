// A real WordPress in a temporary folder, with a MariaDB and a web server of its own, and the plugin from its zip.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { expect, onTestFinished } from 'vitest';
import { startEndpoint } from '../../support/meaning.js';
import { inProject } from '../../support/program.js';
import { startService } from '../../support/service.js';
import { paragraph } from '../../support/texts.js';
import { program } from './installed.js';

export const run = promisify(execFile);

const ROLES = ['administrator', 'editor', 'author'];
const PASSWORD = 'only-for-tests';
const MASTER_KEY = 'the-master-key-of-these-tests';

export const block = (text) => `<!-- wp:paragraph -->\n<p>${text}</p>\n<!-- /wp:paragraph -->`;

/** A paragraph block for each seed. */
export const blocks = (...seeds) => seeds.map((seed) => block(paragraph(seed))).join('\n\n');

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Starts a server, and waits until it says that it is ready. */
async function daemon(children, command, args, ready) {
  const child = spawn(command, args, { stdio: ['ignore', 'ignore', 'pipe'] });
  children.push(child);
  let log = '';
  child.stderr.on('data', (text) => (log = (log + text).slice(-10_000)));
  while (!ready.test(log)) {
    if (child.exitCode !== null) throw new Error(`${command} did not start: ${log}`);
    await sleep(50);
  }
}

async function startDatabase(folder, children) {
  const options = ['--no-defaults', `--datadir=${folder}/data`, '--innodb-log-file-size=8M'];
  const user = `--user=${userInfo().username}`;
  await run(program('mariadb-install-db'), [...options, user, '--auth-root-authentication-method=normal']);
  const only = ['--skip-networking', `--socket=${folder}/db.sock`, '--innodb-flush-log-at-trx-commit=0'];
  await daemon(children, program('mariadbd'), [...options, user, ...only], /ready for connections/);
  await run(program('mariadb'), ['--no-defaults', `--socket=${folder}/db.sock`, '-uroot', '-eCREATE DATABASE wp']);
}

function copyWordPress(folder, root, url) {
  const source = process.env.WORDPRESS_DIR ?? '/usr/share/wordpress';
  if (!existsSync(source)) throw new Error('Install wordpress, or name its folder in WORDPRESS_DIR.');
  const filter = (path) => !/^\/(wp-content|wp-config\.php|\.htaccess)$/.test(path.slice(source.length));
  cpSync(source, root, { recursive: true, dereference: true, filter });
  for (const name of ['plugins', 'themes/plain']) mkdirSync(`${root}/wp-content/${name}`, { recursive: true });
  writeFileSync(`${root}/wp-content/themes/plain/style.css`, '/* Theme Name: Plain */');
  writeFileSync(
    `${root}/wp-content/themes/plain/index.php`,
    '<?php while (have_posts()) { the_post(); the_content(); }',
  );
  cpSync(inProject('test/e2e/support/wordpress-site.php'), `${root}/wp-content/mu-plugins/site.php`);
  const constants = {
    ...{ DB_NAME: 'wp', DB_USER: 'root', DB_PASSWORD: '', DB_HOST: `localhost:${folder}/db.sock` },
    ...{ DB_CHARSET: 'utf8mb4', WP_HOME: url, WP_SITEURL: url, WP_DEFAULT_THEME: 'plain', FS_METHOD: 'direct' },
    ...{ WP_HTTP_BLOCK_EXTERNAL: true, AUTOMATIC_UPDATER_DISABLED: true, DISABLE_WP_CRON: true },
    ...{ WP_DEBUG: true, WP_DEBUG_DISPLAY: false, WP_DEBUG_LOG: `${folder}/php.log`, AUTOSAVE_INTERVAL: 3600 },
  };
  const defines = Object.entries(constants).map(([name, value]) => `define('${name}', ${JSON.stringify(value)});`);
  writeFileSync(
    `${root}/wp-config.php`,
    ['<?php', ...defines, "$table_prefix = 'wp_';", "require_once ABSPATH . 'wp-settings.php';"].join('\n'),
  );
}

/** A logged-in user, as plain HTTP. */
async function logIn(url, login) {
  const entered = await fetch(`${url}/wp-login.php`, {
    method: 'POST',
    body: new URLSearchParams({ log: login, pwd: PASSWORD }),
    redirect: 'manual',
  });
  const cookies = [...new Set(entered.headers.getSetCookie().map((line) => line.split(';')[0]))];

  async function send(path, { headers, ...options } = {}) {
    const response = await fetch(url + path, { ...options, headers: { cookie: cookies.join('; '), ...headers } });
    return { status: response.status, text: await response.text() };
  }
  const nonce = (await send('/wp-admin/admin-ajax.php?action=rest-nonce')).text;

  async function rest(method, path, body) {
    const headers = { 'x-wp-nonce': nonce, 'content-type': 'application/json' };
    const { status, text } = await send(`/wp-json/wp/v2${path}`, { method, headers, body: JSON.stringify(body) });
    return { status, body: JSON.parse(text) };
  }

  async function call(...request) {
    const { status, body } = await rest(...request);
    if (status >= 300) throw new Error(`${request[0]} ${request[1]} answered ${status}: ${JSON.stringify(body)}`);
    return body;
  }

  return {
    ...{ cookies, send, rest, call },
    form: (path, fields) => send(path, { method: 'POST', body: new URLSearchParams(fields) }),
    publish: (title, content, more) => call('POST', '/posts', { title, content, status: 'publish', ...more }),
    update: (id, changes) => call('POST', `/posts/${id}`, changes),
    read: (id) => call('GET', `/posts/${id}?context=edit`),
  };
}

export async function startWordPress() {
  const folder = mkdtempSync(join(tmpdir(), 'pageprint-wp-'));
  const root = join(folder, 'site');
  const children = [];

  async function stop() {
    const running = children.filter((child) => child.kill('SIGKILL'));
    await Promise.all(running.map((child) => once(child, 'close')));
    rmSync(folder, { recursive: true, force: true });
  }

  try {
    const host = `127.0.0.1:${await freePort()}`;
    const url = `http://${host}`;

    // Else each call of `php` would compile WordPress again.
    mkdirSync(join(folder, 'opcache'));
    const cached = ['enable_cli=1', 'file_cache_only=1', `file_cache=${folder}/opcache`].map(
      (line) => `-dopcache.${line}`,
    );

    /** Runs the body of a PHP function inside WordPress, with `$in`, and gives what it returns. */
    async function php(code, input = null, prelude = '') {
      const script = `$_SERVER['HTTP_HOST'] = '${host}'; ${prelude} require '${root}/wp-load.php';
        require_once ABSPATH . 'wp-admin/includes/admin.php';
        echo json_encode((function ($in) { global $wpdb; ${code} })(json_decode($argv[1], true)));`;
      const { stdout } = await run(program('php'), [...cached, '-r', script, '--', JSON.stringify(input)]).catch(
        (error) => {
          throw new Error(`PHP failed: ${error.stdout}\n${faults().join('\n')}`, { cause: error });
        },
      );
      return JSON.parse(stdout);
    }

    /** What PHP has logged since the last call, but for WordPress's own use of what newer PHP deprecates. */
    function faults() {
      const log = join(folder, 'php.log');
      const lines = existsSync(log) ? readFileSync(log, 'utf8').split('\n') : [];
      rmSync(log, { force: true });
      return lines.filter((line) => /plugins\/pageprint|pageprint[:_]|Pageprint\\|Fatal|database error/.test(line));
    }

    copyWordPress(folder, root, url);
    await startDatabase(folder, children);
    const zip = join(folder, 'pageprint.zip');
    cpSync(inProject('dist/pageprint-wordpress.zip'), zip);
    await php(
      `require ABSPATH . 'wp-admin/includes/upgrade.php';
      // Else the installer requests its own pages, to try out permalinks.
      add_filter('pre_http_request', fn () => new WP_Error('offline'));
      wp_install('Hill Notes', 'owner', 'owner@example.com', false, '', $in['password']);
      foreach ($in['roles'] as $role)
        wp_insert_user(['user_login' => $role, 'user_pass' => $in['password'], 'user_email' => "$role@example.com", 'role' => $role]);
      update_option('permalink_structure', '/%postname%/');
      update_option('timezone_string', 'Asia/Tokyo');`,
      { password: PASSWORD, roles: ROLES },
      "define('WP_INSTALLING', true);",
    );
    const installed = await php(
      `require ABSPATH . 'wp-admin/includes/class-wp-upgrader.php';
      flush_rewrite_rules(false);
      return [(new Plugin_Upgrader(new Automatic_Upgrader_Skin()))->install($in), activate_plugin('pageprint/pageprint.php')];`,
      zip,
    );
    expect(installed).toEqual([true, null]);
    const serving = ['-d', 'opcache.enable_cli=1', '-S', host, '-t', root];
    await daemon(children, program('php'), serving, /started/);
    const users = {};
    for (const role of ROLES) users[role] = await logIn(url, role);

    const configure = (settings) =>
      php(`update_option('pageprint_settings', $in + get_option('pageprint_settings', []));`, settings);

    /** Runs an event through wp-cron.php as if its time had come, and gives how many were scheduled. */
    async function cron(hook) {
      const count = await php(
        `$events = array_merge(...array_values(array_column(_get_cron_array(), $in)));
        _set_cron_array([]);
        foreach ($events as $event) wp_schedule_single_event(time() - 1, $in, $event['args']);
        delete_transient('doing_cron');
        return count($events);`,
        hook,
      );
      await (await fetch(`${url}/wp-cron.php`)).text();
      return count;
    }

    /** Empties the site, and connects it to a new service with a key that is limited to its needs. */
    async function connect(settings = {}) {
      let service = await startService({ keys: [MASTER_KEY] });
      const call = (method, path, body) => service.call(method, path, body, { authorization: `Bearer ${MASTER_KEY}` });
      const makeKey = async (access, more) => (await call('POST', '/v1/keys', { name: 'wp', access, ...more })).key;
      const key = await makeKey({ blog: 'write', shop: 'check' });
      await php(
        `foreach ([$wpdb->posts, $wpdb->postmeta, $wpdb->term_relationships] as $table) $wpdb->query("DELETE FROM $table");
        foreach (['test_mail', 'test_classic', 'test_constants', 'test_translations', 'pageprint_settings', 'pageprint_outage', 'pageprint_sweep', 'pageprint_schema', 'pageprint_installations', 'pageprint_mailed', 'pageprint_indexed'] as $name) delete_option($name);
        $wpdb->query('DROP TABLE IF EXISTS wp_pageprint_queue');
        _set_cron_array([]);
        add_option('pageprint_settings', $in);`,
        { url: service.url, key, collection: 'blog', timeout: 60, ...settings },
      );
      onTestFinished(() => expect(faults()).toEqual([]));
      const pages = async () => (await call('GET', '/v1/collections/blog/pages?limit=1000')).items;
      return {
        ...{ url: service.url, key, call, makeKey, pages },
        /** The paths of the pages in the site's collection. */
        paths: async () => (await pages()).map((page) => new URL(page.url).pathname).sort(),
        stop: () => service.stop(),
        /** Switches `meaning` on, and waits until the stored pages are embedded. */
        async matchByMeaning(settings) {
          await startEndpoint();
          await call('PUT', '/v1/collections/blog', { settings: { meaning: true, ...settings } });
          await service.catalog.embedder.finish();
        },
        async restart() {
          service = await startService({ keys: [MASTER_KEY], file: service.file });
          await configure({ url: service.url });
        },
      };
    }

    return { url, root, php, configure, cron, connect, stop, ...users };
  } catch (error) {
    await stop();
    throw error;
  }
}
