import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { reworded, sentencesOf, story } from '../support/meaning.js';
import { ORCHARD, paragraph } from '../support/texts.js';
import { launchChromium } from './support/browser.js';
import { block, blocks, startWordPress } from './support/wordpress.js';

vi.setConfig({ testTimeout: 300_000 });

const ORIGINAL = ORCHARD.map(block).join('\n\n');
const TITLE = 'The <img src=x> orchard & its pears';

let wp, browser;
beforeAll(async () => {
  wp = await startWordPress();
  browser = await launchChromium();
}, 300_000);
afterAll(async () => {
  await browser?.close();
  await wp?.stop();
});

async function open(user, path) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 900 } });
  const errors = [];
  onTestFinished(async () => {
    await context.close();
    expect(errors.filter(({ stack }) => stack.includes('/plugins/pageprint/'))).toEqual([]);
  });
  context.setDefaultTimeout(90_000);
  await context.route(
    (url) => url.hostname !== '127.0.0.1',
    (route) => route.abort(),
  );
  await context.addCookies(
    user.cookies.map((cookie) => cookie.split('=')).map(([name, value]) => ({ name, value, url: wp.url })),
  );
  const page = await context.newPage();
  page.on('pageerror', (error) => errors.push(error));
  page.on('dialog', (dialog) => dialog.accept());
  await page.goto(`${wp.url}/wp-admin/${path}`);
  return page;
}

async function screenshot(page, name) {
  const folder = process.env.SCREENSHOT_DIR;
  if (folder) await page.screenshot({ path: join(folder, `wordpress-${name}.png`), fullPage: name === 'settings' });
}

const button = (scope, name) => scope.getByRole('button', { name, exact: true });

/** All that the screen says in notices and snackbars, WordPress's own included. */
const noticesOf = (page) =>
  page
    .locator('.notice, .updated, .components-notice, .components-snackbar')
    .filter({ visible: true, hasText: /\S/ })
    .allInnerTexts();

async function expectOneNotice(page, pattern) {
  // A snackbar that is taken back still fades out.
  await expect.poll(() => noticesOf(page), { timeout: 60_000 }).toEqual([expect.stringMatching(pattern)]);
  expect(await page.locator('body').innerText()).not.toMatch(/cURL/);
}

async function publishOriginal() {
  const title = TITLE.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  return wp.author.publish(title, ORIGINAL, { slug: 'orchard', date_gmt: '2020-01-01T00:00:00' });
}

describe('the block editor', () => {
  beforeAll(() =>
    wp.php(`foreach (get_users() as $user)
      update_user_meta($user->ID, 'wp_persisted_preferences', ['core/edit-post' => ['welcomeGuide' => false], '_modified' => gmdate('c')]);`),
  );

  const state = (page, selector, ...args) =>
    page.evaluate(([name, args]) => globalThis.wp.data.select('core/editor')[name](...args), [selector, args]);
  // A snackbar leaves the screen by itself, so its absence there would prove nothing.
  const noticeIds = (page) =>
    page.evaluate(() =>
      globalThis.wp.data
        .select('core/notices')
        .getNotices()
        .map(({ id }) => id),
    );
  const notice = (page, status) => page.locator(`.components-notice.is-${status}:has(.pageprint-source)`);

  async function write(page, title, content) {
    await page.locator('.edit-post-visual-editor').waitFor();
    await page.evaluate(
      ([title, content]) => {
        const editor = globalThis.wp.data.dispatch('core/editor');
        editor.editPost({ title });
        editor.resetEditorBlocks(globalThis.wp.blocks.parse(content));
      },
      [title, content],
    );
  }

  /** Presses a button that saves, and waits for the request for meta boxes that follows. */
  async function save(page, control) {
    const followed = page.waitForResponse((it) => it.url().includes('meta-box-loader') && it.status() === 302);
    await control.click();
    await followed;
    await page.waitForFunction(() => !globalThis.wp.data.select('core/edit-post').isSavingMetaBoxes());
  }

  async function publish(page) {
    await button(page, 'Publish').click();
    await save(page, button(page.locator('.editor-post-publish-panel'), 'Publish'));
  }

  test('shows a refusal with its source, keeps the text, and publishes a reworked one with a warning', async () => {
    await wp.connect();
    const original = await publishOriginal();
    const page = await open(wp.author, 'post-new.php');
    await write(page, 'A day of picking', ORIGINAL);
    await publish(page);

    expect(await noticeIds(page)).toEqual(['pageprint-report']);
    expect(await notice(page, 'error').innerText()).toMatch(/Not published.*\/orchard/);
    const link = notice(page, 'error').getByRole('link', { name: `${TITLE} (100%)` });
    expect(await link.getAttribute('href')).toBe(original.link);
    const canvas = page.frame('editor-canvas') ?? page;
    for (const text of ORCHARD) await canvas.locator('.wp-block-paragraph', { hasText: text }).waitFor();
    await expectOneNotice(page, /Not published/);
    await screenshot(page, 'refusal');
    expect(await page.locator('.editor-post-publish-panel, .components-notice img').count()).toBe(0);
    expect(await button(page, 'Publish anyway').count()).toBe(0);
    expect(await page.locator('body').innerText()).not.toMatch(/Post published|is now live/);
    expect(await state(page, 'getEditedPostAttribute', 'status')).toBe('draft');
    const id = await state(page, 'getCurrentPostId');
    expect(await wp.author.read(id)).toMatchObject({ status: 'draft', content: { raw: ORIGINAL } });

    const [tab] = await Promise.all([page.context().waitForEvent('page'), link.click()]);
    await tab.waitForURL(original.link);
    await tab.close();

    await page.reload();
    await notice(page, 'error').waitFor();
    await write(page, 'A day of picking', `${ORCHARD.slice(0, 2).map(block).join('')}${blocks('own')}`);
    await publish(page);
    expect(await notice(page, 'warning').innerText()).toMatch(/with a warning.*\d+%/);
    expect(await notice(page, 'error').count()).toBe(0);
    expect(await wp.author.read(id)).toMatchObject({ status: 'publish', pageprint: { outcome: 'warned' } });
  });

  test('shows each reworded sentence on a line of its own', async () => {
    const service = await wp.connect();
    await wp.author.publish('Bees', block(story('bees')));
    await service.matchByMeaning();
    const { id } = await wp.author.publish('Again', block(reworded(story('bees'))));
    const page = await open(wp.author, `post.php?post=${id}&action=edit`);
    const lines = sentencesOf('bees', 3).map((one) => `“${reworded(one)}” says the same as “${one}”`);
    expect(await notice(page, 'warning').innerText()).toContain(lines.join('\n'));
  });

  test('lets an editor publish anyway', async () => {
    const service = await wp.connect();
    await publishOriginal();
    const page = await open(wp.editor, 'post-new.php');
    await write(page, 'Copy', ORIGINAL);
    await publish(page);
    await save(page, button(page, 'Publish anyway'));
    expect(await notice(page, 'warning').innerText()).toContain('overriding');
    expect(await state(page, 'isCurrentPostPublished')).toBe(true);
    expect(await service.paths()).toEqual(['/copy/', '/orchard/']);
  });

  test('keeps a refused edit on screen and across a reload, with the post still online', async () => {
    await wp.connect();
    await publishOriginal();
    const live = await wp.editor.publish('Tides', blocks('t1', 't2'));
    const page = await open(wp.editor, `post.php?post=${live.id}&action=edit`);
    await write(page, 'Tides again', ORIGINAL);
    // Footnotes came with WordPress 6.3.
    const meta = 'footnotes' in live.meta ? { footnotes: '[{"id":"a","content":"A note"}]' } : {};
    await page.evaluate((meta) => globalThis.wp.data.dispatch('core/editor').editPost({ meta, slug: 'again' }), meta);
    // Newer WordPress calls it "Save", and follows a failed save with no request for meta boxes.
    await page.locator('.editor-post-publish-button').click();
    await notice(page, 'error').waitFor();
    await page.waitForFunction(() => {
      const { select } = globalThis.wp.data;
      return !select('core/editor').isSavingPost() && !select('core/edit-post').isSavingMetaBoxes();
    });

    await expectOneNotice(page, /Not updated/);
    await screenshot(page, 'refused-edit');
    expect(await page.locator('body').innerText()).not.toContain('Post updated');
    expect([await state(page, 'getEditedPostContent'), await state(page, 'isEditedPostDirty')]).toEqual([
      ORIGINAL,
      true,
    ]);
    expect(await (await fetch(live.link)).text()).toContain(paragraph('t1'));

    await page.reload();
    await expectOneNotice(page, /Not updated[^]*has a refused edit[^]*Continue with the refused text/);
    await screenshot(page, 'refused-edit-reloaded');

    await wp.editor.call('POST', `/posts/${live.id}/autosaves`, { content: blocks('typing') });
    await page.evaluate(() => globalThis.sessionStorage.clear());
    await page.reload();
    await page.getByText('There is an autosave').first().waitFor();
    await button(page, 'Continue with the refused text').click();
    expect(await state(page, 'getEditedPostContent')).toBe(ORIGINAL);
    await save(page, button(page, 'Update anyway'));
    expect(await wp.editor.read(live.id)).toMatchObject({
      title: { raw: 'Tides again' },
      content: { raw: ORIGINAL },
      slug: 'again',
      meta,
    });
    await page.reload();
    await notice(page, 'warning').waitFor();
    expect(await page.getByText(/refused text|There is an autosave/).count()).toBe(0);
  });

  test('publishes with a notice while the service is down', async () => {
    const service = await wp.connect();
    await service.stop();
    const page = await open(wp.author, 'post-new.php');
    await write(page, 'Orchard', ORIGINAL);
    await publish(page);
    expect(await noticeIds(page)).toEqual(['pageprint-report']);
    await expectOneNotice(page, /^Published without a duplicate check\..* The service did not answer\.\s*$/);
    await screenshot(page, 'outage');
    expect(await state(page, 'isCurrentPostPublished')).toBe(true);
  });
});

describe('the classic editor', () => {
  async function submit(page) {
    await Promise.all([page.waitForEvent('load'), page.locator('#publish:not(.disabled)').click()]);
    return page.locator('#wpbody-content').innerText();
  }

  test('refuses a copy and an edit, keeps their text in the form, and takes an override', async () => {
    await wp.connect();
    const original = await publishOriginal();
    const live = await wp.editor.publish('Tides', blocks('t1', 't2'));
    const draft = await wp.editor.publish('Copy', '', { status: 'draft' });
    await wp.php(`update_option('test_classic', 1);`);
    const text = `${ORCHARD.join('\n\n')} a\\b &amp; </textarea>`;

    const page = await open(wp.editor, `post.php?post=${draft.id}&action=edit`);
    await page.locator('#content').fill(text);
    const refusal = await submit(page);
    await expectOneNotice(page, /^Not published/);
    expect(refusal).not.toContain('Post published');
    expect(await page.locator('.pageprint-report a', { hasText: TITLE }).getAttribute('href')).toBe(original.link);
    expect(await page.locator('#content').inputValue()).toBe(text);
    expect((await wp.editor.read(draft.id)).status).toBe('draft');

    await page.goto(`${wp.url}/wp-admin/post.php?post=${live.id}&action=edit`);
    await page.locator('#title').fill('Tides "again"');
    await page.locator('#content').fill(text);
    const edit = await submit(page);
    await screenshot(page, 'classic');
    await expectOneNotice(page, /^Not updated[^]*Below is the new text/);
    expect(edit).not.toContain('Post updated');
    expect(await page.locator('#content').inputValue()).toBe(text);
    expect(await page.locator('#title').inputValue()).toBe('Tides "again"');
    expect(await wp.editor.read(live.id)).toMatchObject({
      status: 'publish',
      title: live.title,
      content: live.content,
    });

    await page.getByLabel('Override the duplicate check').check();
    await submit(page);
    await expectOneNotice(page, /^Updated, overriding/);
    expect(await (await fetch(live.link)).text()).toContain(ORCHARD[0]);
  });

  test('tells an administrator once that a post went out unchecked', async () => {
    await wp.connect({ key: 'revoked' });
    await wp.php(`update_option('test_classic', 1);`);
    const page = await open(wp.administrator, 'post-new.php');
    await page.locator('#content').fill(paragraph('tides'));
    await submit(page);
    await screenshot(page, 'classic-outage');
    await expectOneNotice(
      page,
      /^Published without a duplicate check\. [^.]+\. The service refused the key\.\s+Check the settings$/,
    );
  });
});

describe('the list of posts', () => {
  const draft = (title, content) => wp.editor.publish(title, content, { status: 'draft' });

  async function bulkPublish(page, posts) {
    for (const { id } of posts) await page.locator(`#cb-select-${id}`).check();
    await page.locator('#bulk-action-selector-top').selectOption('edit');
    await page.locator('#doaction').click();
    await page.locator('#bulk-edit select[name=_status]').selectOption('publish');
    await Promise.all([page.waitForEvent('load'), page.locator('#bulk_edit').click()]);
  }

  async function quickPublish(page, { id }) {
    await page.locator(`#post-${id} .row-title`).hover();
    await page.locator(`#post-${id} .editinline`).click();
    await page.locator(`#edit-${id} select[name=_status]`).selectOption('publish');
    await page.locator(`#edit-${id} .save`).click();
    await page.locator(`#edit-${id}`).waitFor({ state: 'detached' });
    return page.locator(`#post-${id} .column-pageprint`).innerText();
  }

  test('counts no refused post as updated', async () => {
    await wp.connect();
    await publishOriginal();
    const [copy, own, quick] = [
      await draft('Copy', ORIGINAL),
      await draft('Tides', blocks('t1')),
      await draft('Quick', ORIGINAL),
    ];
    const page = await open(wp.editor, 'edit.php');
    expect(await quickPublish(page, quick)).toMatch(/^Not published/);
    expect(await noticesOf(page)).toEqual([]);
    await bulkPublish(page, [copy]);
    await expectOneNotice(page, /^Copy:\s+Not published/);
    await bulkPublish(page, [copy, own]);
    await screenshot(page, 'bulk');
    await expectOneNotice(page, /^1 of 2 posts updated\.\s+Copy:\s+Not published/);
    await bulkPublish(page, [own]);
    await expectOneNotice(page, /^1 post updated\./);
  });

  test('tells of an outage once, in plain words', async () => {
    await (await wp.connect()).stop();
    const posts = [
      await draft('Tides', blocks('t1')),
      await draft('Pears', blocks('p1')),
      await draft('Bees', blocks('b1')),
    ];
    const page = await open(wp.editor, 'edit.php');
    const report = 'Published without a duplicate check. It will be checked later. The service did not answer.';
    expect(await quickPublish(page, posts.pop())).toBe(report);
    await bulkPublish(page, posts);
    await screenshot(page, 'bulk-outage');
    await expectOneNotice(page, new RegExp(`^2 of 2 posts updated\\.\\s+\\w+, \\w+:\\s+${report}$`));
  });
});

test('the settings page connects the site and indexes its posts', async () => {
  const service = await wp.connect({ url: '', key: '', collection: 'default' });
  await wp.php(
    `foreach ($in as $i => $text) wp_insert_post(['post_title' => "Old $i", 'post_content' => $text, 'post_status' => 'publish']);`,
    Array.from({ length: 25 }, (_, i) => blocks(`old${i}`)),
  );
  const page = await open(wp.administrator, 'options-general.php?page=pageprint');
  await page.getByLabel('Service address').fill(service.url);
  await page.getByLabel('API key').fill(service.key);
  await page.getByLabel('Collection', { exact: true }).fill('blog');
  await Promise.all([page.waitForEvent('load'), button(page, 'Save Changes').click()]);
  expect(await page.content()).not.toContain(service.key);
  await expectOneNotice(page, /^Settings saved\. Connected/);

  await button(page, 'Test the saved settings').click();
  expect(await page.locator('#pageprint-test-result.notice').innerText()).toMatch(/^Connected/);
  await button(page, 'Index existing posts').click();
  await page
    .locator('#pageprint-index-result.notice-success', { hasText: '25 published posts are indexed.' })
    .waitFor();
  await page.evaluate(() => globalThis.scrollTo(0, 0));
  await screenshot(page, 'settings');
  expect(await service.paths()).toHaveLength(25);
});

test('the count of indexed posts leaves out those that the service refuses, and holds for one collection', async () => {
  await wp.connect();
  await wp.editor.publish('Tides', blocks('t1'));
  await wp.editor.publish('Draft', blocks('d1'), { status: 'draft' });
  const { id } = await wp.editor.publish('Binary', blocks('b1'));
  await wp.php(`$wpdb->update($wpdb->posts, ['post_content' => str_repeat("\\0\\1\\2", 500)], ['ID' => $in]);`, id);
  const page = await open(wp.administrator, 'options-general.php?page=pageprint');
  const result = page.locator('#pageprint-index-result');
  await button(page, 'Index existing posts').click();
  await result.getByText('indexed.').waitFor();
  await page.reload();
  expect(await result.innerText()).toMatch(/^1 published post is indexed\. The service refused 1 more/);
  await wp.configure({ collection: 'other' });
  await page.reload();
  expect(await result.innerText()).toContain('index the existing posts');
});

test('a new address asks for its key, and a wrong key is told in one notice', async () => {
  const service = await wp.connect();
  const page = await open(wp.administrator, 'options-general.php?page=pageprint');
  const [address, key] = [`${service.url}/.`, page.getByLabel('API key')];
  await page.getByLabel('Service address').fill(address);
  await button(page, 'Save Changes').click();
  expect(await page.locator('#pageprint-key:focus').evaluate((it) => it.validationMessage)).toContain('new address');
  expect(await wp.php(`return get_option('pageprint_settings');`)).toMatchObject({
    url: service.url,
    key: service.key,
  });

  await key.fill('mistyped');
  await Promise.all([page.waitForEvent('load'), button(page, 'Save Changes').click()]);
  await screenshot(page, 'wrong-key');
  await expectOneNotice(page, /^Settings saved\. The service refused the key\.\s*$/);
  expect(await page.getByLabel('Service address').inputValue()).toBe(address);
});
