// What names a database: the path of a SQLite file, or the URL of a PostgreSQL database.
import { Problem } from '../contract/problem.js';

export const isPostgres = (location: string): boolean => /^postgres(?:ql)?:\/\//i.test(location);

/** As messages and logs show it: without its password, and without its query, which can hold one too. */
export function databaseName(location: string): string {
  if (!isPostgres(location)) return location;
  // The password ends at the last @ before the path.
  const [, scheme, user = '', rest] = /^(\w+:\/\/)(?:([^:/?#]*)(?::[^/?#]*)?@)?([^]*)$/.exec(location) ?? [];
  const [place] = rest.split('?');
  // After an unencoded / ? or # in a password, what comes before would pass for a host and a port.
  const isAmbiguous = /[@#]/.test(place) || (rest.includes('@') && (user !== '' || /:[^\]]*$/.test(place)));
  const hasStrayPassword = /(?:password|pwd)\s*=/i.test(place);
  if (isAmbiguous || hasStrayPassword || !URL.canParse(scheme + place)) {
    throw new Problem(
      'invalid_request',
      '--db: must look like postgres://USER:PASSWORD@HOST:5432/DATABASE, with any @ / ? # or % in a name or a password percent-encoded.',
    );
  }
  return `${scheme}${user && `${user}@`}${place}`;
}
