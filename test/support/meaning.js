// A stand-in for a language model, behind a real endpoint. To it, a word means the same as that word spelled backwards.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { onTestFinished, vi } from 'vitest';
import { DEFAULT, startService } from './service.js';
import { words } from './texts.js';

const backwards = (word) => [...word].reverse().join('');
const capitalised = (text) => text.replace(/^./, (letter) => letter.toUpperCase());

export const sentencesOf = (seed, count = 8) =>
  Array.from({ length: count }, (_, i) => `${capitalised(words(`${seed} ${i}`, 12).join(' '))}.`);

export const story = (seed, count) => sentencesOf(seed, count).join(' ');

/** The same meaning, with no word in common. */
export const reworded = (text) =>
  text.replace(/\p{L}+/gu, (word) => (/^\p{Lu}/u.test(word) ? capitalised : String)(backwards(word.toLowerCase())));

function vectorOf(text, model) {
  const vector = new Array(256).fill(0);
  for (const word of text.toLowerCase().match(/\p{L}+/gu) ?? []) {
    const bits = createHash('sha256')
      .update(`${model} ${[word, backwards(word)].sort()[0]}`)
      .digest();
    vector.forEach((_, i) => (vector[i] += (bits[i >> 3] >> (i & 7)) & 1 ? 1 : -1));
  }
  return vector;
}

/** `env` names it, for a process of its own. It fails while `status` is set, and `texts` has all that it was sent. */
export async function startEndpoint() {
  const endpoint = { texts: [], status: undefined };
  const server = createServer(async (request, response) => {
    const { model, input } = await json(request);
    endpoint.authorization = request.headers.authorization;
    if (endpoint.status || request.url !== '/v1/embeddings')
      return response.writeHead(endpoint.status ?? 404).end('Busy');
    if (input.includes(endpoint.refused)) return response.writeHead(422).end(endpoint.refused);
    endpoint.texts.push(...input);
    const data = input.map((text, index) => ({ index, embedding: vectorOf(text, endpoint.model ?? model) })).reverse();
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ data }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  endpoint.env = {
    PAGEPRINT_MEANING_URL: `http://127.0.0.1:${server.address().port}`,
    PAGEPRINT_MEANING_MODEL: 'first',
  };
  for (const [name, value] of Object.entries(endpoint.env)) vi.stubEnv(name, value);
  return endpoint;
}

/** A service whose default collection matches by meaning, with these pages stored and embedded. */
export async function startWithMeaning(pages = [], { settings, ...options } = {}) {
  const endpoint = await startEndpoint();
  const service = await startService(options);
  if (pages.length > 0) await service.store(pages);
  await service.call('PUT', DEFAULT, { settings: { meaning: true, ...settings } });
  await service.settled();
  return { ...service, endpoint };
}
