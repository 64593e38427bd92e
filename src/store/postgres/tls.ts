// libpq's TLS options. The driver reads only PGSSLMODE from the environment, and gives that another meaning.
import { readFileSync } from 'node:fs';
import type { ConnectionOptions } from 'node:tls';

export const TLS_PARAMETERS = ['sslmode', 'sslrootcert', 'sslcert', 'sslkey'];

const MODES = ['disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full'];

export interface Tls {
  ssl: ConnectionOptions | false;
  /** What to try next if the server refuses `ssl`. */
  fallbackSsl?: Tls['ssl'];
}

/** Each option comes from the URL's query, else from its variable. Throws the reason why they cannot be kept to. */
export function tlsOptionsOf(query: URLSearchParams): Tls {
  const [stated, root, cert, key] = TLS_PARAMETERS.map(
    (name) => query.getAll(name).at(-1) || process.env[`PG${name.toUpperCase()}`] || undefined,
  );
  const mode = stated ?? ((root ?? cert ?? key) ? 'verify-full' : 'prefer');
  if (!MODES.includes(mode)) throw new Error(`sslmode, or PGSSLMODE, must be one of ${MODES.join(', ')}.`);
  if (mode === 'disable') return { ssl: false };
  const ca = root === 'system' ? undefined : contentOf(root);
  // Anyone can get a public authority's certificate for some host.
  if (ca === undefined && (mode === 'verify-ca' || (mode !== 'verify-full' && root === 'system')))
    throw new Error(
      `sslmode=${mode} needs your own authority's file as sslrootcert. For a public one, use verify-full.`,
    );
  const files = { ca, cert: contentOf(cert), key: contentOf(key) };
  // Stated, since Node's default can be switched off in the environment.
  if (mode === 'verify-full') return { ssl: { ...files, rejectUnauthorized: true } };
  const ssl = { ...files, rejectUnauthorized: ca !== undefined, checkServerIdentity: () => undefined };
  if (mode === 'allow') return { ssl: false, fallbackSsl: ssl };
  return mode === 'prefer' ? { ssl, fallbackSsl: false } : { ssl };
}

const contentOf = (path: string | undefined): string | undefined => path && readFileSync(path, 'utf8');
