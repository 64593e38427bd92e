// What names a database: the path of a SQLite file, or the URL of a PostgreSQL database.
import { Problem } from '../contract/problem.js';

export const isPostgres = (location: string): boolean => /^postgres(?:ql)?:\/\//i.test(location);

/** As messages and logs show it: without its password, and without its query, which can hold one too. */
export function databaseName(location: string): string {
  if (!isPostgres(location)) return location;
  const [, scheme, user = '', rest] = /^(\w+:\/\/)(?:([^:@/?#]*)(?::[^/?#]*)?@)?([^]*)$/.exec(location) ?? [];
  const [place] = rest.split('?');
  // A slash in a password would make the rest of it pass for a port and a path.
  if (/[@#]/.test(place) || !URL.canParse(scheme + place) || /^[^=]*@/.test(rest.slice(place.length))) {
    throw new Problem(
      'invalid_request',
      '--db: must look like postgres://USER:PASSWORD@HOST:5432/DATABASE, with any / ? # or % of the password percent-encoded.',
    );
  }
  return `${scheme}${user && `${user}@`}${place}`;
}
