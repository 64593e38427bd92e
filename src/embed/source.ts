// Which model is used, and where it is. Only the environment can say: a collection's setting must not send text anywhere.
import { hash } from 'node:crypto';
import { closeSync, existsSync, openSync, readSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { downloadsFolder } from '../util/on-demand.js';
import { oncePerString } from '../util/once.js';

const DEFAULT_MODEL = 'sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2';

/** More than a model's last layer, which fine-tuning may not have touched. */
const HASHED_BYTES = 4 * 1024 * 1024;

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
  if (!/^\w[\w.-]*\/\w[\w.-]*$/.test(name) || weightsIn(name) !== undefined)
    return { kind: 'folder', id: `folder ${weightsIn(name)}`, name, folder: resolve(name) };
  return { kind: 'hub', id: name, name, folder: join(downloadsFolder(), name) };
}

/** A folder may be given other weights, and its copies are one model. So it is known by the end of its weights. */
const weightsIn = (folder: string): string | undefined =>
  existsSync(join(folder, WEIGHTS_FILE)) ? hashOf(resolve(folder, WEIGHTS_FILE)) : undefined;

const hashOf = oncePerString((path) => {
  const [file, end] = [openSync(path, 'r'), Buffer.alloc(HASHED_BYTES)];
  readSync(file, end, 0, end.length, Math.max(0, statSync(path).size - end.length));
  closeSync(file);
  return hash('md5', end);
});
