import { unusable } from '../unusable.js';
import { metricNamed, nameTwoPeriods, type Metric } from './headers.js';
import { countOf, isNumber, isPercentage, statesRate } from './numbers.js';

/** Every three columns are tried on the rows, so both are few. */
const MOST_COLUMNS = 16;
const TRIED_ROWS = 30;
const AGREEMENT = 0.8;

const EXPORT_BOTH = 'In Search Console, select both "Total clicks" and "Total impressions", and export again';

/** The columns' indexes. */
export interface MetricColumns {
  clicks: number;
  impressions: number;
  /** Only used to check the other two. */
  rate: number | undefined;
  /** Whether there are columns of another period too. */
  isComparison: boolean;
  /** Whether neither the headers nor the values confirm the usual order. */
  isGuess: boolean;
}

interface Column {
  index: number;
  header: string;
  named: Metric | undefined;
  cells: string[];
  counts: (number | undefined)[];
}

type Pair = [clicks: Column, impressions: Column];

/** Finds the clicks and impressions among the cells of rows that have a URL: by name, else by the CTR, else by order. */
export function metricsOf(rows: string[][], headers: string[]): MetricColumns {
  const columns = columnsOf(rows.slice(0, TRIED_ROWS), headers);
  const counts = columns.filter(holdsCounts);
  const isComparison =
    nameTwoPeriods(columns.map(({ header }) => header)) || (columns.length >= 6 && columns.slice(0, 4).every(isWhole));
  const usual = usualPair(counts, isComparison);
  const isConfirmed = (pair: Pair): boolean => isPossible(pair) && rateOf(pair, columns) !== undefined;
  const sure = namedPair(columns) ?? usual.find(isConfirmed) ?? pairsWithClicks(counts).find(isConfirmed);
  const pair = sure ?? usual.find(isPossible);
  if (pair === undefined) throw unusable(whatIsMissing(columns));
  const rate = rateOf(pair, columns) ?? columns.find(({ named }) => named === 'rate');
  return {
    clicks: pair[0].index,
    impressions: pair[1].index,
    rate: rate?.index,
    isComparison,
    isGuess: sure === undefined,
  };
}

/** The columns of numbers. */
function columnsOf(rows: string[][], headers: string[]): Column[] {
  const columns: Column[] = [];
  const width = Math.max(...rows.map(({ length }) => length));
  for (let index = 0; index < width && columns.length < MOST_COLUMNS; index += 1) {
    const [header, cells] = [headers[index] ?? '', rows.map((row) => row[index] ?? '')];
    const named = metricNamed(header);
    if (named === undefined && !isMostly(cells, isNumber)) continue;
    const counts = cells.map((cell) => countOf(cell)).map((count) => (count === 'ambiguous' ? undefined : count));
    columns.push({ index, header, named, cells, counts });
  }
  return columns;
}

function isMostly(cells: string[], test: (cell: string) => boolean): boolean {
  const filled = cells.filter(Boolean);
  return filled.length > 0 && filled.filter(test).length * 2 >= filled.length;
}

const isWhole = ({ cells }: Column): boolean => isMostly(cells, (cell) => countOf(cell) !== undefined);

const holdsCounts = (column: Column): boolean => column.named !== 'rate' && isWhole(column);

function namedPair(columns: Column[]): Pair | undefined {
  const [clicks, impressions] = ['clicks', 'impressions'].map((metric) =>
    columns.find(({ named, cells }) => named === metric && !isMostly(cells, isPercentage)),
  );
  return clicks && impressions && [clicks, impressions];
}

/** Search Console has the clicks first. In a comparison, each metric has the first period and then the second. */
function usualPair(counts: Column[], isComparison: boolean): Pair[] {
  const impressions = counts.at(isComparison ? 2 : 1);
  return impressions === undefined ? [] : [[counts[0], impressions]];
}

/** No clicks give a CTR of 0 with any impressions, which proves nothing. */
const pairsWithClicks = (counts: Column[]): Pair[] =>
  counts
    .filter((clicks) => clicks.counts.some(Boolean))
    .flatMap((clicks) => counts.filter((other) => other !== clicks).map((other): Pair => [clicks, other]));

const isPossible = ([clicks, impressions]: Pair): boolean =>
  (clicks.named ?? 'clicks') === 'clicks' &&
  (impressions.named ?? 'impressions') === 'impressions' &&
  holdsFor([clicks, impressions], (clicked, shown) => clicked <= shown);

const rateOf = (pair: Pair, columns: Column[]): Column | undefined =>
  columns.find(
    (column) =>
      !pair.includes(column) &&
      holdsFor(pair, (clicked, shown, row) => statesRate(column.cells[row], shown === 0 ? 0 : clicked / shown)),
  );

/** Whether nearly all rows that have both counts pass. */
function holdsFor(
  [clicks, impressions]: Pair,
  test: (clicked: number, shown: number, row: number) => boolean,
): boolean {
  const results = clicks.counts.flatMap((clicked, row) => {
    const shown = impressions.counts[row];
    return clicked === undefined || shown === undefined ? [] : [test(clicked, shown, row)];
  });
  return results.length > 0 && results.filter(Boolean).length >= AGREEMENT * results.length;
}

function whatIsMissing(columns: Column[]): string {
  const has = (metric: Metric): boolean => columns.some(({ named }) => named === metric);
  if (has('clicks') !== has('impressions'))
    return `has no column of ${has('clicks') ? 'impressions' : 'clicks'}. ${EXPORT_BOTH}`;
  return 'has URLs, but its clicks and impressions cannot be told. Head those two columns "Clicks" and "Impressions"';
}
