// Joins the lines of paragraphs. A hyphen at a line's end is the typesetter's or the writer's, and the document's other
// words tell which.
const WORD = /\p{L}+(?:-\p{L}+)*/gu;
const BROKEN = /(?<!\p{L})(\p{L}+)[-\u2010\u00ad]$/u;
const REST = /^\p{Ll}\p{L}*/u;

/** No space follows a dash that has none before it, or stands between the characters of these scripts. */
const CLOSED_UP = /\S[-\u2010–—]$/;
const UNSPACED = /^[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Thai}\uff00-\uff60]{2}$/u;

/** As in "pre- and post-war". */
const AFTER_SUSPENDED_HYPHEN = new Set(['and', 'or', 'und', 'oder']);

/** Shorter halves are words by chance, as in "in-deed". */
const SHORTEST_HALF = 4;

type Halves = [first: string, second: string];

export function joinedAtLineEnds(paragraphs: string[][]): string[] {
  const breaks = paragraphs.map((lines) => lines.map((line, i) => halvesOf(line, lines.at(i + 1))));
  const known = new Set<string>();
  paragraphs.forEach((lines, p) =>
    lines.forEach((line, i) => {
      const words = line.toLowerCase().match(WORD) ?? [];
      for (const word of words.slice(breaks[p][i - 1] ? 1 : 0, breaks[p][i] ? -1 : undefined)) known.add(word);
    }),
  );
  const isWord = ([a, b]: Halves): boolean => known.has(a + b);
  const isCompound = (halves: Halves): boolean =>
    known.has(halves.join('-')) || halves.every((half) => half.length >= SHORTEST_HALF && known.has(half));
  const all = breaks.flat().filter((halves) => halves !== undefined);
  // Many programs never break a word.
  const breaksWords = all.filter(isWord).length >= all.filter((one) => !isWord(one) && isCompound(one)).length;

  function ended(line: string, next: string | undefined, halves: Halves | undefined): string {
    if (next === undefined) return line;
    if (halves === undefined)
      return CLOSED_UP.test(line) || UNSPACED.test(line.slice(-1) + next[0]) ? line : `${line} `;
    if (!line.endsWith('-') || isWord(halves)) return line.slice(0, -1);
    if (AFTER_SUSPENDED_HYPHEN.has(halves[1])) return `${line} `;
    return breaksWords && !isCompound(halves) ? line.slice(0, -1) : line;
  }
  return paragraphs.map((lines, p) => lines.map((line, i) => ended(line, lines.at(i + 1), breaks[p][i])).join(''));
}

function halvesOf(line: string, next = ''): Halves | undefined {
  const [first, second] = [BROKEN.exec(line)?.[1], REST.exec(next)?.[0]];
  return first === undefined || second === undefined ? undefined : [first.toLowerCase(), second.toLowerCase()];
}
