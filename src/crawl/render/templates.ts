// Which of a site's templates need a browser, by rendering a page or two of each.
import { MOST_PLACEHOLDER_WORDS } from '../../core/extract/signs.js';
import { originOf, pathOf } from '../../util/url.js';

const SAMPLES_OF_TEMPLATE = 2;
const MOST_TRIES = 6;

/** Where each page seems to have a template of its own, samples are this many, and one in a hundred pages more. */
const FIRST_SAMPLES = 20;
const PAGES_FOR_SAMPLE = 100;

/** Whether rendering is needed. Undefined if that could not be learned. */
export type RenderingNeed = boolean | undefined;

interface Template {
  tries: number;
  running: Set<Promise<void>>;
  verdicts: boolean[];
}

/** Of one scan. Short pages are counted apart, as they are likeliest to lack something. */
export class Templates {
  readonly #templates = new Map<string, Template>();
  /** What samples in any folder have shown, for the folders that get none. */
  readonly #byScripts = new Map<string, boolean>();
  readonly #counts = [0, 1].map(() => ({ pages: 0, samples: 0 }));

  /** Whether a page's template needs rendering. `sample` renders this page, and gives whether it did. */
  async needOf(
    url: string,
    scripts: string,
    words: number,
    sample: () => Promise<RenderingNeed>,
  ): Promise<RenderingNeed> {
    const isShort = words <= MOST_PLACEHOLDER_WORDS;
    const folders = pathOf(url).replace(/\d+/g, '').split('/').filter(Boolean).slice(0, -1).slice(0, 2);
    const anywhere = `${originOf(url)} ${scripts} ${isShort}`;
    const key = `${anywhere} ${folders.join('/')}`;
    const template = this.#templates.get(key) ?? { tries: 0, running: new Set(), verdicts: [] };
    const [{ running, verdicts }, count] = [template, this.#counts[Number(isShort)]];
    count.pages += 1;
    for (let isTried = false; !verdicts.includes(true); await Promise.race(running)) {
      const isWanted = verdicts.length + running.size < SAMPLES_OF_TEMPLATE && template.tries < MOST_TRIES;
      if (isWanted && !isTried && count.samples < FIRST_SAMPLES + count.pages / PAGES_FOR_SAMPLE) {
        [isTried, template.tries, count.samples] = [true, template.tries + 1, count.samples + 1];
        this.#templates.set(key, template);
        const run: Promise<void> = sample()
          .then((need) => {
            if (need === undefined) return;
            verdicts.push(need);
            this.#byScripts.set(anywhere, need || this.#byScripts.get(anywhere) === true);
          })
          .finally(() => running.delete(run));
        running.add(run);
      }
      if (running.size === 0) return template.tries === 0 ? this.#byScripts.get(anywhere) : verdicts.at(0);
    }
    return true;
  }
}
