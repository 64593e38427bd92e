import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../../../src/contract/settings.js';
import { Alignable, cover } from '../../../src/core/align/align.js';
import { TextView } from '../../../src/core/align/view.js';
import { rankCandidates } from '../../../src/core/match/candidates.js';
import { comparable } from '../../../src/core/match/comparable.js';
import { compare } from '../../../src/core/match/compare.js';
import { CountedWords } from '../../../src/core/match/counted.js';
import { METHODS } from '../../../src/core/match/methods.js';
import { similarityOf } from '../../../src/core/match/similarity.js';
import { analysisOf, article, paragraph, words } from '../../support/texts.js';

const judge = (a, b, rule = {}) =>
  compare(comparable(analysisOf(a)), comparable(analysisOf(b)), { ...DEFAULT_SETTINGS, ...rule }).comparison;

describe('doubtful text', () => {
  const pageOf = (sure, rest) =>
    comparable({ ...analysisOf(`${sure}\n${rest}`), doubtful: [{ start: sure.length + 1, end: Infinity }] });
  const compared = (a, b) => compare(a, b, DEFAULT_SETTINGS).comparison;

  test('does not part an article from its copy, nor make them the same', () => {
    const comparison = compared(pageOf(article(1, 2, 3), paragraph('comments', 3000)), pageOf(article(1, 2, 3), ''));
    expect(comparison).toMatchObject({ duplicate: true, similarity: 0.8888, relation: 'contains' });
  });

  test('does not join two articles', () => {
    const [a, b] = [1, 2].map((seed) => pageOf(article(seed), paragraph('teaser', 400)));
    expect(compared(a, b)).toMatchObject({ duplicate: false, similarity: 0.2 });
  });
});

describe('passages', () => {
  test('have offsets into both texts, in UTF-16 units', () => {
    const [a, b] = [`😀 ${article(1, 2, 3)}`, article(3, 4, 1)];
    const { passages } = judge(a, b);
    expect(passages.map(({ start, end }) => a.slice(start, end))).toEqual([paragraph(1), paragraph(3)]);
    expect(passages.map(({ matchStart, matchEnd }) => b.slice(matchStart, matchEnd))).toEqual([
      paragraph(1),
      paragraph(3),
    ]);
    expect(passages[0].excerpt).toBe(paragraph(1).slice(0, 240));
  });

  test('start at twelve words', () => {
    const sharing = (count) =>
      judge(`${paragraph(1)} ${paragraph(9, count)}`, `${paragraph(9, count)} ${paragraph(2)}`).relation;
    expect([sharing(11), sharing(12)]).toEqual(['none', 'passages']);
  });

  test('start at 24 characters in a script without spaces', () => {
    const characters = (from, count) =>
      Array.from({ length: count }, (_, i) => String.fromCharCode(0x4e00 + from + i)).join('');
    const sharing = (count) =>
      judge(characters(100, 90) + characters(0, count), characters(0, count) + characters(200, 90)).relation;
    expect([sharing(23), sharing(24)]).toEqual(['none', 'passages']);
  });

  test('span edits, which do not count as matching', () => {
    const original = words(1, 100);
    const edited = original.map((word, i) => ([20, 22, 50, 80].includes(i) ? 'edit' : word));
    const { passages, similarity } = judge(original.join(' '), edited.join(' '));
    expect([passages.length, similarity]).toEqual([1, 0.96]);
  });

  test('end at a gap of more than twelve words', () => {
    const withGap = (count) =>
      judge(`${paragraph(1)} ${paragraph(9, count)} ${paragraph(2)}`, article(1, 2)).passages.length;
    expect([withGap(12), withGap(13)]).toEqual([1, 2]);
  });

  test('beyond a thousand are counted, not listed', () => {
    const runs = Array.from({ length: 1010 }, (_, i) => paragraph(i, 14));
    const { passages, omittedPassages, similarity } = judge(runs.join(' '), runs.toReversed().join(' '));
    expect([passages.length, omittedPassages, similarity]).toEqual([1000, 10, 1]);
  });
});

describe('relation', () => {
  test.each([
    ['exact', article(1, 2), article(1, 2).toUpperCase().replaceAll('\n', ' '), 1],
    ['exact', 'Two words', 'two, words', 1],
    ['near', article(1, 2, 3), article(3, 1, 2), 1],
    ['near', article(1, 2, 3, 4), article(1, 2, 3, 5), 0.75],
    ['contains', article(1, 2, 3, 4), article(2), 0.4],
    ['within', article(2), article(1, 2, 3, 4), 0.4],
    ['passages', article(1, 2), article(1, 3), 0.5],
    ['near', article(1, 1), article(1), 1],
    ['within', article(...Array(25).fill(1)), article(1, 2, 3, 4, 5), 0.1],
    ['none', paragraph(1), words(1, 60).sort().join(' '), 0],
  ])('%s %#', (relation, a, b, similarity) => {
    expect(judge(a, b)).toMatchObject({ relation, similarity, duplicate: similarity >= 0.6 });
  });
});

describe('methods', () => {
  const counted = (counts) => counts.map((count, i) => `${words('term', 3)[i]} `.repeat(count)).join('');
  const holding = (a, b, rule) =>
    METHODS.filter(
      (method) => method.startsWith('keyword') && judge(counted(a), counted(b), { ...rule, method }).duplicate,
    );

  test('the keyword variants', () => {
    expect(holding([20, 19, 5], [19, 20, 5])).toEqual(['keywordSet', 'keywordSetWeighted']);
    expect(holding([20, 19, 5], [90, 19, 5])).toEqual(['keywordOrder', 'keywordSet']);
    expect(holding([20, 19, 5], [20, 19, 0])).toEqual([]);
    expect(holding([20, 19, 5], [20, 19, 5], { maxWeightDistance: 0 })).toEqual(['keywordOrder', 'keywordSet']);
  });

  test('segments: M of N, or all if there are fewer', () => {
    const [a, b] = [article(1, 2, 3, 4, 5), article(1, 2, 3, 6, 7)];
    const { shared } = judge(a, b).signals.segments;
    const holds = (minSegments, other) => judge(a, other, { method: 'segments', minSegments }).duplicate;
    expect([holds(shared, b), holds(shared + 1, b), holds(1000, a)]).toEqual([true, false, true]);
  });

  test.each(METHODS)('a page without text is no duplicate by %s', (method) => {
    expect(judge(' … ', ' … ', { method })).toMatchObject({ duplicate: false, relation: 'none', similarity: 0 });
  });

  test('pages without keywords do not share them', () => {
    expect(judge('1 2 3', 'of the', { method: 'keywordSet' }).duplicate).toBe(false);
  });
});

describe('alignment', () => {
  // Few distinct words give the repeats that are hardest to align. Even hashes are those of spaced words.
  const texts = (options) =>
    fc.array(
      fc.nat(2).map((word) => 2 * word),
      { maxLength: 700, size: 'max', ...options },
    );
  const alignable = (...parts) => new Alignable(Int32Array.from(parts.flat()));

  test('similarity is symmetric, and within 0 and 1', () => {
    const counted = (text) => new CountedWords(new TextView(alignable(text).words, []));
    fc.assert(
      fc.property(texts(), texts(), (a, b) => {
        const similarity = similarityOf(counted(a), counted(b));
        return similarity === similarityOf(counted(b), counted(a)) && similarity >= 0 && similarity <= 1;
      }),
    );
  });

  test('spans are in order, start and end on equal words, and hold every match', () => {
    fc.assert(
      fc.property(texts(), texts(), (a, b) => {
        const { spans, matched, count } = cover(alignable(a), alignable(b));
        const sum = (flags) => flags.reduce((total, flag) => total + flag, 0);
        spans.forEach(({ start, end, matchStart, matchEnd }, i) => {
          expect(start).toBeGreaterThanOrEqual(spans[i - 1]?.end ?? 0);
          expect([a[start], a[end - 1]]).toEqual([b[matchStart], b[matchEnd - 1]]);
        });
        expect([sum(matched), sum(spans.map(({ start, end }) => sum(matched.subarray(start, end))))]).toEqual([
          count,
          count,
        ]);
      }),
    );
  });

  test('a shared run of twelve words is found among any repeats', () => {
    fc.assert(
      fc.property(texts({ minLength: 12, maxLength: 12 }), texts(), texts(), (run, before, after) => {
        return cover(alignable([100], run, [102]), alignable(before, run, after)).count === 12;
      }),
    );
  });

  test('one phrase 200,000 times costs linear time', () => {
    const phrase = 'pears for sale here '.repeat(200_000);
    expect(judge(phrase, `New: ${phrase}`).similarity).toBe(0.9999);
  });
});

test('a candidate that explains something new comes before better ones that do not', () => {
  const hits = [1, 2, 3].flatMap((page) => [
    ['a', page],
    ['b', page],
  ]);
  expect(rankCandidates([...hits, ['c', 4]]).map(({ page }) => page)).toEqual([1, 4, 2, 3]);
});
