// Fetches a model's files from the Hugging Face hub, once.
import { randomUUID } from 'node:crypto';
import { createWriteStream, existsSync } from 'node:fs';
import { mkdir, readdir, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { EnvHttpProxyAgent, fetch } from 'undici';
import { HOUR_MS } from '../util/time.js';
import { WEIGHTS_FILE } from './source.js';

const OPTIONAL_FILE = '1_Pooling/config.json';

/** The weights come last, so a folder that has them is whole. */
const FILES = ['config.json', 'tokenizer.json', OPTIONAL_FILE, WEIGHTS_FILE];

const PART = '.part';
const REPORTED_BYTES = 10e6;

/** It is given a sentence that says how far the download is. */
export type OnProgress = (detail: string) => unknown;

export async function download(name: string, folder: string, onProgress: OnProgress): Promise<void> {
  if (existsSync(join(folder, WEIGHTS_FILE))) return;
  await mkdir(dirname(join(folder, OPTIONAL_FILE)), { recursive: true });
  await removeAbandoned(folder);
  const [hub, dispatcher] = [process.env.HF_ENDPOINT || 'https://huggingface.co', new EnvHttpProxyAgent()];
  const part = join(folder, randomUUID() + PART);
  try {
    for (const file of FILES) {
      const { ok, status, headers, body } = await fetch(`${hub}/${name}/resolve/main/${file}`, { dispatcher });
      if (!ok && file === OPTIONAL_FILE && status === 404) continue;
      if (!ok || body === null) throw new Error(`the hub answered ${status} for its ${file}`);
      const total = Math.round(Number(headers.get('content-length')) / 1e6);
      async function* counted(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
        let [bytes, due] = [0, REPORTED_BYTES];
        for await (const chunk of chunks) {
          if ((bytes += chunk.length) >= due) {
            due += REPORTED_BYTES;
            await onProgress(`Fetching the model: ${Math.round(bytes / 1e6)}${total > 0 ? ` of ${total}` : ''} MB.`);
          }
          yield chunk;
        }
      }
      await pipeline(counted(body), createWriteStream(part, { flush: true }));
      await rename(part, join(folder, file));
    }
  } finally {
    await Promise.all([rm(part, { force: true }), dispatcher.destroy()]);
  }
}

/** What a killed process left. A newer part may be another process's. */
async function removeAbandoned(folder: string): Promise<void> {
  for (const path of (await readdir(folder)).filter((file) => file.endsWith(PART)).map((file) => join(folder, file)))
    if ((await stat(path)).mtimeMs < Date.now() - HOUR_MS) await rm(path, { force: true });
}
