// What a finding shows, alike on the web page, in the report and in the terminal.
import type { Finding, FindingPair } from '../contract/findings.js';
import { counted, percent } from '../util/figures.js';
import { appendTo } from '../util/lists.js';
import { shareInWords } from './wording.js';

/** The most rows of one finding on a web page. */
export const LISTED_ROWS = 40;

const LISTED_VALUES = 10;

export interface EvidenceRow {
  role: 'keep' | 'fix' | 'source' | 'target';
  url: string;
  /** Whether the rows that follow are about it. */
  isHead?: boolean;
  notes?: string[];
  /** The page to compare it with. */
  other?: string;
}

/** Lists the pages of a finding, each group under the page that it is about. */
export function evidenceRowsOf(finding: Finding): EvidenceRow[] {
  const { urls, pairs, sources, cluster, original } = finding;
  const [first, ...others] = urls;
  if (pairs !== undefined) return (finding.kind === 'pattern' ? rowsOfPattern : rowsOfPairs)(finding, pairs);
  if (sources !== undefined) {
    return [
      { role: 'fix', url: first, isHead: true },
      ...sources.map(({ url, share }): EvidenceRow => {
        return { role: 'source', url, notes: [`${shareInWords(share)} of the text`], other: first };
      }),
    ];
  }
  if (finding.kind === 'competing')
    return urls.map((url, i) => ({ role: 'fix', url, other: i === 0 ? undefined : first }));
  const toFix = (url: string): EvidenceRow => ({ role: 'fix', url });
  if ((cluster ?? original) === undefined) return urls.map(toFix);
  return [{ role: 'keep', url: first, isHead: true }, ...others.map(toFix)];
}

/** No page of a pattern is one to keep. */
function rowsOfPattern({ differences = [] }: Finding, pairs: FindingPair[]): EvidenceRow[] {
  const wordsOf = new Map(differences.map(({ url, words }) => [url, words]));
  return pairs.map((pair) => {
    const words = wordsOf.get(pair.url)?.join(', ');
    return rowOf(pair, words ? `differs in: ${words}` : undefined);
  });
}

function rowsOfPairs({ kind }: Finding, pairs: FindingPair[]): EvidenceRow[] {
  const role = kind === 'duplicate' || kind === 'mirror' ? 'keep' : 'target';
  // Those without a head come first, so that none seems to stand under another's.
  const groups = new Map<string | undefined, EvidenceRow[]>([[undefined, []]]);
  for (const pair of pairs)
    appendTo(groups, pair.of === pair.url ? undefined : pair.of, rowOf(pair, canonicalOf(pair)));
  return [...groups].flatMap(([url, rows]): EvidenceRow[] =>
    url === undefined ? rows : [{ role, url, isHead: true }, ...rows],
  );
}

function rowOf({ url, of, similarity }: FindingPair, note: string | undefined): EvidenceRow {
  const notes = note === undefined ? [] : [note];
  if (similarity === undefined) return { role: 'fix', url, notes };
  return { role: 'fix', url, notes: [`${percent(similarity)} alike`, ...notes], other: of };
}

function canonicalOf({ url, canonical }: FindingPair): string | undefined {
  if (canonical === null) return 'no canonical';
  return canonical && `canonical: ${canonical === url ? 'itself' : canonical}`;
}

/** At most `most` rows, of which the last is no head whose group is cut off. */
export const firstRows = (rows: EvidenceRow[], most: number): EvidenceRow[] =>
  rows.slice(0, rows.length > most && rows[most - 1].isHead ? most - 1 : most);

/** The pages that a finding has beyond its first rows. */
export const pagesAfter = ({ omittedPairs, omittedUrls }: Finding, rows: EvidenceRow[], shown: number): number =>
  rows.slice(shown).filter(({ isHead }) => !isHead).length + (omittedPairs ?? omittedUrls);

/** The evidence that is of no one page. */
export function factsOf(finding: Finding): [name: string, values: string[]][] {
  const { kind, originalFolder, folders = [], canonicals = [], codes = [], bytes, cut = [], pairs = [] } = finding;
  const targets = new Set(pairs.flatMap(({ url, of }) => (of === url ? [] : of)));
  const size = `${kind === 'over-15mb' ? 'at least ' : ''}${((bytes ?? 0) / 2 ** 20).toFixed(1)} MB`;
  const facts: [string, string[]][] = [
    ['Original', originalFolder === undefined ? [] : [originalFolder]],
    [folders.length > 1 ? 'Copies' : 'Copy', folders],
    // The rows show the targets already.
    ['Canonicals', canonicals.every((url) => targets.has(url)) ? [] : canonicals],
    ['Invalid codes', codes],
    ['Largest page', bytes === undefined ? [] : [size]],
    ['Past 2 MB', cut.length === 0 ? [] : [cut.join(', ')]],
  ];
  return facts.filter(([, values]) => values.length > 0).map(([name, values]) => [name, firstOf(values)]);
}

const firstOf = (values: string[]): string[] =>
  values.length > LISTED_VALUES + 1
    ? [...values.slice(0, LISTED_VALUES), `and ${counted(values.length - LISTED_VALUES, 'other')}`]
    : values;

/** Text to read or to paste, each under its label. */
export function quotesOf({
  distinctions = [],
  tags = [],
}: Finding): { label: string; url: string; lines: string[]; isCode: boolean }[] {
  return [
    ...distinctions.map(({ url, sentences }) => ({
      label: sentences.length > 0 ? 'Only on' : 'Nothing of note is only on',
      ...{ url, lines: sentences, isCode: false },
    })),
    ...tags.map(({ urls, html }) => ({
      label: 'For each language of',
      url: urls[0],
      lines: html.split('\n'),
      isCode: true,
    })),
  ];
}
