import { expect, test } from 'vitest';
import { REPEAT_PAGES } from '../../../src/core/template/repeats.js';
import { hashOf, newPage, open, times } from '../support.js';

test('a sentence is counted from the page that makes it a repeat, within a write and after it', async () => {
  const { store, create } = await open();
  const collection = await create('one');
  const counts = (repeats) => repeats.map(({ pages }) => pages);
  const { site } = await store.write(async (writer) => {
    const inserted = [];
    for (let i = 0; i < REPEAT_PAGES + 3; i += 1)
      inserted.push(await writer.insertPage(collection, newPage(`${i}`, [1])));
    expect(inserted.map(({ repeats }) => counts(repeats))).toEqual([
      ...times(REPEAT_PAGES - 1, () => []),
      ...times(4, (i) => [REPEAT_PAGES + i]),
    ]);
    expect(counts(await writer.deletePage(collection, inserted[0].row))).toEqual([REPEAT_PAGES + 2]);
    return inserted.at(-1).repeats[0];
  });
  const stored = async (reader) => counts(await reader.repeats(collection, site, [hashOf(1)]));
  expect(await store.read(stored)).toEqual([REPEAT_PAGES + 2]);

  await store.write(async (writer) => {
    await writer.deletePage(collection, await writer.page(collection, '1'));
    expect(await stored(writer)).toEqual([REPEAT_PAGES + 1]);
  });
});

test('a ruling prevails over what was learned, and "content" over "template"', async () => {
  const { store, create } = await open();
  const collection = await create('one');
  const [learned, template, content] = [1, 2, 3].map(hashOf);
  await store.write(async (writer) => {
    for (let i = 0; i < REPEAT_PAGES; i += 1) {
      const { repeats } = await writer.insertPage(collection, newPage(`${i}`, [1, 2, 3]));
      for (const repeat of repeats) await writer.setRepeat(collection, { ...repeat, isTemplate: true });
    }
    await writer.addRuling(collection, { id: 'a', isTemplate: false, site: null, text: '' }, [content]);
    await writer.addRuling(collection, { id: 'b', isTemplate: true, site: null, text: '' }, [template, content]);
  });
  expect(
    await store.read((reader) => reader.sentenceStatuses(collection, [learned, template, content, hashOf(4)])),
  ).toEqual(
    new Map([
      [learned, 'learned'],
      [template, 'ruledTemplate'],
      [content, 'ruledContent'],
    ]),
  );
});
