import { describe, expect, test } from 'vitest';
import { PublishBlockedError, catchUp } from '../../../integrations/payload/site/start.js';
import { richText } from '../../payload/nodes.js';
import { article } from '../../support/texts.js';
import { PATIENTLY, post, prepareDatabase, refusalOf, startSite } from './site.js';

prepareDatabase();

const TIDES = article(1, 2, 3, 4);
const OTHER = article(5, 6, 7, 8);
const SOURCE = 'https://site.example/posts/tides';

describe.each([
  ['without transactions', false],
  ['with transactions', true],
])('%s', (_, transactions) => {
  /** With transactions the index is updated after the write has answered, so a test waits for that. */
  async function start(options) {
    const site = await startSite({ transactions, ...options });
    for (const name of ['create', 'update', 'delete']) {
      const write = site.posts[name];
      if (transactions) site.posts[name] = (...args) => write(...args).finally(() => catchUp(site.payload));
    }
    return { ...site, original: await site.posts.create(post('tides', TIDES)) };
  }

  test('an original passes, its copy is refused, a stitched draft is warned of, and a deletion frees the text', async () => {
    const { posts, index, original } = await start();
    expect(original).toMatchObject({ _status: 'published', pageprint: { decision: 'allow', message: null } });
    expect(await index()).toEqual({ 'posts:1': TIDES });

    const copy = await posts.create(post('copy', TIDES));
    expect(await posts.live(copy)).toMatchObject({
      _status: 'draft',
      content: richText(TIDES),
      pageprint: { decision: 'block', message: expect.stringContaining(SOURCE), sources: [{ url: SOURCE, share: 1 }] },
    });

    const stitched = await posts.create(post('stitched', article(1, 2, 20, 21, 22)));
    expect(stitched).toMatchObject({ _status: 'published', pageprint: { decision: 'warn' } });
    expect(stitched.pageprint.message).toContain('40%');
    await posts.delete(stitched);

    const edited = await posts.update(original, { content: richText(article(1, 2, 3, 4, 30)) });
    expect(edited.pageprint.decision).toBe('allow');
    expect(await index()).toEqual({ 'posts:1': article(1, 2, 3, 4, 30) });

    await expect(posts.update(copy, { _status: 'published' })).rejects.toThrow(PublishBlockedError);
    await posts.delete(original);
    expect((await posts.update(copy, { _status: 'published' })).pageprint.decision).toBe('allow');
    expect(await index()).toEqual({ 'posts:2': TIDES });
  });

  test('a blocked edit is kept as a draft, and leaves the published document and the index as they were', async () => {
    const { posts, index } = await start();
    const other = await posts.create(post('other', OTHER));
    const before = await posts.live(other);
    const error = await refusalOf(posts.update(other, post('renamed', TIDES)));
    expect(error).toMatchObject({ status: 409, data: { savedAsDraft: true, sources: [{ url: SOURCE }] } });
    expect(await posts.live(other)).toEqual(before);
    expect(await posts.latest(other)).toMatchObject({
      ...post('renamed', TIDES, 'draft'),
      pageprint: { decision: 'block', message: error.message },
    });
    expect(await index()).toEqual({ 'posts:1': TIDES, 'posts:2': OTHER });
  });

  test('a bulk update publishes the originals and tells why it left the copy', async () => {
    const { payload, posts, index } = await start();
    const copy = await posts.create(post('copy', TIDES, 'draft'), { draft: true });
    const other = await posts.create(post('other', OTHER, 'draft'), { draft: true });
    const where = { id: { in: [copy.id, other.id] } };
    const { docs, errors } = await payload.update({
      collection: 'posts',
      where,
      draft: true,
      data: { _status: 'published' },
    });
    expect(docs.map(({ id }) => id)).toEqual([other.id]);
    expect(errors).toEqual([{ id: copy.id, isPublic: true, message: expect.stringContaining(SOURCE) }]);
    await expect.poll(index, PATIENTLY).toEqual({ 'posts:1': TIDES, 'posts:3': OTHER });
    expect(await posts.latest(copy)).toMatchObject({ _status: 'draft', pageprint: { decision: 'block' } });
  });

  test("when the site's own hook throws, the index has what the database kept", async () => {
    function afterChange({ doc }) {
      if (doc.slug === 'rejected') throw new Error('Not today.');
    }
    const { payload, posts, index } = await start({ postHooks: { afterChange: [afterChange] } });
    await expect(posts.create(post('rejected', OTHER))).rejects.toThrow('Not today.');
    await catchUp(payload);
    expect((await payload.count({ collection: 'posts' })).totalDocs).toBe(transactions ? 1 : 2);
    expect(await index()).toEqual({ 'posts:1': TIDES, ...(!transactions && { 'posts:2': OTHER }) });
  });
});

test("a publish that is rolled back with its caller's transaction never reaches the index", async () => {
  const { payload, posts, index } = await startSite({ transactions: true });
  const req = { transactionID: await payload.db.beginTransaction() };
  await posts.create(post('tides', TIDES), { req });
  await payload.db.rollbackTransaction(req.transactionID);
  delete req.transactionID;
  expect(await catchUp(payload)).toEqual({ waiting: 0 });
  expect(await index()).toEqual({});
});

test('drafts and autosaves ask nothing of the service, and leave the index alone', async () => {
  const { posts, index, service } = await startSite();
  const original = await posts.create(post('tides', TIDES));
  const requests = service.logged.length;
  const copy = await posts.create(post('copy', TIDES, 'draft'), { draft: true });
  await posts.update(copy, { title: 'Copy' }, { draft: true, autosave: true });
  await posts.update(original, { content: richText(OTHER) }, { draft: true });
  expect(service.logged.slice(requests)).toEqual([]);
  expect((await posts.latest(copy)).pageprint.decision).toBeNull();
  expect(await index()).toEqual({ 'posts:1': TIDES });
});

test('the index follows a new address, unpublishing, the trash and a bulk deletion', async () => {
  const { payload, posts, index, admin } = await startSite();
  await admin.addPage('site', { url: SOURCE, text: TIDES });
  const original = await posts.create(post('tides', TIDES));
  expect(await index()).toEqual({ 'posts:1': TIDES });
  await posts.update(original, { slug: 'sea' });
  expect((await admin.listPages('site')).items).toMatchObject([{ url: 'https://site.example/posts/sea' }]);

  const published = { _status: 'published', deletedAt: null };
  for (const withdrawal of [{ _status: 'draft' }, { deletedAt: new Date().toISOString() }]) {
    await posts.update(original, withdrawal);
    expect(await index()).toEqual({});
    await posts.update(original, published, { trash: true });
    expect(await index()).toEqual({ 'posts:1': TIDES });
  }
  await payload.delete({ collection: 'posts', where: { slug: { equals: 'sea' } } });
  expect(await index()).toEqual({});
});

test('a version is checked when it is restored, unless as a draft', async () => {
  const { payload, posts, index, rest, addUser } = await startSite();
  const first = await posts.create(post('first', TIDES));
  const [{ id }] = (await payload.findVersions({ collection: 'posts' })).docs;
  await posts.update(first, { content: richText(OTHER) });
  const second = await posts.create(post('tides', TIDES));

  const error = await refusalOf(payload.restoreVersion({ collection: 'posts', id }));
  expect(error.message).toContain(SOURCE);
  expect((await rest('POST', `/posts/versions/${id}?draft=true`, { user: await addUser('editor') })).status).toBe(200);
  expect((await posts.live(first)).content).toEqual(richText(OTHER));
  expect(await index()).toEqual({ 'posts:1': OTHER, 'posts:2': TIDES });

  await posts.delete(second);
  await payload.restoreVersion({ collection: 'posts', id });
  expect(await index()).toEqual({ 'posts:1': TIDES });
});

test('a scheduled publish is checked when its time comes', async () => {
  const { payload, posts, index } = await startSite();
  const copy = await posts.create(post('copy', TIDES, 'draft'), { draft: true });
  const other = await posts.create(post('other', OTHER, 'draft'), { draft: true });
  for (const { id } of [copy, other])
    await payload.jobs.queue({ task: 'schedulePublish', input: { doc: { relationTo: 'posts', value: id } } });
  await posts.create(post('tides', TIDES));
  await payload.jobs.run({ sequential: true });
  expect(await posts.latest(copy)).toMatchObject({ _status: 'draft', pageprint: { decision: 'block' } });
  expect(await index()).toEqual({ 'posts:2': OTHER, 'posts:3': TIDES });
});

test('only a permitted user overrides a block, once, and the copy then holds up neither document', async () => {
  const { posts, addUser } = await startSite();
  const [editor, chief] = [await addUser('editor'), await addUser('chief')];
  const as = (user) => ({ user, overrideAccess: false });
  const copy = await posts.create(post('copy', TIDES, 'draft'), { draft: true });
  const original = await posts.create(post('tides', TIDES));
  const insisting = { _status: 'published', pageprint: { override: true } };

  await expect(posts.update(copy, insisting, as(editor))).rejects.toThrow(PublishBlockedError);
  await posts.update(copy, { pageprint: { override: true } }, { ...as(chief), draft: true });
  await expect(posts.update(copy, { _status: 'published' }, as(editor))).rejects.toThrow(PublishBlockedError);
  expect(await posts.update(copy, insisting, as(chief))).toMatchObject({
    _status: 'published',
    pageprint: { decision: 'overridden', override: false },
  });

  const longer = { content: richText(article(1, 2, 3, 4, 40)) };
  expect((await posts.update(copy, { title: 'Same text' }, as(editor))).pageprint.decision).toBe('warn');
  expect((await posts.update(original, longer, as(editor)))._status).toBe('published');
  await expect(posts.update(copy, longer, as(editor))).rejects.toThrow(PublishBlockedError);
});

test('REST tells the editor why, and shows the notice to no reader', async () => {
  const { rest, addUser } = await startSite();
  const [user, member] = [await addUser('editor'), await addUser('member', 'members')];
  await rest('POST', '/posts', { user, body: post('tides', TIDES) });

  const copy = await rest('POST', '/posts?draft=false', { user, body: post('copy', TIDES) });
  expect(copy).toMatchObject({ status: 201, body: { doc: { _status: 'draft' } } });
  expect(copy.body.message).toMatch(/Not published, but saved as a draft.*\/posts\/tides/s);
  expect(await rest('PATCH', '/posts/2', { user, body: { _status: 'published' } })).toMatchObject({
    status: 409,
    body: { errors: [{ message: expect.stringContaining(SOURCE), data: { sources: [{ url: SOURCE }] } }] },
  });

  const body = { ...post('copy', article(1, 2, 20, 21, 22)), pageprint: { decision: 'allow' } };
  const stitched = await rest('PATCH', '/posts/2', { user, body });
  expect(stitched.body).toMatchObject({ message: expect.stringContaining(SOURCE), doc: { _status: 'published' } });
  expect((await rest('GET', '/posts/2', { user })).body.pageprint.decision).toBe('warn');
  for (const reader of [undefined, member]) {
    const answer = await rest('GET', '/posts/2', { user: reader });
    expect([answer.body.slug, answer.body.pageprint]).toEqual(['copy', undefined]);
  }
  expect((await rest('GET', '/pageprint-queue', { user })).status).toBeGreaterThanOrEqual(400);
});

test("a sister site's text is refused too", async () => {
  const { posts, admin } = await startSite({ plugin: { also: ['sister'] } });
  await admin.addPage('sister', { url: 'https://sister.example/tides', text: TIDES });
  expect((await posts.create(post('copy', TIDES))).pageprint).toMatchObject({
    decision: 'block',
    sources: [{ collection: 'sister', url: 'https://sister.example/tides' }],
  });
});
