// Which of a scan's pages are rendered, and what then stands for them.
import { spellingKey } from '../../../core/clusters/classes/spelling.js';
import type { Markup } from '../../../core/extract/markup.js';
import { ENOUGH_WORDS } from '../../../core/match/verdict.js';
import { placeholderOf } from '../../../core/pages/placeholder.js';
import { needsRendering, scriptChanges } from '../../../core/pages/rendered.js';
import { once } from '../../../util/once.js';
import { normaliseUrl } from '../../../util/url.js';
import { FetchFailure } from '../../fetch/transport.js';
import { NoBrowser, type Browser } from '../../render/browser.js';
import { Resources, type PageFetch } from '../../render/resources.js';
import { Templates } from '../../render/templates.js';
import type { ScanJob } from '../job.js';
import { failureAnswer, noPage, type Answer, type PageAnswer } from './answer-kinds.js';

export interface RawPage {
  url: string;
  answer: PageAnswer;
  /** What it needed the last time. Undefined leaves that to its template. */
  needed: 'rendering' | 'nothing' | undefined;
  /** Gives the answer that other HTML makes under the same URL and headers. */
  reread(html: string): Promise<Answer>;
}

const RENDERED_NOTE = 'Some pages were rendered in a browser. The list of URLs says what their scripts change.';

/** A 304 would say nothing of what a page's scripts draw. */
const withoutValidators = (answer: PageAnswer): PageAnswer => ({
  ...answer,
  fetched: { ...answer.fetched, etag: null, lastModified: null },
});

/** Of one scan. */
export class Rendering {
  readonly #job: ScanJob;
  readonly #browser: Browser;
  readonly #resources: Resources;
  readonly #signal: AbortSignal;
  readonly #templates = new Templates();

  constructor(job: ScanJob, browser: Browser, fetch: PageFetch, signal: AbortSignal) {
    this.#job = job;
    this.#browser = browser;
    this.#resources = new Resources(fetch);
    this.#signal = signal;
  }

  /** The answer that stands for a page of HTML: its own, or that of the rendered page. */
  async answerFor(raw: RawPage): Promise<Answer> {
    const { url, answer, needed } = raw;
    const { render: mode, hasBrowser } = this.#job;
    const { analysis } = answer.page;
    const placeholder = placeholderOf({ ...analysis, url });
    const unrendered = placeholder === 'shell' ? withoutValidators(answer) : answer;
    // A challenge is there to keep programs out.
    if (mode === 'never' || placeholder === 'challenge') return unrendered;
    const isDrawn = placeholder === 'shell' || (needed === 'rendering' && answer.scripts !== undefined);
    const render = once(() => this.#render(raw, mode === 'auto' || isDrawn));
    const sample = async (): Promise<boolean> => {
      const rendered = await render();
      return rendered.kind === 'page' && needsRendering(answer.page, rendered.page);
    };
    const layout = { scripts: answer.scripts, words: analysis.words };
    try {
      const isNeeded =
        isDrawn ||
        mode === 'always' ||
        (needed !== 'nothing' && (await this.#templates.needRendering(url, layout, sample)));
      if (!isNeeded) return unrendered;
      const rendered = await render();
      this.#job.note(RENDERED_NOTE);
      return rendered;
    } catch (error) {
      if (!(error instanceof NoBrowser)) throw error;
      if (mode === 'always') this.#job.error(null, `No page could be rendered: ${error.reason}.`);
      else if (isDrawn) this.#job.note(`Some pages are drawn by scripts, and could not be rendered: ${error.reason}.`);
      else this.#job.note(`No page was tried in a browser, so text that scripts add is not seen: ${error.reason}.`);
      if (mode === 'always' || needed === 'rendering') return noPage('failed', error.message);
      // Once the browser starts, the page must not pass for one that was tried.
      return hasBrowser ? withoutValidators(answer) : unrendered;
    }
  }

  /** `expectsText`: the page is not whole unless its scripts add some. */
  async #render({ url, answer: raw, reread }: RawPage, expectsText: boolean): Promise<Answer> {
    const page = { url, html: raw.page.source.content, userAgent: this.#job.plan.userAgent, signal: this.#signal };
    const rendered = await this.#browser
      .render({ ...page, load: (request, signal) => this.#resources.load(url, request, signal) }, this)
      .catch((error: unknown) => {
        if (error instanceof FetchFailure && !(error instanceof NoBrowser)) return error;
        throw error;
      });
    if (rendered instanceof FetchFailure) return failureAnswer(rendered);
    const { html, missing } = rendered;
    const reached = normaliseUrl(rendered.url) ?? url;
    // A router that only adds a slash or a parameter has stayed on its page.
    if (html === undefined || spellingKey(reached) !== spellingKey(url))
      return { kind: 'redirect', to: reached, isPermanent: false };
    const answer = await reread(html);
    if (answer.kind !== 'page') return answer;
    const isUndrawn = expectsText && answer.page.analysis.words < raw.page.analysis.words + ENOUGH_WORDS;
    if (!isUndrawn || missing === undefined) return marked(raw, answer, '');
    // The view of an error would be stored as the page, and as a duplicate of every other.
    const { kind, message, status } = missing.failure;
    const lack = `did not get ${missing.url}: ${message}`;
    if (kind === 'passing') return failureAnswer(new FetchFailure(kind, `could not be rendered, as it ${lack}`, status));
    return marked(raw, kind === 'blocked' ? raw : answer, `, and ${lack}`);
  }
}

function marked({ page: raw, fetched }: PageAnswer, answer: PageAnswer, lack: string): PageAnswer {
  const { page } = answer;
  const [sent, changes] = [raw.analysis, scriptChanges(raw, page)];
  const { bytes: _bytes, cut: _cut, ...ofRendered } = page.analysis.markup;
  const markup: Markup = {
    ...ofRendered,
    // Google's limit on size is for the file that it fetches.
    ...(sent.markup.bytes !== undefined && { bytes: sent.markup.bytes, cut: sent.markup.cut }),
    rendered: changes,
    ...(sent.canonical !== null && changes.includes('canonical') && { rawCanonical: sent.canonical }),
  };
  const changed = changes.length === 0 ? '' : `; scripts change its ${new Intl.ListFormat('en-GB').format(changes)}`;
  return withoutValidators({
    ...answer,
    page: { ...page, analysis: { ...page.analysis, markup } },
    fetched: { ...answer.fetched, directives: fetched.directives },
    detail: `was rendered${lack}${changed}`,
  });
}
