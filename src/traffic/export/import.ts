import { rowReader } from '../../crawl/sitemap/rows.js';
import type { Row } from '../../formats/csv.js';
import { unlistedOf, type Searched } from '../../store/traffic.js';
import { originOf, withoutPasswords } from '../../util/url.js';
import type { TrafficJob } from '../job.js';
import { shown } from '../report.js';
import { unusable } from '../unusable.js';
import { placeOf } from './address.js';
import { figuresOf, type RowFigures } from './figures.js';
import { metricNamed } from './headers.js';
import { isPageAddress, layoutOf, unwrapped, type ExportLayout } from './layout.js';
import { isNumber, isRounded, statesRate } from './numbers.js';

const URLS_A_COMMIT = 2000;
const MOST_EXPORTED_ROWS = 1000;
/** Rows are added up in memory. The known URLs are there anyway, and this bounds the others. */
const MOST_UNKNOWN_CHARACTERS = 16_000_000;
const TOTAL = /total|sum|gesamt|razem|toplam|итог|всего|合計|总计|합계/i;

/** Nothing is stored before the whole file is read, because any row may add to a URL's figures. */
export async function importExport(job: TrafficJob): Promise<void> {
  const { upload, report, write } = job;
  const layout = layoutOf(job.sample);
  const sums = new RowSums(layout, job);
  const reader = rowReader(layout.delimiter, (row) => sums.add(row));
  for await (const lines of upload.batches()) {
    for (const line of lines) {
      if (line.flaw === 'long') report.failAsTooLong(line.number);
      else reader.add(unwrapped(line));
    }
  }
  reader.end();
  const [error] = report.result.errors;
  if (report.result.matched + report.result.unmatched === 0 && error !== undefined)
    throw unusable(`has no row that can be read. ${error.detail.replace(/^The line(.*)\.$/s, `Line ${error.line}$1`)}`);
  for (const warning of warningsOf(layout)) report.warn(warning);
  if (report.result.matched === 0 && report.result.unmatched > 0)
    report.warn(
      'No row has a URL of the collection. Check that the export is of this site. Its rows are kept, and count once their pages are stored.',
    );
  const rows = [...sums.byUrl].map(([url, figures]) => ({ url, ...figures }));
  for (let at = 0; at < rows.length; at += URLS_A_COMMIT)
    await write((traffic, collection) => traffic.putSearched(collection, rows.slice(at, at + URLS_A_COMMIT)));
  await noteCut(job, layout, rows);
}

/** A page that a cut export lacks has at most the clicks of its last row. One that a longer export lacks has none. */
async function noteCut({ report, write }: TrafficJob, { header }: ExportLayout, rows: Searched[]): Promise<void> {
  const { matched, unmatched, failed } = report.result;
  if (matched + unmatched + failed < MOST_EXPORTED_ROWS) return;
  const isCut = matched + unmatched + failed === MOST_EXPORTED_ROWS && !header?.cells.includes('site_url');
  if (isCut)
    report.warn(
      'Search Console cuts an export at 1,000 rows, so the clicks of the other pages are unknown. Export one folder at a time, or use its bulk export.',
    );
  await write(async (traffic, collection) => {
    for (const url of new Set(rows.map((row) => unlistedOf(originOf(row.url))))) {
      // The export of one folder says nothing of the others.
      const earlier = (await traffic.of(collection, url))?.clicks ?? 0;
      const clicks = isCut ? Math.max(earlier, Math.min(...rows.map((row) => row.clicks))) : 0;
      if (clicks !== earlier) await traffic.putSearched(collection, [{ url, clicks, impressions: 0 }]);
    }
  });
}

function warningsOf({ isComparison, isGuess, clicks, impressions }: ExportLayout): string[] {
  const read = `Column ${clicks + 1} was read as clicks, and column ${impressions + 1} as impressions.`;
  if (isGuess) return [`${read} If they are not, head the right ones "Clicks" and "Impressions".`];
  return isComparison ? [`The export compares two periods. ${read}`] : [];
}

/** Adds up the rows of each URL, and reports on them. */
class RowSums {
  readonly byUrl = new Map<string, RowFigures>();
  #unknownCharacters = 0;
  #hasDoubtedRate = false;

  constructor(
    private readonly layout: ExportLayout,
    private readonly job: TrafficJob,
  ) {}

  add(row: Row): void {
    const { report } = this.job;
    const address = row.cells[this.layout.url] ?? '';
    if (row.line <= (this.layout.header?.line ?? 0)) return;
    // A bulk export withholds the page of some rows.
    if (address === '' && row.cells.some((cell) => /^true$/i.test(cell))) return void (report.result.ignored += 1);
    if (!isPageAddress(address)) this.#checkHeader(row);
    const figures = figuresOf(row, this.layout);
    if (!isPageAddress(address) && this.#isRemark(row, figures)) return void (report.result.ignored += 1);
    const place = isPageAddress(address) ? placeOf(address, this.job) : { flaw: 'is not an http or https URL' };
    if ('flaw' in place)
      return report.fail(row.line, 'invalid_url', `has "${shown(withoutPasswords(address))}", which ${place.flaw}`);
    if ('code' in figures) return report.fail(row.line, figures.code, figures.detail);
    this.#checkRate(row, figures);
    this.#checkRounding(row);
    if (place.isKnown) report.result.matched += 1;
    else this.#miss(address, place.url);
    if (place.isKnown || this.#hasRoomFor(place.url)) this.#count(place.url, figures);
  }

  /** A note, a repeated header, or a row of totals under any name. */
  #isRemark({ cells }: Row, figures: ReturnType<typeof figuresOf>): boolean {
    if ('code' in figures) return cells.filter(isNumber).length < 2 || cells.some((cell) => TOTAL.test(cell));
    if (cells[this.layout.url]?.includes('/')) return false;
    const { clicks, impressions } = this.job.report.result.totals;
    const isAboveAll = this.byUrl.size === 0;
    return (
      isAboveAll ||
      (figures.clicks === clicks && figures.impressions === impressions) ||
      cells.some((cell) => TOTAL.test(cell))
    );
  }

  /** Below such a header, the rows would be read by the columns of the first. */
  #checkHeader({ cells, line }: Row): void {
    if (cells.some(isNumber)) return;
    const named = cells.map(metricNamed);
    if (!named.includes('clicks') || !named.includes('impressions')) return;
    if (named[this.layout.clicks] !== 'clicks' || named[this.layout.impressions] !== 'impressions')
      throw unusable(`has a second table from line ${line}, with its columns in another order. Import each on its own`);
  }

  #checkRate({ cells, line }: Row, { clicks, impressions }: RowFigures): void {
    const rate = cells[this.layout.rate ?? -1] ?? '';
    if (this.#hasDoubtedRate || impressions === 0 || !isNumber(rate) || statesRate(rate, clicks / impressions)) return;
    this.#hasDoubtedRate = true;
    this.job.report.warn(
      `Line ${line} was read as ${clicks} clicks and ${impressions} impressions, which do not give its CTR. If a spreadsheet has changed the numbers, import the file as it was exported.`,
    );
  }

  #checkRounding({ cells }: Row): void {
    if (!isRounded(cells[this.layout.clicks] ?? '') && !isRounded(cells[this.layout.impressions] ?? '')) return;
    this.job.report.warn(
      'Some counts have an exponent, as in 1.23E+06, and may be rounded. For exact figures, save the numbers in full.',
    );
  }

  #miss(address: string, url: string): void {
    const { report, upload } = this.job;
    report.result.unmatched += 1;
    report.sample(url);
    if (upload.guessedEncoding !== undefined && /[^ -~]/.test(address))
      report.warn(
        `The file is not UTF-8 and was read as ${upload.guessedEncoding}, which may be why URLs with letters outside ASCII are unmatched. Save it as "CSV UTF-8".`,
      );
  }

  #hasRoomFor(url: string): boolean {
    if (this.byUrl.has(url)) return true;
    this.#unknownCharacters += url.length;
    if (this.#unknownCharacters <= MOST_UNKNOWN_CHARACTERS) return true;
    this.job.report.warn('Too many rows are unmatched to store them all. Scan the site, and import the file again.');
    return false;
  }

  #count(url: string, { clicks, impressions }: RowFigures): void {
    const sum = this.byUrl.get(url) ?? { clicks: 0, impressions: 0 };
    this.byUrl.set(url, sum);
    for (const figures of [sum, this.job.report.result.totals]) {
      figures.clicks = Math.min(figures.clicks + clicks, Number.MAX_SAFE_INTEGER);
      figures.impressions = Math.min(figures.impressions + impressions, Number.MAX_SAFE_INTEGER);
    }
  }
}
