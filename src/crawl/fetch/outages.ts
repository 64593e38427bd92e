import { FetchFailure } from './transport.js';
import { waitInWords } from './waiting.js';

export interface Tolerance {
  /** It gives up after this many outages in a row, if they span `giveUpAfterMs`. */
  giveUpAfterFailures: number;
  giveUpAfterMs: number;
}

/** Rate limits are often by the minute, so 429s are borne this many times as long. */
const RATE_LIMIT_FACTOR = 6;

/** Behind a proxy, each folder of a site may be another application. Outages in more of them are the host's. */
const MOST_SECTIONS = 2;

const sectionOf = ({ pathname }: URL): string => /^\/[^/]+\//.exec(pathname)?.[0] ?? '/';

/** Decides when one scan stops asking a host, or a section of it. */
export class Outages {
  readonly #tolerance: Tolerance;
  readonly #lostSections = new Map<string, FetchFailure>();
  readonly #sections = new Set<string>();
  #count = 0;
  #since = 0;

  constructor(tolerance: Tolerance) {
    this.#tolerance = tolerance;
  }

  /** Why a URL is not to be asked for, if its section was given up. */
  failureFor(url: URL): FetchFailure | undefined {
    return this.#lostSections.get(sectionOf(url));
  }

  end(): void {
    this.#count = 0;
    this.#sections.clear();
  }

  /** Gives the failure of all further requests, if the whole host is to be given up. */
  count(url: URL, { status, message }: FetchFailure): FetchFailure | undefined {
    const now = performance.now();
    if (this.#count === 0) this.#since = now;
    this.#count += 1;
    this.#sections.add(status === undefined || status === 429 ? '/' : sectionOf(url));
    const { giveUpAfterFailures, giveUpAfterMs } = this.#tolerance;
    const spanMs = now - this.#since;
    if (this.#count < giveUpAfterFailures || spanMs < giveUpAfterMs * (status === 429 ? RATE_LIMIT_FACTOR : 1))
      return undefined;
    const run = `${this.#count} failures in a row over ${waitInWords(spanMs)} (the last: ${message})`;
    const givenUp = (what: string): FetchFailure =>
      new FetchFailure('passing', `not fetched: ${what} was given up after ${run}`);
    if (this.#sections.has('/') || this.#sections.size > MOST_SECTIONS) return givenUp('the host');
    for (const section of this.#sections) this.#lostSections.set(section, givenUp(section));
    this.end();
    return undefined;
  }
}
