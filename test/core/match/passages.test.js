import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Alignable, cover } from '../../../src/core/align/align.js';
import { splitWords } from '../../../src/core/text/words.js';
import { ORCHARD, paragraph, words } from '../../support/texts.js';

const alignable = (text) => new Alignable(splitWords(text).hashes);

/** The cover of `a` by `b`, each inside a text of its own. */
const embedded = (a, b = a) =>
  cover(alignable(`${paragraph(1)}\n${a}\n${paragraph(2)}`), alignable(`${paragraph(3)}\n${b}\n${paragraph(4)}`));

const lengthOf = (text) => splitWords(text).hashes.length;
const numbers = (count, numberAt) => Array.from({ length: count }, (_, i) => numberAt(i)).join(' ');

describe('a retyped passage matches in full', () => {
  test.each([
    ['curly quotes', `"It's the growers' day"`, '“It’s the growers’ day”'],
    ['primes and accents as apostrophes', "it's Anna's", 'it′s Anna´s'],
    ['missing apostrophes', "don't", 'dont'],
    ['dashes', 'ripe - or not - well-kept', 'ripe—or not–well kept'],
    ['hyphens at the ends of lines', 'the harvest supper', 'the har-\nvest sup-\r\nper'],
    ['soft hyphens', 'harvest', 'har\u00advest'],
    ['ligatures', 'fine flour', 'ﬁne ﬂour'],
    ['full-width forms', 'Pear 12', 'Ｐｅａｒ　１２'],
    ['decorative letters', 'pear pear pear', '𝐩𝐞𝐚𝐫 ⓟⓔⓐⓡ ᴘᴇᴀʀ'],
    ['accents', 'purée naïve', 'puree naive'],
    ['separators of thousands', '12500 or 12500 or 1250000 or 12500', '12,500 or 12.500 or 1 250\u202f000 or 12’500'],
    ['decimal commas', '3.5', '3,5'],
    ['the digits of other scripts', '12 12 12', '١٢ १२ ๑๒'],
    ['Cyrillic look-alikes', 'pears apple Yard', 'р\u0435\u0430rѕ аррӏе Үard'],
    ['Greek look-alikes', 'juice BARN very', 'ϳuiϲe ΒΑRΝ νerγ'],
    ['Armenian look-alikes', 'house', 'հօսse'],
    ['zero-width characters', 'ripe pears', 'ri\u200bpe \ufeffpe\u2060a\u200drs'],
    ['Persian on an Arabic keyboard', 'یک کتاب', 'يك كتاب'],
  ])('%s', (_, plain, retyped) => {
    const [a, b] = [plain, retyped].map((part) => `${ORCHARD[0]} ${part} ${ORCHARD[1]}`);
    expect([embedded(a, b).count, embedded(b, a).count]).toEqual([lengthOf(a), lengthOf(a)]);
  });

  test('but for its contractions, which are edits', () => {
    const a = "We don't pick pears when it's raining, since wet fruit won't keep in the cellar until they're sold.";
    const b =
      'We do not pick pears when it is raining, since wet fruit will not keep in the cellar until they are sold.';
    const { spans, count } = embedded(`${a} ${ORCHARD[0]}`, `${b} ${ORCHARD[0]}`);
    expect([spans.length, count]).toEqual([
      1,
      lengthOf(`${a} ${ORCHARD[0]}`) - lengthOf("We don't it's won't they're"),
    ]);
  });

  test.each(['in 2019 300 trees', '0.125', '12 3456', '7\n250', 'pears -\nripe'])('%j is not joined', (text) => {
    expect(lengthOf(text)).toBe(text.match(/\w+/g).length);
  });
});

describe('an edited passage', () => {
  const original = words(5, 40);
  const replacing = (...places) => original.map((word, i) => (places.includes(i) ? 'edit' : word)).join(' ');

  test('reaches past edits close to its ends', () => {
    const { spans, count } = embedded(replacing(1, 4, 5, 35, 38), original.join(' '));
    expect([spans, count]).toEqual([[{ start: 60, end: 100, matchStart: 60, matchEnd: 100 }], 35]);
  });

  test('goes on where every third word is changed', () => {
    const places = Array.from({ length: 11 }, (_, i) => 6 + 3 * i);
    expect(embedded(replacing(...places), original.join(' ')).count).toBe(29);
  });
});

describe('short sentences in another order', () => {
  const sentences = Array.from({ length: 12 }, (_, i) => paragraph(`short ${i}`, 7));

  test('match in any order', () => {
    const orders = fc.shuffledSubarray(sentences, { minLength: sentences.length });
    fc.assert(fc.property(orders, (order) => embedded(order.join(' '), sentences.join(' ')).count === 84));
  });

  test('count next to a passage, but not far from it', () => {
    const source = `${sentences[0]} ${paragraph(6)} ${paragraph(5)}`;
    const counted = (between) => embedded(`${paragraph(5)} ${between} ${sentences[0]}`, source).count;
    expect([counted('and'), counted(paragraph(7, 20))]).toEqual([67, 60]);
  });

  test('are no passage where one of them is repeated', () => {
    expect(embedded(`${sentences[0]} `.repeat(10), sentences[0]).count).toBe(0);
  });
});

describe('stock phrases', () => {
  test.each([
    ['function words', 'and that is not all that there is to it, as we have said before'],
    ['German function words', 'aber das ist noch nicht alles, und es war auch schon immer so'],
    ['a courtesy', 'If you have any questions, please do not hesitate to contact us.'],
    ['a longer courtesy', 'If you have any questions or concerns, please do not hesitate to contact us at any time.'],
    [
      'a consent notice',
      'This site uses cookies to improve your experience, and by continuing you accept our use of them.',
    ],
    [
      'a disclaimer',
      'The views expressed in this article are those of the author and do not necessarily reflect ours.',
    ],
    ['a turn of speech', 'It is important to note that this is not always the case.'],
    ['a calendar', `March 2024 Mon Tue Wed Thu Fri Sat Sun ${numbers(31, (i) => i + 1)}`],
    ['months', 'January February March April May June July August September October November December'],
    ['Polish dates', '3 stycznia 2024, 7 lutego 2024, 12 marca 2024, 9 kwietnia 2024, 1 maja 2024'],
    ['opening hours', 'Monday 09:00 to 17:00, Tuesday 09:00 to 17:00, Friday 09:00 to 13:00'],
    ['a Japanese courtesy', 'いつもありがとうございます。どうぞよろしくお願いいたします。'],
    ['a few Thai words', 'ขอบคุณที่ติดต่อเราและขอให้มีความสุข'],
  ])('%s: no passage, but an equal text', (_, phrase) => {
    expect([embedded(phrase).count, cover(alignable(phrase), alignable(phrase)).count]).toEqual([0, lengthOf(phrase)]);
  });

  const scattered = (scraps, gap) =>
    ['a', 'b'].map((side) => scraps.map((scrap, i) => `${scrap} ${paragraph(side + i, gap)}`).join(' '));

  test('scraps add up over small gaps, but not over wide ones', () => {
    const scraps = ['in the garden', 'of the house', 'at the door', 'on the table', 'for the winter'];
    expect([2, 10].map((gap) => embedded(...scattered(scraps, gap)).count)).toEqual([15, 0]);
  });

  test('a label counts once, however often it comes', () => {
    expect(embedded(...scattered(Array(5).fill('Opens external page, fresh browser tab'), 2)).count).toBe(0);
  });

  test('count inside a passage', () => {
    const text = `If you have any questions, please do not hesitate to contact us. ${ORCHARD[0]}`;
    expect(embedded(text).count).toBe(lengthOf(text));
  });

  test.each([
    ['a dozen plain words', 'She said that it was the first time the river had frozen.'],
    ['words that are stop words in other languages', 'The men met at a pond, sat on a mat and ate.'],
    ['German', 'Im Herbst bleibt die Schule für einen Tag zu, damit alle pflücken.'],
    ['Japanese', '丘の果樹園には村の最年長者が生まれる前から梨が植えられていました。'],
    ['Thai', 'สวนผลไม้บนเนินเขาปลูกต้นแพร์ไว้ก่อนที่คนในหมู่บ้านจะเกิด'],
    ['particular figures', numbers(12, (i) => 4021 + 37 * i)],
    ['a long table of small figures', numbers(64, (i) => (i * 37) % 97)],
  ])('are not seen in %s', (_, text) => expect(embedded(text).count).toBe(lengthOf(text)));

  test('repeated without end are no passage', () => {
    const listing = (word) => `${numbers(60, (i) => i)} ${`${word} `.repeat(13)}`.repeat(200);
    expect(cover(alignable(listing('pear')), alignable(listing('plum'))).count).toBe(0);
  });
});

test('spans lie inside both texts, in order, and hold only words of the other text', () => {
  const text = fc.array(fc.constantFrom('the', 'of', '3', 'pear', 'plum', 'fig', '梨', 'の'), {
    maxLength: 400,
    size: 'max',
  });
  fc.assert(
    fc.property(text, text, (left, right) => {
      const [a, b] = [left, right].map((list) => alignable(list.join(' ')));
      const { spans, matched } = cover(a, b);
      spans.forEach(({ start, end, matchStart, matchEnd }, i) => {
        expect(start >= (spans[i - 1]?.end ?? 0) && start < end && end <= a.words.length).toBe(true);
        expect(matchStart >= 0 && matchStart < matchEnd && matchEnd <= b.words.length).toBe(true);
      });
      expect(a.words.every((word, i) => matched[i] === 0 || b.words.includes(word))).toBe(true);
    }),
  );
});
