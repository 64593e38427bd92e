const SHINGLE_LENGTH = 4;

/** A word, or one character of Chinese, Japanese or Korean. */
const TOKEN =
  /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}]|[[\p{L}\p{N}_]--[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}]]+/gv;

export const tokensOf = (text) => text.match(TOKEN) ?? [];

const share = (part, whole) => (whole === 0 ? 0 : part / whole);
const sum = (values) => values.reduce((total, value) => total + value, 0);
const mean = (values) => share(sum(values), values.length);
const scoreOf = (precision, recall) => ({ precision, recall, f1: share(2 * precision * recall, precision + recall) });

function tally(values) {
  const counts = new Map();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

const pairsAmong = (labels) => sum([...tally(labels).values()].map((size) => (size * (size - 1)) / 2));

/** Counts the pairs of pages that share a cluster. `found` maps the id of each clustered page to its cluster. */
export function scoreClusters(rows, found) {
  const clustered = rows.filter(({ id }) => found.has(id));
  const right = pairsAmong(clustered.map(({ id, cluster }) => JSON.stringify([found.get(id), cluster])));
  const reported = pairsAmong(clustered.map(({ id }) => found.get(id)));
  return scoreOf(share(right, reported), share(right, pairsAmong(rows.map(({ cluster }) => cluster))));
}

/** Scores each row's extracted text, by shingles where the rows give the whole text, and else by their snippets. */
export const scoreTexts = (rows, texts) => (rows[0].text === undefined ? scoreSnippets : scoreShingles)(rows, texts);

/** A text shorter than a shingle is one. */
function shinglesOf(text) {
  const tokens = tokensOf(text);
  const starts = tokens.slice(0, Math.max(1, tokens.length - SHINGLE_LENGTH + 1));
  return starts.map((_, start) => tokens.slice(start, start + SHINGLE_LENGTH).join(' '));
}

/** The mean over pages. A page for which nothing was extracted has no precision. */
function scoreShingles(rows, texts) {
  const pages = rows.map((row, i) => {
    const [wanted, kept] = [shinglesOf(row.text), shinglesOf(texts[i])];
    const counts = tally(kept);
    const right = sum([...tally(wanted)].map(([shingle, count]) => Math.min(count, counts.get(shingle) ?? 0)));
    return { right, wanted: wanted.length, kept: kept.length };
  });
  const meanShareOf = (whole) => mean(pages.filter((page) => page[whole] > 0).map((page) => page.right / page[whole]));
  return scoreOf(meanShareOf('kept'), meanShareOf('wanted'));
}

/** The snippets of all pages count together. */
function scoreSnippets(rows, texts) {
  const plain = (text) => text.trim().split(/\s+/).join(' ');
  const plainTexts = texts.map(plain);
  const kept = (list) => rows.flatMap((row, i) => row[list].filter((part) => plainTexts[i].includes(plain(part))));
  const [right, wrong] = [kept('with').length, kept('without').length];
  return scoreOf(share(right, right + wrong), share(right, rows.flatMap((row) => row.with).length));
}
