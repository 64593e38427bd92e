// Which of a scan's pages are rendered, and what then stands for them.
import { spellingKey } from '../../../core/clusters/classes/spelling.js';
import type { Markup } from '../../../core/extract/markup.js';
import { MOST_PLACEHOLDER_WORDS } from '../../../core/extract/signs.js';
import { ENOUGH_WORDS } from '../../../core/match/verdict.js';
import { placeholderOf } from '../../../core/pages/placeholder.js';
import { addsList, needsRendering, scriptChanges } from '../../../core/pages/rendered.js';
import { once } from '../../../util/once.js';
import { normaliseUrl } from '../../../util/url.js';
import { FetchFailure } from '../../fetch/transport.js';
import { NoBrowser, type Browser } from '../../render/browser.js';
import { INSTALL_A_BROWSER } from '../../render/installed.js';
import type { Missing } from '../../render/page-requests.js';
import { Resources, type PageFetch } from '../../render/resources.js';
import { Templates, type RenderingNeed } from '../../render/templates.js';
import type { ScanJob } from '../job.js';
import { failureAnswer, noPage, type Answer, type PageAnswer } from './answer-kinds.js';

export interface RawPage {
  url: string;
  answer: PageAnswer;
  /** What it needed the last time. Undefined leaves that to its template. */
  needed: 'rendering' | 'nothing' | undefined;
  /** Gives the answer that other HTML makes under the same URL and headers. */
  reread: (html: string) => Promise<Answer>;
}

const UNTRIED_NOTE =
  'For some pages, no sample could show whether scripts add text, so their HTML was read. To render them all, use "always".';
const RENDERED_NOTE = 'Some pages were rendered in a browser. The list of URLs says what their scripts change.';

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
    const placeholder = placeholderOf({ ...answer.page.analysis, url });
    // A challenge is there to keep programs out.
    if (mode === 'never' || placeholder === 'challenge') return answer;
    const isDrawn = placeholder === 'shell' || (needed === 'rendering' && answer.scripts !== undefined);
    const render = once(() => this.#render(raw, mode === 'auto' || isDrawn));
    try {
      const need = isDrawn || mode === 'always' || (await this.#needOfTemplate(raw, render));
      if (need === undefined) this.#job.note(UNTRIED_NOTE);
      if (need !== true) return { ...answer, isUntried: need === undefined };
      const rendered = await render();
      this.#job.note(RENDERED_NOTE);
      return rendered;
    } catch (error) {
      if (!(error instanceof NoBrowser)) throw error;
      if (mode === 'always') this.#job.error(null, `No page could be rendered: ${error.reason}.`);
      else this.#job.note(`Text that scripts add to a page is not seen: ${error.reason}.`);
      if (mode === 'always' || needed === 'rendering') return noPage('failed', error.message);
      return { ...answer, isUntried: hasBrowser };
    }
  }

  async #needOfTemplate({ url, answer, needed }: RawPage, render: () => Promise<Answer>): Promise<RenderingNeed> {
    if (needed === 'nothing' || answer.scripts === undefined) return false;
    if (!this.#job.hasBrowser) throw new NoBrowser(INSTALL_A_BROWSER);
    return this.#templates.needOf(url, answer.scripts, answer.page.analysis.words, async () => {
      const sample = await render();
      if (sample.kind === 'page') return sample.page.analysis.markup.drawn === true;
      // A page that fails may say nothing of its template. One that leaves does not draw it.
      return sample.kind === 'redirect' ? false : undefined;
    });
  }

  /** `expectsText`: the page is not whole unless its scripts add some. */
  async #render({ url, answer: raw, reread }: RawPage, expectsText: boolean): Promise<Answer> {
    const { userAgent } = this.#job.plan;
    const page = { url, html: raw.page.source.content, cookies: raw.cookies ?? [], userAgent, signal: this.#signal };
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
      return missing?.mayPass ? failureBy(missing) : { kind: 'redirect', to: reached, isPermanent: false };
    const answer = await reread(html);
    if (answer.kind !== 'page') return answer;
    if (missing === undefined) return marked(raw, answer, '');
    // The view of an error would be stored as the page, and as a duplicate of every other.
    const added = answer.page.analysis.words - raw.page.analysis.words;
    const isUndrawn = expectsText && added < ENOUGH_WORDS && !addsList(raw.page, answer.page);
    if (missing.mayPass && (isUndrawn || (expectsText && missing.isOwnData && added <= MOST_PLACEHOLDER_WORDS)))
      return failureBy(missing);
    const isForbidden = isUndrawn && missing.failure.kind === 'blocked' && raw.page.analysis.markup.mount === true;
    return marked(raw, isForbidden ? { ...raw, fetched: answer.fetched } : answer, `, and ${lackOf(missing)}`);
  }
}

const lackOf = ({ url, failure }: Missing): string => `did not get ${url}: ${failure.message}`;

const failureBy = (missing: Missing): Answer =>
  failureAnswer(new FetchFailure('passing', `could not be rendered, as it ${lackOf(missing)}`, missing.failure.status));

function marked({ page: raw }: PageAnswer, answer: PageAnswer, lack: string): PageAnswer {
  const { page } = answer;
  const [sent, changes] = [raw.analysis, scriptChanges(raw, page)];
  const { bytes: _bytes, cut: _cut, ...ofRendered } = page.analysis.markup;
  const markup: Markup = {
    ...ofRendered,
    // Google's limit on size is for the file that it fetches.
    ...(sent.markup.bytes !== undefined && { bytes: sent.markup.bytes, cut: sent.markup.cut }),
    rendered: changes,
    ...(needsRendering(raw, page) && { drawn: true }),
    ...(sent.canonical !== null && changes.includes('canonical') && { rawCanonical: sent.canonical }),
  };
  const changed = changes.length === 0 ? '' : `; scripts change its ${new Intl.ListFormat('en-GB').format(changes)}`;
  return {
    ...answer,
    page: { ...page, analysis: { ...page.analysis, markup } },
    // A 304 would say nothing of what its scripts draw.
    fetched: { ...answer.fetched, etag: null, lastModified: null },
    detail: `was rendered${lack}${changed}`,
  };
}
