import type { ScanUrl } from '../../../store/scans.js';
import { ENDLESS_REDIRECTS, MOST_REDIRECTS } from '../../fetch/replies.js';
import { isAboveIncluded, isBelow, isSameSite } from '../scope.js';
import { noPage, type Answer } from './answer-kinds.js';
import { answerOf } from './answer.js';
import type { FetchContext } from './context.js';

/** A queued URL, followed to its end. */
export interface UrlVisit {
  row: ScanUrl;
  /** The row's URL, and each that it led to. */
  trail: string[];
  /** That of the trail's last URL. */
  answer: Exclude<Answer, { kind: 'redirect' }>;
  /** Whether the row's own redirect is meant to last. */
  hasMoved: boolean;
  wasAsked: boolean;
}

/** Follows redirects. Visits that meet at a URL share its answer, so that it is asked for once. */
export class Visitor {
  readonly #context: FetchContext;
  readonly #unrecorded = new Map<string, Promise<Answer>>();

  constructor(context: FetchContext) {
    this.#context = context;
  }

  async visit(row: ScanUrl): Promise<UrlVisit> {
    const { cookies } = this.#context.fetcher;
    const { admissions } = cookies;
    const visit = await this.#follow(row);
    if (cookies.admissions === admissions || (await this.#answerOf(row.url)).kind !== 'redirect') return visit;
    // It may have been sent away for want of a cookie that the scan now has.
    this.forget(visit.trail);
    return this.#follow(row);
  }

  async #follow(row: ScanUrl): Promise<UrlVisit> {
    const trail = [row.url];
    const first = await this.#answerOf(row.url);
    let answer = first;
    while (answer.kind === 'redirect') {
      const { to } = answer;
      if (trail.includes(to) || trail.length > MOST_REDIRECTS) {
        this.forget(trail.splice(1));
        answer = noPage('failed', ENDLESS_REDIRECTS);
      } else {
        trail.push(to);
        const refusal = this.#refusal(row, to);
        answer = refusal === undefined ? await this.#answerOf(to) : noPage('skipped', refusal);
      }
    }
    const hasMoved = first.kind === 'redirect' && first.isPermanent;
    return { row, trail, answer, hasMoved, wasAsked: first.kind !== 'other' || first.wasAsked };
  }

  /** Call it once the URLs' answers are in the store. */
  forget(urls: string[]): void {
    for (const url of urls) this.#unrecorded.delete(url);
  }

  #answerOf(url: string): Promise<Answer> {
    const answer = this.#unrecorded.get(url) ?? answerOf(this.#context, url);
    this.#unrecorded.set(url, answer);
    return answer;
  }

  /** What a sitemap or a user listed is followed to any site. A link that leaves the site is no part of it. */
  #refusal({ url, via }: ScanUrl, target: string): string | undefined {
    const { job } = this.#context;
    if (via === 'root') return undefined;
    if (via !== 'list' && !isSameSite(url, target)) return 'is on another site';
    const folder = job.progress.root?.path ?? '';
    if (!isBelow(target, folder)) return `is not below ${folder}/`;
    return via !== 'list' && isAboveIncluded(job.plan, target) ? undefined : job.exclusion(target);
  }
}
