import { randomBytes } from 'node:crypto';
import type { Context } from 'hono';
import { deleteCookie, getCookie, setCookie } from 'hono/cookie';
import type { CookieOptions } from 'hono/utils/cookie';
import { SESSION_SECONDS, type Caller } from '../contract/keys.js';
import type { Sent } from './sent.js';
import type { Authenticator, Service } from './service.js';

const COOKIE = 'pageprint_session';

/** Gets a new random value whenever someone signs out. The page's script reads it too. */
const SIGNED_OUT = 'pageprint_signed_out';
const LONGEST_COOKIE_SECONDS = 400 * 24 * 3600;
const AFTER = 'after-';

/** A visitor's sign-in, and its cookie. */
export class BrowserSession {
  readonly #c: Context;
  readonly #authenticator: Authenticator;
  readonly #options: CookieOptions;

  constructor(c: Context, { authenticator, publicUrl }: Service) {
    this.#c = c;
    this.#authenticator = authenticator;
    // TLS ends at a proxy, so it is the form's origin that tells of it.
    const origin = c.req.header('origin') ?? publicUrl?.origin ?? '';
    const path = origin === publicUrl?.origin ? publicUrl.pathname : '/';
    this.#options = { httpOnly: true, sameSite: 'Lax', secure: origin.startsWith('https:'), path };
  }

  isNeeded(): Promise<boolean> {
    return this.#authenticator.needsKey();
  }

  caller(): Promise<Caller | undefined> {
    return this.#authenticator.bySession(this.#c, getCookie(this.#c, COOKIE));
  }

  async open(key: string): Promise<void> {
    const token = await this.#authenticator.signIn(this.#c, key);
    // Once its cookie is replaced, signing out could no longer end it.
    const earlier = getCookie(this.#c, COOKIE);
    if (earlier !== undefined) await this.#authenticator.signOut(earlier);
    setCookie(this.#c, COOKIE, token, { ...this.#options, maxAge: SESSION_SECONDS });
  }

  async close(): Promise<void> {
    const token = deleteCookie(this.#c, COOKIE, this.#options);
    const lasting = { ...this.#options, httpOnly: false, maxAge: LONGEST_COOKIE_SECONDS };
    setCookie(this.#c, SIGNED_OUT, randomBytes(8).toString('hex'), lasting);
    if (token !== undefined) await this.#authenticator.signOut(token);
  }

  /**
   * The name of each form's first field, which tells the last sign-out before it. As a name, it also keeps a browser
   * from filling in a form with what was typed before that.
   */
  get formField(): string {
    return AFTER + (getCookie(this.#c, SIGNED_OUT) ?? '');
  }

  /** Whether a form is from before the last sign-out: a browser's history keeps it, for anyone to send again. */
  hasEndedSince(sent: Sent): boolean {
    return sent.namesFrom(AFTER).some((name) => name !== this.formField);
  }
}
