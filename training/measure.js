// The measures that the labelled sets were published with.
const SHINGLE = 4;

export const wordsOf = (text) =>
  text.replace(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu, ' $& ').match(/[\p{L}\p{N}_]+/gu) ?? [];

export const oneLine = (text) => text.replace(/\s+/g, ' ').trim();

export const shinglesOf = (words) =>
  words.slice(0, Math.max(1, words.length - SHINGLE + 1)).map((_, i) => words.slice(i, i + SHINGLE).join(' '));

export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** How many of the things that were kept, and that were wanted, are right: shingles, or else snippets. */
export function tally(row, text) {
  if (row.text === undefined) {
    const line = oneLine(text);
    const found = (snippets) => snippets.filter((snippet) => line.includes(oneLine(snippet))).length;
    const right = found(row.with);
    return { right, kept: right + found(row.without), wanted: row.with.length, isPooled: true };
  }
  const [wanted, kept] = [shinglesOf(wordsOf(row.text)), shinglesOf(wordsOf(text))];
  const left = new Map();
  for (const shingle of wanted) left.set(shingle, (left.get(shingle) ?? 0) + 1);
  const right = kept.filter((shingle) => left.get(shingle) > 0 && left.set(shingle, left.get(shingle) - 1)).length;
  return { right, kept: kept.length, wanted: wanted.length, isPooled: false };
}

/** Snippets are counted over all pages together. With shingles, every page weighs the same. */
export function summarise(tallies) {
  const shareOf = (whole) => {
    const counted = tallies.filter((one) => one[whole] > 0);
    return tallies[0].isPooled
      ? sum(counted.map((one) => one.right)) / sum(counted.map((one) => one[whole]))
      : sum(counted.map((one) => one.right / one[whole])) / counted.length;
  };
  const [precision, recall] = [shareOf('kept'), shareOf('wanted')];
  return { precision, recall, f1: (2 * precision * recall) / (precision + recall) };
}
