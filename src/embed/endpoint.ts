// A model behind an OpenAI-compatible address, such as Ollama's or llama.cpp's.
import { EnvHttpProxyAgent, fetch, getGlobalDispatcher } from 'undici';
import { z } from 'zod';
import { parseWebUrl } from '../util/url.js';
import type { SentenceModel } from './model.js';

const TEXTS_AT_ONCE = 32;
const WAIT_MS = 30_000;

const Embeddings = z.object({
  data: z.array(z.object({ index: z.int().optional(), embedding: z.array(z.number()).min(8) })),
});

/** `address` is the API's base, or its `/embeddings` itself. */
export function endpointModel(address: string, model: string, key: string | undefined): SentenceModel {
  const url = parseWebUrl(address);
  if (url === undefined || url.username + url.password !== '')
    throw new Error('PAGEPRINT_MEANING_URL must be an http or https address, with no login');
  if (model === '') throw new Error('PAGEPRINT_MEANING_MODEL must name its model');
  url.pathname = url.pathname.replace(/^\/$/, '/v1').replace(/(?:\/embeddings)?\/?$/, '/embeddings');
  // A proxy's loopback is another machine's.
  const isLocal = /^(?:localhost|127\.[\d.]+|\[::1\])$/.test(url.hostname);
  const dispatcher = isLocal ? getGlobalDispatcher() : new EnvHttpProxyAgent();
  const headers = { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) };

  const ask = async (input: string[]): Promise<Float32Array[]> => {
    const request = { method: 'POST', headers, body: JSON.stringify({ model, input }), redirect: 'error' } as const;
    const answer = await fetch(url, { ...request, dispatcher, signal: AbortSignal.timeout(WAIT_MS) });
    if (!answer.ok) {
      // Its body may quote a key or a page, and a failure is shown to every caller.
      await answer.body?.cancel();
      throw new Error(
        `it answered ${answer.status}${answer.status === 404 ? `, so it may have no model "${model}"` : ''}`,
      );
    }
    const data = Embeddings.safeParse(await answer.json().catch(() => undefined)).data?.data;
    if (data?.length !== input.length) throw new Error('its answer has not one embedding for each text');
    return data.sort((a, b) => (a.index ?? 0) - (b.index ?? 0)).map(({ embedding }) => Float32Array.from(embedding));
  };

  return {
    async embed(texts, beforeEach) {
      const vectors: Float32Array[] = [];
      while (vectors.length < texts.length) {
        await beforeEach();
        vectors.push(...(await ask(texts.slice(vectors.length, vectors.length + TEXTS_AT_ONCE))));
      }
      return vectors;
    },
  };
}
