// Which model is used, and where it is. Only the environment can say: a collection's setting must not send text anywhere.
import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join, resolve } from 'node:path';

const DEFAULT_MODEL = 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2';

export const WEIGHTS_FILE = 'model.safetensors';

/** `id` is stored with each page's vectors. Those of two ids are never compared. */
export type ModelSource = { id: string; name: string } & (
  { kind: 'endpoint'; url: string; key: string | undefined } | { kind: 'folder' | 'hub'; folder: string }
);

export function modelSource(): ModelSource {
  const { env } = process;
  const [url, named] = [env.PAGEPRINT_MEANING_URL, env.PAGEPRINT_MEANING_MODEL];
  // The same model may move to another address.
  if (url)
    return { kind: 'endpoint', id: `endpoint ${named || ''}`, name: named || '', url, key: env.PAGEPRINT_MEANING_KEY };
  const name = named || DEFAULT_MODEL;
  if (isAbsolute(name) || !/^\w[\w.-]*\/\w[\w.-]*$/.test(name) || sizeAndTime(name) !== undefined)
    return { kind: 'folder', id: `folder ${sizeAndTime(name)}`, name, folder: resolve(name) };
  const cache = env.PAGEPRINT_MODELS || join(env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'pageprint');
  return { kind: 'hub', id: name, name, folder: join(cache, name) };
}

/** A folder may be given other weights. */
function sizeAndTime(folder: string): string | undefined {
  try {
    const { size, mtime } = statSync(join(folder, WEIGHTS_FILE));
    return `${size} ${Math.floor(Number(mtime) / 1000)}`;
  } catch {
    return undefined;
  }
}
