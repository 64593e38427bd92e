// What the web page needs of the service. It holds no rules: it asks the API, with its visitor's rights.
import type { Context } from 'hono';
import type { Caller } from '../contract/keys.js';

export interface Authenticator {
  needsKey(): Promise<boolean>;
  /** Undefined for a visitor who must sign in. */
  bySession(c: Context, token: string | undefined): Promise<Caller | undefined>;
  /** Gives a session's token. */
  signIn(c: Context, key: string): Promise<string>;
  signOut(token: string): Promise<void>;
}

export interface Service {
  authenticator: Authenticator;
  /** The address of a proxy in front of the service. */
  publicUrl: URL | undefined;
  /** Calls the API in this process. */
  fetch(request: Request, caller: Caller): Response | Promise<Response>;
}
