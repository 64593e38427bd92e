// libpq's TLS options. The driver reads only PGSSLMODE from the environment, and gives that another meaning.
import { readFileSync } from 'node:fs';
import type { ConnectionOptions } from 'node:tls';

export const TLS_PARAMETERS = ['sslmode', 'sslrootcert', 'sslcert', 'sslkey'];

/** The driver cannot try a second way, as `allow` and `prefer` would have it do. */
const MODES = ['disable', 'require', 'verify-ca', 'verify-full'];

/** Each option comes from the URL's query, else from its variable. Throws the reason why they cannot be kept to. */
export function tlsOptionsOf(query: URLSearchParams): ConnectionOptions | false {
  const [stated, root, cert, key] = TLS_PARAMETERS.map(
    (name) => query.getAll(name).at(-1) || process.env[`PG${name.toUpperCase()}`] || undefined,
  );
  const mode = stated ?? ((root ?? cert ?? key) ? 'verify-full' : 'disable');
  if (!MODES.includes(mode))
    throw new Error(`sslmode, or PGSSLMODE, must be one of ${MODES.join(', ')}. TLS is either on or off.`);
  if (mode === 'disable') return false;
  const ca = root === 'system' ? undefined : contentOf(root);
  // Anyone can get a public authority's certificate for some host.
  if (ca === undefined && (mode === 'verify-ca' || (mode === 'require' && root === 'system')))
    throw new Error(
      `sslmode=${mode} needs your own authority's file as sslrootcert. For a public one, use verify-full.`,
    );
  const files = { ca, cert: contentOf(cert), key: contentOf(key) };
  // Stated, since Node's default can be switched off in the environment.
  if (mode === 'verify-full') return { ...files, rejectUnauthorized: true };
  return { ...files, rejectUnauthorized: ca !== undefined, checkServerIdentity: () => undefined };
}

const contentOf = (path: string | undefined): string | undefined => path && readFileSync(path, 'utf8');
