// Which of a site's templates need a browser, by rendering a page or two of each.
import { MOST_PLACEHOLDER_WORDS } from '../../core/extract/signs.js';
import { originOf, pathOf } from '../../util/url.js';

const SAMPLES_OF_TEMPLATE = 2;

/** Where each page seems to have a template of its own, samples are this many, and one in a hundred pages more. */
const FIRST_SAMPLES = 20;
const PAGES_FOR_SAMPLE = 100;

/** What a page says of its template. */
export interface Layout {
  /** Undefined if it has no script. It is equal for pages with the same scripts and the same classes on their body. */
  scripts: string | undefined;
  words: number;
}

/** Of one scan. Short pages are counted apart, as they are likeliest to lack something. */
export class Templates {
  readonly #samples = new Map<string, Promise<boolean>[]>();
  readonly #counts = [0, 1].map(() => ({ pages: 0, samples: 0 }));

  /** Whether a page's template needs rendering. `sample` renders this page, and gives whether it did. */
  async needRendering(url: string, { scripts, words }: Layout, sample: () => Promise<boolean>): Promise<boolean> {
    if (scripts === undefined) return false;
    const isShort = words <= MOST_PLACEHOLDER_WORDS;
    const folders = pathOf(url).replace(/\d+/g, '').split('/').filter(Boolean).slice(0, -1).slice(0, 2);
    const key = JSON.stringify([originOf(url), folders, scripts, isShort]);
    const [samples, count] = [this.#samples.get(key) ?? [], this.#counts[Number(isShort)]];
    count.pages += 1;
    if (samples.length < SAMPLES_OF_TEMPLATE && count.samples < FIRST_SAMPLES + count.pages / PAGES_FOR_SAMPLE) {
      count.samples += 1;
      samples.push(sample());
      this.#samples.set(key, samples);
    }
    return (await Promise.all(samples)).includes(true);
  }
}
