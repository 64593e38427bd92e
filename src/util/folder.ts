// A host or a folder as a user names it: `example.com`, `/docs/` or `https://example.com/docs/`.
import { normaliseUrl, originOf, pathOf } from './url.js';

/** What is left out holds for any. */
export interface Folder {
  scheme?: string;
  host?: string;
  /** It ends in a slash. */
  path: string;
}

const endingInSlash = (path: string): string => (path.endsWith('/') ? path : `${path}/`);

export function folderNamed(name: string): Folder | undefined {
  const [hasScheme, isPath] = [name.includes('://'), name.startsWith('/')];
  const url = normaliseUrl(hasScheme ? name : `https://${isPath ? 'host' : ''}${name}`);
  if (url === undefined || /[?#*\s]|^\/\//.test(name)) return undefined;
  const [scheme, host] = originOf(url).split('://');
  // `docs/` would pass for a host, and match nothing.
  if (!hasScheme && !isPath && !/[.:]|^localhost$/.test(host)) return undefined;
  return { scheme: hasScheme ? scheme : undefined, host: isPath ? undefined : host, path: endingInSlash(pathOf(url)) };
}

/** `url` is normalised. */
export function isInFolder(url: string, folder: Folder): boolean {
  const [scheme, host] = originOf(url).split('://');
  const isOnHost = (folder.scheme ?? scheme) === scheme && (folder.host ?? host) === host;
  return isOnHost && endingInSlash(pathOf(url)).startsWith(folder.path);
}
