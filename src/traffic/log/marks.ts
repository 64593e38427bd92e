import { hashString, scramble } from '../../core/text/hash.js';
import type { LoggedRequest } from './request.js';

export type LogMark = [second: number, hash: number];

/** Enough to tell most visitors of one second apart, and too little to tell who one was. */
const ADDRESS_BITS = 0xff;
/** Apache logs when a request began, once it has ended. A longer step back in time is the start of another file. */
const LATEST_LINE_SECONDS = 60;
const REMEMBERED_REQUESTS = 50_000;

/** Gives each request of one import a mark, which is the same in whatever file the request comes again. */
export class Marker {
  #recent = new Map<number, number>();
  #older = new Map<number, number>();
  #lastSecond = 0;

  /** `site` keeps the logs of two sites apart. */
  markOf({ second, target, status, referrer, agent, address, id }: LoggedRequest, site: string): LogMark {
    const visitor = hashString(address) & ADDRESS_BITS;
    const hash = hashString([site, target, status, referrer, agent, visitor].join('\n'));
    // CloudFront's lines are in no order and spread over files, so counting identical ones would miss some.
    if (id !== undefined) return [second, scramble(hash + hashString(id))];
    return [second, scramble(hash + this.#occurrence(second, hash))];
  }

  /** How many identical requests came before. They share a second, so only the latest need be remembered. */
  #occurrence(second: number, hash: number): number {
    if (second < this.#lastSecond - LATEST_LINE_SECONDS) for (const seen of [this.#older, this.#recent]) seen.clear();
    if (this.#recent.size === REMEMBERED_REQUESTS)
      [this.#older, this.#recent] = [this.#recent, new Map<number, number>()];
    this.#lastSecond = second;
    // 21 bits of the second and 32 of the hash are the most that a number holds.
    const key = (second % 2 ** 21) * 2 ** 32 + (hash >>> 0);
    const before = this.#recent.get(key) ?? this.#older.get(key) ?? 0;
    this.#recent.set(key, before + 1);
    return before;
  }
}
