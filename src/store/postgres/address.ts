import type { ClientConfig } from 'pg';
import { parse, toClientConfig } from 'pg-connection-string';
import { Problem } from '../../contract/problem.js';
import { databaseName } from '../location.js';
import { TLS_PARAMETERS, tlsOptionsOf, type Tls } from './tls.js';

/** The driver passes over what it does not know, even `ssl=require`, and would then connect in the clear. */
const PARAMETERS = ['host', 'port', 'user', 'password', 'options', 'application_name', ...TLS_PARAMETERS];

export type ServerAddress = ClientConfig & Tls;

/** How to reach the server of a `postgres://` URL. What it leaves out comes from PGPASSWORD and its like. */
export function clientConfigOf(address: string): ServerAddress {
  databaseName(address);
  try {
    const [place, ...rest] = address.split('?');
    const query = new URLSearchParams(rest.join('?'));
    // The name is not repeated, as it may be the rest of a password.
    if ([...query.keys()].some((name) => !PARAMETERS.includes(name)))
      throw new Error(`the URL's parameters can only be ${PARAMETERS.join(', ')}.`);
    const others = Object.fromEntries([...query].filter(([name, value]) => value && !TLS_PARAMETERS.includes(name)));
    const config = toClientConfig({ ...parse(place), ...others });
    // As in libpq, a Unix socket never has TLS.
    const isSocket = (config.host || process.env.PGHOST)?.startsWith('/');
    return { fallback_application_name: 'pageprint', ...config, ...(isSocket ? { ssl: false } : tlsOptionsOf(query)) };
  } catch (error) {
    throw new Problem('invalid_request', `--db: ${(error as Error).message}`);
  }
}
