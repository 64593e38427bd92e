import type { TrafficJob } from '../job.js';
import type { FileLine } from '../lines.js';
import type { TrafficReport } from '../report.js';
import { countVisits, type LoggedVisit } from './count-visits.js';
import { logParser } from './line.js';
import { Locator, partsOf } from './locator.js';
import { Marker } from './marks.js';
import type { LoggedRequest } from './request.js';
import { visitOf } from './visits.js';

const VISITS_A_COMMIT = 5000;

/** Files that every page loads. They are unmatched too, but would crowd the pages out of the samples. */
const ASSET = /\.(?:css|m?js|map|png|jpe?g|gif|svg|webp|avif|ico|woff2?|ttf)(?:\?|$)/i;

export async function importLog(job: TrafficJob): Promise<void> {
  const reader = new VisitReader(job);
  let visits: LoggedVisit[] = [];
  for await (const lines of job.upload.batches()) {
    for (const line of lines) {
      const visit = reader.read(line);
      if (visit !== undefined) visits.push(visit);
    }
    if (visits.length < VISITS_A_COMMIT) continue;
    await countVisits(visits, job);
    visits = [];
  }
  await countVisits(visits, job);
  reader.end();
}

/** Turns lines into visits to known URLs, and reports on all others. */
class VisitReader {
  readonly #report: TrafficReport;
  readonly #locator: Locator;
  readonly #marker = new Marker();
  readonly #parse = logParser();
  #lastHadAgent = false;
  #withoutAgent = 0;

  constructor(private readonly job: TrafficJob) {
    const requests = job.sample.map(logParser()).filter((line) => 'second' in line);
    this.#report = job.report;
    this.#locator = new Locator(job.known, job.site, requests);
  }

  read(line: FileLine): LoggedVisit | undefined {
    const request = this.#requestOf(line);
    if (request === undefined) return undefined;
    const kind = visitOf(request);
    if (kind === undefined) {
      this.#report.result.ignored += 1;
      return undefined;
    }
    const match = this.#locator.locate(request);
    if (typeof match !== 'object') return void this.#miss(line, request, match === 'ambiguous');
    this.#report.result.matched += 1;
    const counter = kind === 'view' ? 'views' : match.isVariant ? 'variantCrawls' : 'crawls';
    return { mark: this.#marker.markOf(request, match.site), url: match.url, counter };
  }

  end(): void {
    const { matched, unmatched } = this.#report.result;
    if (this.#withoutAgent > 0)
      this.#report.warn(
        `Lines without a user agent: ${this.#withoutAgent}. Googlebot cannot be told in those, and bots count as views. Have the server log the agent, as the combined format does.`,
      );
    if (matched + unmatched === 0)
      this.#report.warn(
        'No line is a view or a visit of Googlebot. A view is a GET that a browser had answered with 200 or 304.',
      );
    else if (this.job.known.isEmpty)
      this.#report.warn('The collection has no URLs. Scan the site, and import the log again.');
    else if (matched === 0 && this.#locator.foreign > 0)
      this.#report.warn(
        'The collection has no URL on the host that the log, or else `site`, names. Scan the site under that name, or take the virtual host out of the lines.',
      );
    else if (matched === 0)
      this.#report.warn('No line could be matched to a URL of the collection. Check that the log is of this site.');
  }

  #requestOf(line: FileLine): LoggedRequest | undefined {
    const { number, flaw } = line;
    if (flaw === 'long') return void this.#report.failAsTooLong(number);
    const request = this.#parse(line);
    if ('flaw' in request) return void this.#report.fail(number, 'unreadable_line', request.flaw);
    if ('isRemark' in request) return void (this.#report.result.ignored += 1);
    const hasAgent = request.agent !== undefined;
    // Counted now, it would be counted again once the file has grown and the line is whole.
    if (flaw === 'open' && this.#lastHadAgent && !hasAgent)
      return void this.#report.fail(number, 'unreadable_line', 'ends before its user agent');
    this.#lastHadAgent = hasAgent;
    if (!hasAgent) this.#withoutAgent += 1;
    return request;
  }

  #miss({ number }: FileLine, { target }: LoggedRequest, isAmbiguous: boolean): void {
    this.#report.result.unmatched += 1;
    if (isAmbiguous)
      this.#report.error(
        number,
        'ambiguous_site',
        "asks for a path that several sites have. Name the log's site with `site` (--site)",
      );
    // A query may hold a visitor's token or e-mail address.
    else if (!ASSET.test(target)) this.#report.sample(partsOf(target).path.replace(/([?;#]).*/s, '$1…'));
  }
}
