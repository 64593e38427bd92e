import type { Context } from 'hono';
import { deleteCookie, getCookie, setCookie } from 'hono/cookie';
import type { CookieOptions } from 'hono/utils/cookie';
import { SESSION_SECONDS, type Caller } from '../contract/keys.js';
import type { Door, Service } from './service.js';

const COOKIE = 'pageprint_session';

/** A visitor's sign-in, and its cookie. */
export class Session {
  readonly #c: Context;
  readonly #door: Door;
  readonly #options: CookieOptions;

  constructor(c: Context, { door, publicUrl }: Service) {
    this.#c = c;
    this.#door = door;
    // TLS ends at a proxy, so it is the form's origin that tells of it.
    const origin = c.req.header('origin') ?? publicUrl?.origin ?? '';
    const path = origin === publicUrl?.origin ? publicUrl.pathname : '/';
    this.#options = { httpOnly: true, sameSite: 'Lax', secure: origin.startsWith('https:'), path };
  }

  isNeeded(): Promise<boolean> {
    return this.#door.needsKey();
  }

  caller(): Promise<Caller | undefined> {
    return this.#door.bySession(this.#c, getCookie(this.#c, COOKIE));
  }

  async open(key: string): Promise<void> {
    const token = await this.#door.signIn(this.#c, key);
    // Once its cookie is replaced, signing out could no longer end it.
    const earlier = getCookie(this.#c, COOKIE);
    if (earlier !== undefined) await this.#door.signOut(earlier);
    setCookie(this.#c, COOKIE, token, { ...this.#options, maxAge: SESSION_SECONDS });
  }

  async close(): Promise<void> {
    const token = deleteCookie(this.#c, COOKIE, this.#options);
    if (token !== undefined) await this.#door.signOut(token);
  }
}
