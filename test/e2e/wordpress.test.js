import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text as bodyOf } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { reworded, sentencesOf, story } from '../support/meaning.js';
import { article, paragraph } from '../support/texts.js';
import { program } from './support/installed.js';
import { block, blocks, run, startWordPress } from './support/wordpress.js';

const TIDES = blocks('t1', 't2', 't3');
const PEARS = blocks('p1', 'p2', 'p3');
const AJAX = '/wp-admin/admin-ajax.php';
const SETTINGS = '/wp-admin/options-general.php?page=pageprint';
const LATER = { status: 'future', date_gmt: '2099-01-01T00:00:00' };

let wp, author, editor, administrator;
beforeAll(async () => {
  wp = await startWordPress();
  ({ author, editor, administrator } = wp);
}, 300_000);
afterAll(() => wp?.stop());

const fieldIn = (html, name) => new RegExp(`name="${name}" value="(\\w+)"`).exec(html)[1];
const autosaves = async (id) =>
  (await editor.call('GET', `/posts/${id}/autosaves?context=edit`)).map(({ content }) => content.raw);
const online = async (post) => (await fetch(post.link)).text();

/** What the block editor's script is given. */
async function editorState(user, { id }) {
  const { text } = await user.send(`/wp-admin/post.php?post=${id}&action=edit`);
  return JSON.parse(/pageprintEditor = (.*);/.exec(text)[1]);
}

const offered = async (user, post) => (await editorState(user, post)).edits.map(({ fields }) => fields.content);
const discardPath = async (user, post) => (await editorState(user, post)).edits[0].discardUrl.slice(wp.url.length);
const mail = () => wp.php(`return get_option('test_mail', []);`);
const dashboard = async (user) => (await user.send('/wp-admin/edit.php')).text;

/** Lets the time of every scheduled post come. */
async function publishScheduled() {
  await wp.php(
    `$due = gmdate('Y-m-d H:i:s', time() - 60);
    $wpdb->update($wpdb->posts, ['post_date_gmt' => $due, 'post_date' => get_date_from_gmt($due)], ['post_status' => 'future']);`,
  );
  return wp.cron('publish_future_post');
}

async function catchUp() {
  while ((await wp.cron('pageprint_sync')) > 0);
}

/** Gives a function that does what a button of the settings page does. */
async function settingsButtons() {
  const nonce = /data-nonce="(\w+)"/.exec((await administrator.send(SETTINGS)).text)[1];
  return async (action) =>
    JSON.parse((await administrator.form(AJAX, { action: `pageprint_${action}`, _ajax_nonce: nonce })).text);
}

/** Changes a post as an import of the database does, with no hook. */
const changeUnseen = ({ id }, fields) =>
  wp.php(`$wpdb->update($wpdb->posts, $in['fields'], ['ID' => $in['id']]);`, { id, fields });

/** Stands where the service should be, and lists the requests that it gets. */
async function impostor(answer) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    answer(response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

async function bulkPublish(user, posts) {
  const query = new URLSearchParams({ action: 'edit', bulk_edit: 'Update', post_type: 'post', _status: 'publish' });
  query.set('_wpnonce', fieldIn((await user.send('/wp-admin/edit.php')).text, '_wpnonce'));
  for (const { id } of posts) query.append('post[]', id);
  return (await user.send(`/wp-admin/edit.php?${query}`, { headers: { referer: `${wp.url}/wp-admin/edit.php` } })).text;
}

test('every PHP file of the installed zip parses', async () => {
  const folder = join(wp.root, 'wp-content/plugins/pageprint');
  const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.php'));
  expect(files).toEqual(expect.arrayContaining(['pageprint.php', 'uninstall.php', 'src/Gate.php']));
  for (const file of files)
    expect((await run(program('php'), ['-l', join(folder, file)])).stdout).toMatch(/^No syntax errors/);
});

describe('the check', () => {
  test('publishes an original, refuses its copy, warns of a stitched draft, and passes an edit', async () => {
    const service = await wp.connect();
    const original = await author.publish('Tides', TIDES, { date_gmt: '2020-03-01T20:00:00' });
    expect(original).toMatchObject({ status: 'publish', pageprint: null });
    expect(await service.pages()).toMatchObject([
      { url: original.link, title: 'Tides', publishedAt: '2020-03-01T20:00:00.000Z' },
    ]);

    const text = `${TIDES}\n\n${block('C:\\tides\\ "é" isn\'t 🌊')}`;
    const copy = await author.publish('Tides', text);
    expect(copy).toMatchObject({ status: 'draft', slug: '', content: { raw: text } });
    expect(copy.pageprint).toMatchObject({ outcome: 'blocked', sources: [{ url: original.link, title: 'Tides' }] });
    expect(copy.pageprint.message).toMatch(/\d+%.*\/tides/);
    expect(await wp.php('return get_post($in)->post_date_gmt;', copy.id)).toBe('0000-00-00 00:00:00');

    const pears = await author.publish('Pears', PEARS);
    const stitched = await author.publish('Stitched', blocks('t1', 'p2', 'own'));
    expect(stitched).toMatchObject({ status: 'publish', pageprint: { outcome: 'warned' } });
    expect(stitched.pageprint.sources.map(({ url }) => url).sort()).toEqual([pears.link, original.link]);

    const edited = await author.update(original.id, { content: `${TIDES}\n\n${blocks('more')}` });
    expect(edited).toMatchObject({ status: 'publish', pageprint: null });
    const [{ id }] = (await service.pages()).filter(({ url }) => url === original.link);
    expect((await service.call('GET', `/v1/collections/blog/pages/${id}`)).text).toContain(paragraph('more'));

    const rewritten = await author.update(copy.id, { status: 'publish', title: 'New', content: blocks('n1', 'n2') });
    expect(rewritten).toMatchObject({ status: 'publish', slug: 'new', pageprint: null });
    expect(await service.paths()).toEqual(['/new/', '/pears/', '/stitched/', '/tides/']);
    expect(await (await fetch(`${wp.url}/wp-json/wp/v2/posts/${stitched.id}`)).json()).not.toHaveProperty('pageprint');
  });

  test('a refused edit leaves the live post as it was, and outlasts all later saves until it is discarded', async () => {
    await wp.connect();
    await author.publish('Tides', TIDES);
    const pears = await author.publish('Pears', PEARS);
    const text = `${TIDES}\n\n${block('a\\b')}`;

    const refused = await author.rest('POST', `/posts/${pears.id}`, { content: text, slug: 'x', format: 'aside' });
    expect(refused).toMatchObject({ status: 409, body: { code: 'pageprint_blocked' } });
    const { content, slug, status, modified, format } = pears;
    expect(await author.read(pears.id)).toMatchObject({ content, slug, status, modified, format });
    expect(await online(pears)).toContain(paragraph('p1'));

    expect(await autosaves(pears.id)).toEqual([text]);

    await author.call('POST', `/posts/${pears.id}/autosaves`, { content: blocks('typing') });
    await author.update(pears.id, { content: `${PEARS}\n\n${blocks('p4')}` });
    for (let again = 0; again < 2; again++) await author.rest('POST', `/posts/${pears.id}`, { content: TIDES });
    expect((await editorState(author, pears)).edits).toMatchObject([
      { fields: { content: TIDES } },
      { fields: { content: text, slug: 'x', format: 'aside' } },
    ]);

    expect(await offered(editor, pears)).toEqual([]);
    expect((await editor.send(await discardPath(author, pears))).status).toBe(403);
    await author.send(await discardPath(author, pears));
    expect(await offered(author, pears)).toEqual([text]);
    await author.send(await discardPath(author, pears));
    expect([await autosaves(pears.id), (await author.read(pears.id)).pageprint]).toEqual([[], null]);
  });

  test('a refused edit keeps its footnotes, and the live post its own', async () => {
    await wp.connect();
    await author.publish('Tides', TIDES);
    const pears = await author.publish('Pears', PEARS);
    const [live, first, second] = ['Live', 'A "first" \\', 'Second'].map((content) =>
      JSON.stringify([{ id: 'a', content }]),
    );
    await wp.php(`update_post_meta($in[0], 'footnotes', $in[1]);`, [pears.id, live]);

    await author.rest('POST', `/posts/${pears.id}`, { content: TIDES, meta: { footnotes: first } });
    await wp.php(`wp_update_post(wp_slash($in));`, {
      ID: pears.id,
      post_content: TIDES,
      meta_input: { footnotes: second },
    });
    const { edits } = await editorState(author, pears);
    expect(edits.map(({ fields }) => fields.meta.footnotes)).toEqual([second, first]);
    expect(await wp.php(`return get_post_meta($in, 'footnotes', true);`, pears.id)).toBe(live);
  });

  test('a refused edit that the last release kept as an autosave outlasts the next autosave', async () => {
    await wp.connect();
    const pears = await author.publish('Pears', PEARS);
    await author.call('POST', `/posts/${pears.id}/autosaves`, { content: TIDES });
    await wp.php(`add_post_meta($in[0], '_pageprint_held', $in[1]);`, [pears.id, pears.author]);
    await author.call('POST', `/posts/${pears.id}/autosaves`, { content: blocks('typing') });
    expect(await offered(author, pears)).toEqual([TIDES]);
  });

  test("another plugin's calls are checked too", async () => {
    const service = await wp.connect();
    await author.publish('Tides', TIDES);
    const pears = await author.publish('Pears \\ "quoted"', `${PEARS}\n\n${block('a\\b')}`);
    const id = await wp.php(
      `wp_update_post(['ID' => $in['id'], 'post_title' => 'Other', 'post_content' => $in['text']]);
      return wp_insert_post(['post_title' => 'Forced', 'post_content' => $in['text'], 'post_status' => 'publish']);`,
      { id: pears.id, text: TIDES },
    );
    expect(await author.read(pears.id)).toMatchObject({
      status: 'publish',
      title: pears.title,
      content: pears.content,
    });
    expect(await editor.read(id)).toMatchObject({ status: 'draft', pageprint: { outcome: 'blocked' } });

    await wp.php('wp_publish_post($in);', id);
    expect(await editor.read(id)).toMatchObject({ status: 'publish', pageprint: { outcome: 'warned' } });
    expect(await service.paths()).toContain(new URL((await editor.read(id)).link).pathname);
  });

  test.for([
    ['no user', ''],
    ['a user who cannot edit the post', 'author'],
  ])("a plugin's refused edit with %s is told to the plugin, and offered to the editors", async ([, login]) => {
    await wp.connect();
    await author.publish('Tides', TIDES);
    const pears = await editor.publish('Pears', PEARS);
    const update = (text) =>
      wp.php(
        `wp_set_current_user(get_user_by('login', $in['login'])->ID ?? 0);
        add_action('pageprint_checked', function ($id, $report) use (&$told) { $told = [$id, $report['refused']]; }, 10, 2);
        $result = wp_update_post(['ID' => $in['id'], 'post_content' => $in['text']], true);
        return [$result, $told];`,
        { id: pears.id, text, login },
      );

    expect(await update(TIDES)).toEqual([pears.id, [pears.id, true]]);
    expect(await online(pears)).toContain(paragraph('p1'));
    await editor.update(pears.id, { content: `${PEARS}\n\n${blocks('p4')}` });
    expect([await offered(editor, pears), await offered(administrator, pears)]).toEqual([[TIDES], [TIDES]]);
    const [{ id }] = (await editorState(editor, pears)).edits;
    await wp.php(`update_option('test_classic', 1);`);
    const classic = await editor.send(`/wp-admin/post.php?post=${pears.id}&action=edit&pageprint-held=${id}`);
    expect(/<textarea[^>]*name="content"[^]*?<\/textarea>/.exec(classic.text)[0]).toContain(paragraph('t1'));
    await wp.php(`delete_option('test_classic');`);

    await editor.send(await discardPath(editor, pears));
    expect([await offered(administrator, pears), await autosaves(pears.id)]).toEqual([[], []]);

    await update(TIDES);
    expect(await update(blocks('n1', 'n2'))).toEqual([pears.id, [pears.id, false]]);
    expect(await offered(editor, pears)).toEqual([]);

    await update(TIDES);
    await editor.update(pears.id, { content: TIDES, pageprint_override: true });
    expect(await online(pears)).toContain(paragraph('t1'));
    expect(await offered(editor, pears)).toEqual([]);
  });

  test('of two copies that are checked at the same moment, the second to go out is warned by mail', async () => {
    await wp.connect();
    const slow = await author.publish('Slow', TIDES, { status: 'draft' });
    const quick = await editor.publish('Quick', TIDES, { status: 'draft' });
    await wp.php(
      `$publish = fn ($id) => wp_update_post(['ID' => $id, 'post_status' => 'publish']);
      // Between the check of one and its write.
      add_action('pre_post_update', fn ($id) => $id === $in[0] && $publish($in[1]));
      $publish($in[0]);`,
      [slow.id, quick.id],
    );
    const first = await editor.read(quick.id);
    expect(first).toMatchObject({ status: 'publish', pageprint: null });
    expect((await author.read(slow.id)).pageprint).toMatchObject({ outcome: 'warned', sources: [{ url: first.link }] });
    expect(await mail()).toMatchObject([{ to: 'author@example.com' }]);
  });

  test('a page does not pass as the post whose address it takes', async () => {
    await wp.connect();
    await author.publish('Tides', TIDES);
    const page = await editor.call('POST', '/pages', { title: 'Tides', content: TIDES, status: 'publish' });
    expect(page).toMatchObject({ status: 'draft', pageprint: { outcome: 'blocked' } });
  });

  test('a private or protected copy is checked when it goes public, and stays hidden', async () => {
    const service = await wp.connect();
    await author.publish('Tides', TIDES);
    const secret = await author.publish('Secret', TIDES, { status: 'private' });
    const locked = await author.publish('Locked', TIDES, { password: 'sesame' });
    expect([secret.status, locked.status]).toEqual(['private', 'publish']);

    expect(await author.update(secret.id, { status: 'publish' })).toMatchObject({ status: 'private' });
    expect((await author.rest('POST', `/posts/${locked.id}`, { password: '' })).status).toBe(409);
    expect(await author.read(locked.id)).toMatchObject({ status: 'publish', password: 'sesame' });
    expect(await service.paths()).toEqual(['/tides/']);
  });

  test('only those with the capability override it, and only for that text', async () => {
    const service = await wp.connect();
    await author.publish('Tides', TIDES, { date_gmt: '2020-01-01T00:00:00' });
    await author.publish('Pears', PEARS, { date_gmt: '2020-01-01T00:00:00' });
    const copy = await author.publish('Copy', TIDES);
    const anyway = { status: 'publish', pageprint_override: true };

    expect((await author.rest('POST', `/posts/${copy.id}`, anyway)).body.code).toBe('pageprint_cannot_override');
    expect(await editor.update(copy.id, { status: 'publish' })).toMatchObject({ status: 'draft' });
    const forced = await editor.update(copy.id, anyway);
    expect(forced).toMatchObject({ status: 'publish', pageprint: { outcome: 'overridden' } });
    expect(await service.paths()).toContain('/copy/');
    expect((await author.rest('POST', `/posts/${copy.id}`, { content: PEARS })).status).toBe(409);

    await wp.php(`get_role('editor')->add_cap('pageprint_override', false);`);
    onTestFinished(() => wp.php(`get_role('editor')->remove_cap('pageprint_override');`));
    expect((await editor.rest('POST', `/posts/${copy.id}`, { content: PEARS, ...anyway })).status).toBe(403);
  });

  test('it reads reusable blocks and the text inside shortcodes, and no dynamic block', async () => {
    const service = await wp.connect();
    const reusable = await editor.call('POST', '/blocks', { title: 'Shared', content: TIDES, status: 'publish' });
    const use = `<!-- wp:block {"ref":${reusable.id}} /-->`;
    const latest = '<!-- wp:latest-posts {"displayPostContent":true,"displayPostContentRadio":"full_post"} /-->';
    await editor.publish('Pears', PEARS);
    await editor.publish('Tides', `<!-- wp:group --><div>${use}</div><!-- /wp:group -->${latest}`);
    const [{ id }] = (await service.pages()).filter(({ title }) => title === 'Tides');
    const stored = async () => (await service.call('GET', `/v1/collections/blog/pages/${id}`)).text;
    expect(await stored()).toBe(article('t1', 't2', 't3'));

    const copy = await editor.publish('Copy', `[box size="2"]${article('t1', 't2', 't3')}[/box]`);
    expect(copy.pageprint).toMatchObject({ outcome: 'blocked', sources: [{ share: 1 }] });

    await editor.call('POST', `/blocks/${reusable.id}`, { content: blocks('r1', 'r2') + use });
    expect(await stored()).toBe(article('r1', 'r2'));
  });

  test("a post's overrides stand in for the text of a synced pattern", async () => {
    const service = await wp.connect();
    const bindings = { __default: { source: 'core/pattern-overrides' } };
    const paragraph = (metadata, text) =>
      `<!-- wp:paragraph ${JSON.stringify({ metadata })} --><p>${text}</p><!-- /wp:paragraph -->`;
    const open = paragraph({ name: 'Story', bindings }, article('t1', 't2', 't3'));
    const content = `<!-- wp:group --><div>${open}</div><!-- /wp:group -->${paragraph({ name: 'End' }, 'The end.')}`;
    const pattern = await editor.call('POST', '/blocks', { title: 'Form', content, status: 'publish' });
    const use = (content) => `<!-- wp:block ${JSON.stringify({ ref: pattern.id, content })} /-->`;
    await editor.publish('As it is', use());

    const own = article('r1');
    const post = await editor.publish('Filled in', use({ Story: { content: own }, End: { content: 'Not bound.' } }));
    expect(post.status).toBe('publish');
    const [{ id }] = (await service.pages()).filter(({ title }) => title === 'Filled in');
    expect((await service.call('GET', `/v1/collections/blog/pages/${id}`)).text).toBe(`${own}\nThe end.`);
  });

  test('sister collections count, and a missing one does not switch the check off', async () => {
    const service = await wp.connect({ sisters: ['shop'] });
    const first = await author.publish('Tides', TIDES);
    expect(first).toMatchObject({ status: 'publish', pageprint: { message: expect.stringMatching(/sister.*shop/) } });
    expect((await author.publish('Copy', TIDES)).status).toBe('draft');

    const url = 'https://shop.example/pears';
    await service.call('POST', '/v1/collections/shop/pages', { url, html: PEARS });
    const copy = await author.publish('Pears', PEARS);
    expect(copy).toMatchObject({ status: 'draft', pageprint: { sources: [{ collection: 'shop', url }] } });
  });

  test('Quick Edit and Bulk Edit are checked, and say so with the sources escaped', async () => {
    await wp.connect();
    const first = await editor.publish('&lt;img src=x&gt; Tides', TIDES, { status: 'draft' });
    const second = await editor.publish('Copy', TIDES, { status: 'draft' });
    const list = await bulkPublish(editor, [first, second]);
    expect([(await editor.read(first.id)).status, (await editor.read(second.id)).status]).toEqual(['publish', 'draft']);
    expect(list).toMatch(/notice-error pageprint-report.*Copy.*Not published.*&lt;img src=x&gt; Tides \(100%\)/);
    expect(list).not.toContain('<img src=x');
    expect((await editor.send('/wp-admin/edit.php')).text).not.toContain('pageprint-report');

    const third = await editor.publish('Third', TIDES, { status: 'draft' });
    const row = await editor.form(AJAX, {
      ...{ action: 'inline-save', _inline_edit: fieldIn(list, '_inline_edit'), screen: 'edit-post', post_view: 'list' },
      ...{ post_type: 'post', post_ID: third.id, post_title: 'Third', _status: 'publish' },
    });
    expect(row.text).toMatch(/status-draft[^]*Not published/);
    expect(row.text).toContain(`href="${(await editor.read(first.id)).link}"`);
  });
});

describe('a rewrite', () => {
  const REWRITE = block(reworded(story('bees')));

  async function publishOriginal(settings) {
    const service = await wp.connect();
    const original = await author.publish('Bees', block(story('bees').replace(' ', ' &lt;img&gt; ')));
    await service.matchByMeaning(settings);
    return original;
  }

  test('is shown with a few sentences and their sources, as text, in the editor, the list and the mail', async () => {
    const original = await publishOriginal();
    const lines = sentencesOf('bees', 3).map(
      (one, i) => `“${reworded(one)}” says the same as “${i > 0 ? one : one.replace(' ', ' <img> ')}”`,
    );
    const draft = await author.publish('Later', REWRITE, { status: 'draft' });
    await wp.php('wp_publish_post($in);', draft.id);
    const { report } = await editorState(author, draft);
    expect(report).toMatchObject({ outcome: 'warned', sources: [{ url: original.link }], reworded: lines });
    expect(report.message).toMatch(/^This reads as a (rewrite|translation)/);
    expect(await dashboard(author)).toContain(lines[0].replace('<img>', '&lt;img&gt;'));
    expect(await mail()).toMatchObject([{ message: expect.stringContaining(lines.join('\n\n')) }]);
    const edited = await author.update(original.id, { content: `${original.content.raw}${blocks('more')}` });
    expect(edited.pageprint).toBeNull();
  });

  test.each([
    ['polylang', ({ id }) => ({ begun: `from_post=${id}&new_lang=de`, form: { post_tr_lang: { en: id } } })],
    ['wpml', () => ({ begun: 'trid=7&lang=de', form: { icl_trid: 7 } })],
  ])('is refused, unless %s has it as a translation or is about to', async (plugin, fieldsFor) => {
    const original = await publishOriginal({ onRewrite: 'block' });
    const { begun, form } = fieldsFor(original);
    const link = (group) => wp.php(`update_option('test_translations', $in);`, { [plugin]: group });
    async function expectPublished({ id }, changes) {
      expect(await author.update(id, changes)).toMatchObject({ status: 'publish', pageprint: null });
      await author.update(id, { status: 'draft' });
    }
    await link({ en: original.id });
    const refused = await author.publish('Bienen', REWRITE);
    expect(refused).toMatchObject({ status: 'draft', pageprint: { outcome: 'blocked' } });

    const { text } = await author.send(`/wp-admin/post-new.php?${begun}`);
    await expectPublished({ id: /"postId":(\d+),"route"/.exec(text)[1] }, { content: REWRITE, status: 'publish' });
    const byForm = `$_POST = $in; wp_update_post(['ID' => $in['post_ID'], 'post_status' => 'publish']);
      $status = get_post_status($in['post_ID']);
      wp_update_post(['ID' => $in['post_ID'], 'post_status' => 'draft']);
      return $status;`;
    expect(await wp.php(byForm, { ...form, post_ID: refused.id })).toBe('publish');
    if (plugin === 'polylang') await expectPublished(refused, { status: 'publish', translations: { en: original.id } });
    await link({ en: original.id, de: refused.id });
    await expectPublished(refused, { status: 'publish' });
  });

  test('is none if a filter names its source as a translation, and no field is sent without one', async () => {
    const original = await publishOriginal({ onRewrite: 'block' });
    const answers = await wp.php(
      `$isSent = array_key_exists('translations', Pageprint\\Page::of(get_post($in['id'])));
      add_filter('pageprint_translations', fn () => [$in['link']]);
      return [$isSent, get_post_status(wp_insert_post(['post_content' => $in['text'], 'post_status' => 'publish']))];`,
      { id: original.id, link: original.link, text: REWRITE },
    );
    expect(answers).toEqual([false, 'publish']);
  });
});

describe('a scheduled post', () => {
  test('is checked when it is scheduled, and again when its time comes', async () => {
    const service = await wp.connect();
    const embed = `${TIDES}<iframe src="/map"></iframe>`;
    const overtaken = await editor.publish('Overtaken', embed, LATER);
    const fine = await editor.publish('Pears', PEARS, LATER);
    expect([overtaken.status, fine.status, await service.paths()]).toEqual(['future', 'future', []]);
    const original = await author.publish('Tides', TIDES);
    const copy = await author.publish('Copy', TIDES, LATER);
    expect(copy).toMatchObject({ status: 'draft', date_gmt: LATER.date_gmt, pageprint: { status: 'future' } });
    await editor.publish('Forced', TIDES, { ...LATER, pageprint_override: true });

    expect(await publishScheduled()).toBe(3);
    expect(await editor.read(overtaken.id)).toMatchObject({
      ...{ status: 'draft', content: { raw: embed } },
      pageprint: { outcome: 'blocked' },
    });
    expect(await editor.read(fine.id)).toMatchObject({ status: 'publish', pageprint: null });
    expect(await service.paths()).toEqual(['/forced/', '/pears/', '/tides/']);
    expect(await mail()).toMatchObject([{ to: 'editor@example.com', message: expect.stringContaining(original.link) }]);
  });

  test('goes out while the service is down, or waits for it if the site chose so', async () => {
    const service = await wp.connect();
    const first = await author.publish('Tides', TIDES, LATER);
    await service.stop();
    await publishScheduled();
    expect(await author.read(first.id)).toMatchObject({ status: 'publish', pageprint: { outcome: 'unchecked' } });

    await wp.configure({ when_down: 'hold' });
    const second = await author.publish('Pears', PEARS, LATER);
    await publishScheduled();
    expect(await author.read(second.id)).toMatchObject({ status: 'future', pageprint: { outcome: 'held' } });
    await service.restart();
    expect(await wp.cron('publish_future_post')).toBe(1);
    expect(await author.read(second.id)).toMatchObject({ status: 'publish', pageprint: null });
  });

  test('that waits for the service stays scheduled when it is saved, and is still checked', async () => {
    const service = await wp.connect({ when_down: 'hold' });
    await author.publish('Tides', TIDES);
    const posts = [];
    for (const seed of ['a', 'b', 'c', 'd', 'e']) posts.push(await author.publish(seed, blocks(seed), LATER));
    const [retitled, hurried, copied, byPlugin, postponed] = posts.map(({ id }) => id);
    await service.stop();
    await publishScheduled();

    const waiting = { status: 'future', pageprint: { outcome: 'held', message: expect.stringMatching(/tried again/) } };
    expect(await author.update(retitled, { title: 'New' })).toMatchObject({ ...waiting, title: { raw: 'New' } });
    expect(await author.update(hurried, { status: 'publish' })).toMatchObject(waiting);
    expect(await author.update(copied, { content: TIDES })).toMatchObject(waiting);
    await wp.php(`wp_update_post(['ID' => $in, 'post_excerpt' => 'Short']);`, byPlugin);
    expect(await author.read(byPlugin)).toMatchObject(waiting);
    const late = await author.publish('f', blocks('f'), { status: 'future', date_gmt: '2020-01-01T00:00:00' });
    expect(late).toMatchObject(waiting);
    expect(await author.update(postponed, LATER)).toMatchObject({ status: 'future', pageprint: null });
    const retriesSoon = await wp.php(
      `return array_map(fn ($id) => (wp_next_scheduled('publish_future_post', [$id]) ?: INF) <= time() + 300, $in);`,
      [retitled, hurried, copied, byPlugin, late.id, postponed],
    );
    expect(retriesSoon).toEqual([true, true, true, true, true, false]);

    await service.restart();
    await wp.cron('publish_future_post');
    expect(await service.paths()).toEqual(['/a/', '/b/', '/d/', '/f/', '/tides/']);
    expect(await author.read(copied)).toMatchObject({ status: 'draft', pageprint: { outcome: 'blocked' } });
  });
});

describe('the index', () => {
  test('follows a post through every state, and a deletion frees its text', async () => {
    const service = await wp.connect();
    const { id } = await author.publish('Tides', TIDES);
    for (const [changes, paths] of [
      [{ slug: 'moved' }, ['/moved/']],
      [{ status: 'draft' }, []],
      [{ status: 'publish' }, ['/moved/']],
      [{ status: 'private' }, []],
      [{ status: 'publish' }, ['/moved/']],
      [{ password: 'sesame' }, []],
      [{ password: '' }, ['/moved/']],
    ]) {
      await author.update(id, changes);
      expect(await service.paths(), JSON.stringify(changes)).toEqual(paths);
    }
    await author.call('DELETE', `/posts/${id}`);
    expect(await service.paths()).toEqual([]);
    await wp.php(`add_filter('wp_untrash_post_status', fn () => 'publish'); wp_untrash_post($in);`, id);
    expect(await service.paths()).toEqual(['/moved/']);

    const copy = await author.publish('Copy', TIDES);
    expect(copy.status).toBe('draft');
    await author.call('DELETE', `/posts/${id}?force=true`);
    expect(await author.update(copy.id, { status: 'publish' })).toMatchObject({ status: 'publish', pageprint: null });
    expect(await service.paths()).toEqual(['/copy/']);
  });

  test('takes what a scan stored for the post itself, also when it moves or is trashed', async () => {
    const service = await wp.connect({ url: '' });
    const tides = await author.publish('Tides', TIDES);
    const pears = await author.publish('Pears', PEARS);
    const parent = await editor.call('POST', '/pages', { title: 'Guides', content: blocks('g'), status: 'publish' });
    const page = { title: 'Knots', content: blocks('k'), status: 'publish', parent: parent.id };
    for (const { link, content } of [tides, pears, await editor.call('POST', '/pages', page)])
      await service.call('POST', '/v1/collections/blog/pages', { url: link, html: content.raw });
    await wp.configure({ url: service.url });

    const moved = await author.update(tides.id, { slug: 'moved', content: `${TIDES}\n\n${block('More.')}` });
    expect(moved).toMatchObject({ status: 'publish', pageprint: null });
    await author.call('DELETE', `/posts/${pears.id}`);
    await editor.call('POST', `/pages/${parent.id}`, { slug: 'help' });
    expect(await service.paths()).toEqual(['/help/', '/help/knots/', '/moved/']);
  });

  test('keeps apart the posts of a network whose sites share it', async () => {
    const service = await wp.connect();
    const { id } = await author.publish('Tides', TIDES);
    await wp.php(`require ABSPATH . 'wp-admin/includes/upgrade.php';
      foreach ($wpdb->tables('ms_global') as $name => $table) $wpdb->$name = $table;
      install_network();
      populate_network(1, $_SERVER['HTTP_HOST'], 'owner@example.com', 'Hills', '/', false);
      $GLOBALS['wp_rewrite']->set_permalink_structure('/%postname%/');
      flush_rewrite_rules(false);`);
    // Only this process is a network, so the other tests keep their single site.
    const network = `define('MULTISITE', true); define('SUBDOMAIN_INSTALL', false); $_SERVER['REQUEST_URI'] = '/';`;
    const result = await wp.php(
      `$settings = get_option('pageprint_settings');
      $site = wp_insert_site(['domain' => '127.0.0.1', 'path' => '/second/']);
      switch_to_blog($site);
      update_option('pageprint_settings', $settings);
      $publish = fn ($text, $id) => get_post(wp_insert_post(['import_id' => $id, 'post_content' => $text, 'post_status' => 'publish']));
      wp_delete_post($in['id'], true);
      $posts = [$publish($in['own'], $in['id']), $publish($in['copy'], 0)];
      restore_current_blog();
      do_action('activate_pageprint/pageprint.php', true);
      $sweep = get_blog_option($site, 'pageprint_sweep');
      wp_delete_site($site);
      return [array_column($posts, 'post_status'), $posts[0]->ID, (bool) $sweep, $wpdb->get_col("SHOW TABLES LIKE '%pageprint%'")];`,
      { id, own: PEARS, copy: TIDES },
      network,
    );
    expect(result).toEqual([['publish', 'draft'], id, true, ['wp_pageprint_queue']]);
    const sameNumber = { id: expect.stringMatching(new RegExp(`-${id}$`)) };
    expect(await service.pages()).toMatchObject([sameNumber, sameNumber]);
  });

  test('drops a post type that is no longer covered, which is then not checked', async () => {
    const service = await wp.connect({ post_types: ['post', 'page'] });
    await author.publish('Tides', TIDES);
    await editor.call('POST', '/pages', { title: 'Pears', content: PEARS, status: 'publish' });
    await wp.configure({ post_types: ['post'] });
    await wp.cron('pageprint_sync');
    const copy = await editor.call('POST', '/pages', { title: 'Copy', content: TIDES, status: 'publish' });
    expect([copy.status, await service.paths()]).toEqual(['publish', ['/tides/']]);
  });

  test('takes existing posts in batches, and resumes after a failure', async () => {
    const service = await wp.connect({ url: '' });
    await wp.php(
      `foreach ($in as $i => $text) wp_insert_post(['post_title' => "Old $i", 'post_content' => $text, 'post_status' => $i < 45 ? 'publish' : 'draft']);`,
      Array.from({ length: 47 }, (_, i) => blocks(`old${i}`)),
    );
    await wp.configure({ url: service.url });
    const ask = await settingsButtons();

    expect(await ask('index')).toMatchObject({ ok: true, total: 45, waiting: 45 });
    expect(await ask('step')).toMatchObject({ ok: true, total: 45, waiting: 25 });
    await service.stop();
    expect(await ask('step')).toMatchObject({ ok: false, waiting: 25, message: expect.stringMatching(/not answer/) });
    await service.restart();
    await catchUp();
    expect(await service.paths()).toHaveLength(45);
  });

  test('catches up on activation with what happened while the plugin was inactive', async () => {
    const service = await wp.connect();
    const ids = [];
    for (const seed of ['a', 'b', 'c', 'kept']) ids.push((await author.publish(seed, blocks(seed))).id);
    await wp.php(`deactivate_plugins('pageprint/pageprint.php');`);
    try {
      await author.call('DELETE', `/posts/${ids[0]}?force=true`);
      await author.update(ids[1], { status: 'draft' });
      await author.update(ids[2], { password: 'sesame' });
      await author.publish('New', blocks('new'));
    } finally {
      await wp.php(`activate_plugin('pageprint/pageprint.php');`);
    }
    expect(await service.paths()).toEqual(['/a/', '/b/', '/c/', '/kept/']);
    await catchUp();
    expect(await service.paths()).toEqual(['/kept/', '/new/']);
  });

  test("is rid of the site's withdrawn posts by indexing, however long the list, and of no other page", async () => {
    const service = await wp.connect();
    const gone = await author.publish('Gone', TIDES);
    const [{ id }] = await service.pages();
    await changeUnseen(gone, { post_status: 'draft' });
    const others = [`${id}-1`, `${id}x`, `wp-other-${gone.id}`, ...Array.from({ length: 1000 }, (_, i) => `a${i}`)];
    await wp.php(
      `(new Pageprint\\Client())->store(array_map(fn ($id) => ['id' => $id, 'text' => "Page $id"], $in));`,
      others,
    );
    const ask = await settingsButtons();

    expect(await ask('index')).toMatchObject({ ok: true, done: false, waiting: 0 });
    expect(await ask('step')).toMatchObject({ ok: true, done: false, waiting: 0 });
    await service.stop();
    expect(await ask('step')).toMatchObject({ ok: false, done: false, message: expect.stringMatching(/not answer/) });
    await service.restart();
    expect(await ask('step')).toMatchObject({ ok: true, done: false, waiting: 1 });
    expect(await ask('step')).toMatchObject({ ok: true, done: true });
    const { next } = await service.call('GET', '/v1/collections/blog/pages?limit=1000');
    const { items } = await service.call('GET', `/v1/collections/blog/pages?cursor=${next}`);
    expect(items.map((page) => page.id)).toEqual(others.slice(0, 3));
  });

  test('never has a post refused or warned for one that is no longer published', async () => {
    const service = await wp.connect();
    for (const [title, text] of Object.entries({ Tides: TIDES, Pears: PEARS }))
      await changeUnseen(await author.publish(title, text), { post_status: 'draft' });
    const passed = { status: 'publish', pageprint: null };
    const again = await author.publish('Again', TIDES);
    expect(again).toMatchObject(passed);
    expect(await author.publish('Part', blocks('p1', 'p2', 'own'))).toMatchObject(passed);
    expect(await service.paths()).toEqual(['/again/', '/part/']);

    await changeUnseen(await editor.publish('Forced', TIDES, { pageprint_override: true }), { post_status: 'trash' });
    expect((await author.publish('Copy', TIDES)).pageprint).toMatchObject({
      outcome: 'blocked',
      sources: [{ url: again.link }],
    });

    await changeUnseen(again, { post_status: 'draft' });
    await wp.configure({ key: await service.makeKey({ blog: 'check' }) });
    expect(await author.publish('Cannot delete', TIDES)).toMatchObject({
      status: 'publish',
      pageprint: { outcome: 'unchecked', message: expect.stringMatching(/no longer published.*403/) },
    });
  });

  test('a post that the service cannot take is reported, and holds up no other', async () => {
    const service = await wp.connect();
    const ids = [];
    for (const [title, text] of Object.entries({ Tides: TIDES, Pears: PEARS }))
      ids.push((await author.publish(title, text)).id);
    const waiting = await wp.php(
      `add_filter('pageprint_page', fn ($page, $post) => $page + ($post->ID === $in[0] ? ['lang' => '?'] : []), 10, 2);
      foreach ($in as $id) wp_update_post(['ID' => $id, 'post_name' => "new-$id"]);
      Pageprint\\Sync::sendOwnChanges();
      return Pageprint\\Queue::size();`,
      ids,
    );
    expect([waiting, await service.paths()]).toEqual([0, [`/new-${ids[1]}/`, '/tides/']]);
    expect((await author.read(ids[0])).pageprint.message).toMatch(/could not index.*lang/);
  });
});

describe('a copy of the site', () => {
  const moved = "define('WP_HOME', 'http://127.0.0.1:1');";

  test.for([
    ['at another address', moved, ''],
    ['marked as staging', "define('WP_ENVIRONMENT_TYPE', 'staging');", ''],
    ['made with the last release', moved, "delete_option('pageprint_installations');"],
  ])("%s checks posts, and leaves the live site's pages alone", async ([, config, upgrade]) => {
    const service = await wp.connect();
    const [older, newer] = [await author.publish('Tides', TIDES), await author.publish('Pears', PEARS)];
    const pages = await service.pages();
    const status = await wp.php(
      `${upgrade}
      $wpdb->delete($wpdb->posts, ['ID' => $in['newer']]);
      $copy = wp_insert_post(['post_content' => $in['copy'], 'post_status' => 'publish']);
      wp_insert_post(['post_content' => $in['own'], 'post_status' => 'publish']);
      wp_trash_post($in['older']);
      do_action('activate_pageprint/pageprint.php', false);
      do_action('pageprint_sync');
      Pageprint\\Sync::step();
      return get_post_status($copy);`,
      { older: older.id, newer: newer.id, copy: PEARS, own: blocks('own') },
      config,
    );
    expect([status, await service.pages()]).toEqual(['draft', pages]);
  });

  test('is indexed once it has its own collection, or an administrator says that the site has moved', async () => {
    const service = await wp.connect();
    await author.publish('Tides', TIDES);
    await wp.php(
      `update_option('pageprint_installations', array_map(fn () => ['elsewhere'], get_option('pageprint_installations')));`,
    );
    await author.publish('Pears', PEARS);
    expect(await service.paths()).toEqual(['/tides/']);

    await wp.configure({ collection: 'staging' });
    expect(await dashboard(administrator)).not.toContain('may be a copy');
    await wp.configure({ collection: 'blog' });
    const [, link] = /may be a copy.*?href="(.*?)"/.exec(await dashboard(administrator));
    await administrator.send(link.slice(wp.url.length).replace(/&(amp|#038);/, '&'));
    await catchUp();
    expect(await service.paths()).toEqual(['/pears/', '/tides/']);
  });
});

describe('when the service fails', () => {
  test('publishing goes ahead, and the index and the checks catch up', async () => {
    const service = await wp.connect();
    await author.publish('Tides', TIDES);
    const gone = await author.publish('Gone', blocks('g'));
    await service.stop();

    const pears = await author.publish('Pears', PEARS);
    const copy = await author.publish('Copy', TIDES);
    for (const post of [pears, copy])
      expect(post).toMatchObject({ status: 'publish', pageprint: { outcome: 'unchecked' } });
    await author.call('DELETE', `/posts/${gone.id}?force=true`);
    for (let run = 0; run < 2; run++) expect(await wp.cron('pageprint_sync')).toBe(1);

    await service.restart();
    await catchUp();
    expect(await service.paths()).toEqual(['/copy/', '/pears/', '/tides/']);
    expect((await author.read(pears.id)).pageprint).toBeNull();
    expect(await author.read(copy.id)).toMatchObject({ status: 'publish', pageprint: { outcome: 'warned' } });
    expect(await mail()).toMatchObject([
      {
        to: 'author@example.com',
        subject: expect.stringMatching(/Copy$/),
        message: expect.stringContaining('/tides/'),
      },
    ]);
  });

  test('a copy is refused although cron has not yet sent its original', async () => {
    const service = await wp.connect();
    await service.stop();
    const original = await author.publish('Tides', TIDES);
    await service.restart();
    const copy = await editor.publish('Copy', TIDES);
    expect(copy).toMatchObject({ status: 'draft', pageprint: { sources: [{ url: original.link }] } });
    expect([(await author.read(original.id)).pageprint, await mail()]).toEqual([null, []]);
  });

  test('a page that another site published since is not called the original', async () => {
    const service = await wp.connect({ sisters: ['shop'] });
    await service.stop();
    const original = await author.publish('Tides', TIDES);
    await service.restart();
    await service.call('POST', '/v1/collections/shop/pages', { id: 'copy', html: TIDES, publishedAt: new Date() });
    await catchUp();
    expect((await author.read(original.id)).pageprint.message).toMatch(/^This was published first/);
  });

  test.for([0, 4])('of two copies in one outage the later is warned, after %i failed retries', async (retries) => {
    const service = await wp.connect();
    // The copies have the lower ids and the earlier dates, so only the order of going out tells them apart.
    const edited = await author.publish('Edited', blocks('e'), { date_gmt: '2020-01-01T00:00:00' });
    const copy = await author.publish('Copy', TIDES, { status: 'draft', date_gmt: '2020-01-01T00:00:00' });
    await service.stop();
    const tides = await author.publish('Tides', TIDES);
    const pears = await author.publish('Pears', PEARS);
    for (let run = 0; run < retries; run++) await wp.cron('pageprint_sync');
    await author.update(copy.id, { status: 'publish' });
    await author.update(edited.id, { content: PEARS });
    await author.update(tides.id, { content: `${TIDES}\n\n${block('Fixed.')}` });

    await service.restart();
    await author.update(copy.id, { title: 'Saved before cron runs' });
    await catchUp();
    const reports = [];
    for (const { id } of [tides, pears, copy, edited]) reports.push((await author.read(id)).pageprint);
    expect(reports).toMatchObject([
      null,
      null,
      { outcome: 'warned', sources: [{ url: tides.link }] },
      { outcome: 'warned', sources: [{ url: pears.link }] },
    ]);
    expect(await service.paths()).toEqual(['/copy/', '/edited/', '/pears/', '/tides/']);
  });

  test('text that was withdrawn during an outage is free at once, and text that stayed is not', async () => {
    const service = await wp.connect({ url: '' });
    const scanned = await author.publish('Scanned', blocks('s1', 's2'));
    await service.call('POST', '/v1/collections/blog/pages', { url: scanned.link, html: scanned.content.raw });
    await wp.configure({ url: service.url });
    const trashed = await author.publish('Trashed', TIDES);
    const rewritten = await author.publish('Rewritten', PEARS);
    const moved = await author.publish('Moved', blocks('m1', 'm2'));
    await service.stop();
    for (const { id } of [trashed, scanned]) await author.call('DELETE', `/posts/${id}`);
    await author.update(rewritten.id, { content: blocks('r1', 'r2') });
    const { link } = await author.update(moved.id, { slug: 'elsewhere' });

    await service.restart();
    for (const [i, { content }] of [trashed, rewritten, scanned].entries())
      expect(await author.publish(`New ${i}`, content.raw)).toMatchObject({ status: 'publish', pageprint: null });
    const copy = await author.publish('Copy', moved.content.raw);
    expect(copy).toMatchObject({ status: 'draft', pageprint: { sources: [{ url: link }] } });
    expect((await author.read(rewritten.id)).pageprint).toBeNull();
    expect(await service.paths()).toEqual(['/elsewhere/', '/new-0/', '/new-1/', '/new-2/', '/rewritten/']);
  });

  test('text that moved to a new post during an outage gets no warning', async () => {
    const service = await wp.connect();
    const old = await author.publish('Old', TIDES);
    await service.stop();
    const fresh = await author.publish('New', TIDES);
    await author.update(old.id, { content: PEARS });
    await service.restart();
    await catchUp();
    for (const { id } of [old, fresh]) expect((await author.read(id)).pageprint).toBeNull();
  });

  test('an unchecked post that breaks the service holds up no later one', async () => {
    const stored = [];
    const fragile = await impostor(async (response) => {
      const body = await bodyOf(response.req);
      if (body.includes('Breaks')) return response.writeHead(500).end('{}');
      if (response.req.url.includes('/publish?')) stored.push(JSON.parse(body).title);
      response.end(JSON.stringify({ access: {}, decision: 'allow', message: '', sources: [], stored: 1, errors: [] }));
    });
    await (await wp.connect()).stop();
    await author.publish('Breaks', TIDES);
    await author.publish('Pears', PEARS);
    await wp.configure({ url: fragile.url });
    for (let run = 0; run < 4; run++) await wp.cron('pageprint_sync');
    expect(stored).toEqual(['Pears']);
  });

  test('a site may choose not to publish, and an editor may still override', async () => {
    const service = await wp.connect({ when_down: 'hold' });
    const live = await author.publish('Tides', TIDES);
    await service.stop();
    const held = await author.publish('Pears', PEARS);
    expect(held).toMatchObject({ status: 'draft', content: { raw: PEARS }, pageprint: { outcome: 'held' } });
    expect((await author.rest('POST', `/posts/${live.id}`, { content: blocks('new') })).status).toBe(503);
    expect(await autosaves(live.id)).toEqual([blocks('new')]);
    expect(await online(live)).toContain(paragraph('t1'));
    expect((await editor.update(held.id, { status: 'publish', pageprint_override: true })).status).toBe('publish');
  });

  test('a silent service is waited for once, however many posts are published', async () => {
    const silent = await impostor(() => {});
    await wp.connect({ url: silent.url, timeout: 3 });
    const drafts = [];
    for (const seed of ['a', 'b', 'c']) drafts.push(await editor.publish(seed, blocks(seed), { status: 'draft' }));
    await bulkPublish(editor, drafts);
    expect(silent.requests).toHaveLength(1);
    for (const { id } of drafts)
      expect(await editor.read(id)).toMatchObject({ status: 'publish', pageprint: { outcome: 'unchecked' } });
  });

  test.for([
    ['a web page', (response) => response.end('<h1>Welcome</h1>'), /not that of a pageprint/],
    ['other JSON', (response) => response.end('{"decision":"block"}'), /not that of a pageprint/],
    ['a redirect', (response) => response.writeHead(307, { location: '/elsewhere' }).end(), /307/],
  ])('%s for an answer costs no post', async ([, answer, reason]) => {
    const other = await impostor(answer);
    await wp.connect({ url: other.url });
    const post = await author.publish('Tides', TIDES);
    expect(post).toMatchObject({ status: 'publish', pageprint: { message: expect.stringMatching(reason) } });
    expect(other.requests).toHaveLength(1);
  });

  test.for([
    ['a refused key', () => 'wrong', /refused the key/],
    ['a key that may only check', (service) => service.makeKey({ blog: 'check' }), /403.*write/],
  ])('%s costs no post, is told to the administrator, and is caught up on', async ([, keyOf, cause]) => {
    const service = await wp.connect();
    await service.call('PUT', '/v1/collections/blog', {});
    await wp.configure({ key: await keyOf(service) });
    for (const [title, text] of Object.entries({ Tides: TIDES, Pears: PEARS }))
      expect((await author.publish(title, text)).status).toBe('publish');
    expect(await mail()).toMatchObject([{ to: 'owner@example.com', message: expect.stringMatching(cause) }]);
    expect(/Posts are not being checked.*/.exec(await dashboard(administrator))[0]).toMatch(cause);
    expect(await dashboard(editor)).not.toContain('Posts are not being checked');

    await wp.configure({ key: service.key });
    await wp.cron('pageprint_sync');
    expect(await service.paths()).toEqual(['/pears/', '/tides/']);
    expect(await dashboard(administrator)).not.toContain('Posts are not being checked');
  });

  test('any other failure is told to the administrator once it has lasted an hour', async () => {
    await (await wp.connect()).stop();
    await author.publish('Tides', TIDES);
    expect(await mail()).toEqual([]);
    await wp.php(`update_option('pageprint_outage', ['since' => time() - 3600] + get_option('pageprint_outage'));`);
    await wp.cron('pageprint_sync');
    expect(await mail()).toMatchObject([{ message: expect.stringContaining('did not answer') }]);
  });

  test('a batch that a proxy finds too large is sent in parts', async () => {
    const sent = [];
    const proxy = await impostor(async (response) => {
      const lines = (await bodyOf(response.req)).split('\n');
      if (lines.length > 2) return response.writeHead(413).end('<h1>Too large</h1>');
      sent.push(...lines.map((line) => JSON.parse(line).title));
      response.end(JSON.stringify({ stored: lines.length, errors: [] }));
    });
    await wp.connect({ url: '', post_types: [] });
    const titles = ['a', 'b', 'c', 'd', 'e'];
    for (const title of titles) await author.publish(title, blocks(title));
    await wp.configure({ url: proxy.url, post_types: ['post'] });
    await wp.cron('pageprint_sync');
    expect(sent).toEqual(titles);
  });

  test('the queue waits as long as a rate limit asks', async () => {
    const limited = await impostor((response) => response.writeHead(429, { 'retry-after': '3000' }).end('{}'));
    await wp.connect({ url: limited.url });
    expect((await author.publish('Tides', TIDES)).status).toBe('publish');
    expect(await wp.php(`return wp_next_scheduled('pageprint_sync') - time();`)).toBeGreaterThan(2000);
  });
});

describe('the settings', () => {
  async function save(fields) {
    const nonce = fieldIn((await administrator.send(SETTINGS)).text, '_wpnonce');
    const named = Object.entries(fields).map(([name, value]) => [`pageprint_settings[${name}]`, value]);
    const form = { option_page: 'pageprint', action: 'update', _wpnonce: nonce, _wp_http_referer: SETTINGS };
    return (await administrator.form('/wp-admin/options.php', { ...form, ...Object.fromEntries(named) })).text;
  }
  const stored = () => wp.php(`return get_option('pageprint_settings');`);

  async function testConnection() {
    const ask = await settingsButtons();
    return (await ask('test')).message;
  }

  test('keep the key without printing it, refuse bad values, and send the key to no other address', async () => {
    const { url, key } = await wp.connect();
    const page = await save({ url: 'ftp://x', key: '', collection: 'No Good', sisters: 'shop, news', timeout: '7' });
    expect(page).toMatch(/must start with http[^]*lower-case/);
    expect(page + (await administrator.send('/wp-admin/options.php')).text).not.toContain(key);
    expect(await stored()).toMatchObject({ url, key, collection: 'blog', sisters: ['shop', 'news'], timeout: 7 });
    expect(await save({ url: `${url}/other`, key: '' })).toContain('enter it together with its API key');
    expect(await stored()).toMatchObject({ url, key });
    await save({ url: '', key: '' });
    expect(await save({ url, key: '' })).toContain('The service needs an API key.');
    expect(await save({ url, key: 'mistyped' })).toContain('The service refused the key.');
  });

  test('yield to constants', async () => {
    const { url, key } = await wp.connect({ url: '', key: 'wrong' });
    await wp.php(`update_option('test_constants', $in);`, { PAGEPRINT_URL: url, PAGEPRINT_KEY: key });
    const { text } = await administrator.send(SETTINGS);
    expect(text).toContain('Set by PAGEPRINT_KEY');
    expect(text).not.toContain(key);
    expect(await testConnection()).toMatch(/^Connected/);
  });

  test('the connection test names what is wrong', async () => {
    const service = await wp.connect();
    for (const [settings, message] of [
      [{ key: 'wrong' }, /refused the key/],
      [{ key: await service.makeKey({ blog: 'check' }) }, /may not write to .*blog/],
      [{ key: service.key, sisters: ['news'] }, /may not check against .*news/],
      [{ sisters: ['shop'] }, /404.*shop/],
      [{ sisters: [] }, /^Connected/],
    ]) {
      await wp.configure(settings);
      expect(await testConnection()).toMatch(message);
    }
    await service.stop();
    expect(await testConnection()).toMatch(/did not answer/);
  });

  test('are for administrators, with a nonce', async () => {
    await wp.connect();
    expect((await editor.send(SETTINGS)).status).toBe(403);
    const cookie = editor.cookies.find((line) => line.startsWith('wordpress_logged_in')).split('=')[1];
    const nonce = await wp.php(
      `$_COOKIE[LOGGED_IN_COOKIE] = urldecode($in);
      wp_set_current_user(0, 'editor');
      return wp_create_nonce('pageprint-admin');`,
      cookie,
    );
    for (const action of ['pageprint_test', 'pageprint_index', 'pageprint_step']) {
      expect((await editor.form(AJAX, { action, _ajax_nonce: nonce })).status).toBe(403);
      expect((await administrator.form(AJAX, { action })).status).toBe(403);
    }
  });
});

test('uninstalling leaves nothing of the plugin in the database, and every post', async () => {
  await wp.connect();
  await author.publish('Tides', TIDES);
  const pears = await author.publish('Pears', PEARS);
  await author.update(pears.id, { slug: 'moved' });
  await author.rest('POST', `/posts/${pears.id}`, { content: TIDES });
  await editor.publish('Copy', TIDES, { pageprint_override: true });
  const traces = () =>
    wp.php(`return array_merge(
      $wpdb->get_col("SHOW TABLES LIKE '%pageprint%'"),
      $wpdb->get_col("SELECT option_name FROM $wpdb->options WHERE option_name LIKE '%pageprint%' OR (option_name = 'cron' AND option_value LIKE '%pageprint%')"),
      $wpdb->get_col("SELECT DISTINCT meta_key FROM $wpdb->postmeta WHERE meta_key LIKE '%pageprint%'")
    );`);
  expect(await traces()).toEqual(
    expect.arrayContaining(['wp_pageprint_queue', 'pageprint_settings', '_pageprint_edit']),
  );

  onTestFinished(() => wp.php(`activate_plugin('pageprint/pageprint.php');`));
  await wp.php(`deactivate_plugins('pageprint/pageprint.php');`);
  await wp.php(`uninstall_plugin('pageprint/pageprint.php');`);
  expect(await traces()).toEqual([]);
  expect(await editor.call('GET', '/posts')).toHaveLength(3);
});
