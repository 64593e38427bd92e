// A sentence-transformers model of the BERT family, run on this machine.
import { existsSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { Tokenizer } from '@huggingface/tokenizers';
import type * as Onnx from 'onnxruntime-common';
import { z } from 'zod';
import { packageOnDemand } from '../util/on-demand.js';
import { bertGraph } from './bert-graph.js';
import type { OnProgress } from './hub.js';
import type { SentenceModel } from './model.js';
import { WEIGHTS_FILE } from './source.js';
import { Weights } from './weights.js';

/** The package's own types do not resolve under NodeNext. */
type TokenizerClass = new (tokenizer: object, config: object) => { encode(text: string): { ids: number[] } };

const MOST_THREADS = 4;

/** As many as such models are trained on. */
const MOST_TOKENS = 128;

/** A check waits for the run that is under way, so a run is kept short. */
const TOKENS_AT_ONCE = 256;

const Config = z.object({
  model_type: z.literal('bert', 'only BERT models run here, so serve this one with Ollama or llama.cpp'),
  hidden_act: z.literal('gelu'),
  ...{ hidden_size: z.int(), num_hidden_layers: z.int(), num_attention_heads: z.int(), layer_norm_eps: z.number() },
});

/** In runs of texts that are about as long, since each is padded to the longest. */
function* runsOf(tokens: number[][]): Generator<number[]> {
  const longestFirst = [...tokens.keys()].sort((a, b) => tokens[b].length - tokens[a].length);
  for (let start = 0; start < longestFirst.length;) {
    const { length } = tokens[longestFirst[start]];
    const run = longestFirst
      .slice(start, start + TOKENS_AT_ONCE / length)
      .filter((i) => tokens[i].length >= 0.8 * length);
    start += run.length;
    yield run;
  }
}

export async function loadLocalModel(folder: string, onProgress?: OnProgress): Promise<SentenceModel> {
  const weights = new Weights(join(folder, WEIGHTS_FILE));
  return modelOf(folder, weights, onProgress).catch((error: unknown) => {
    weights.close();
    throw error;
  });
}

async function modelOf(folder: string, weights: Weights, onProgress?: OnProgress): Promise<SentenceModel> {
  const json = (file: string): Record<string, unknown> =>
    JSON.parse(readFileSync(join(folder, file), 'utf8')) as Record<string, unknown>;
  const parsed = Config.safeParse(json('config.json'));
  if (!parsed.success)
    throw new Error(`config.json: ${parsed.error.issues[0].path.join()}: ${parsed.error.issues[0].message}`);
  const {
    hidden_size: width,
    num_hidden_layers: layers,
    num_attention_heads: heads,
    layer_norm_eps: epsilon,
  } = parsed.data;
  const pooling = '1_Pooling/config.json';
  const takesFirstToken = existsSync(join(folder, pooling)) && json(pooling).pooling_mode_cls_token === true;
  const tokenizer = new (Tokenizer as TokenizerClass)(json('tokenizer.json'), {});
  const [positions, types] = ['position', 'token_type'].map((kind) =>
    weights.whole(`embeddings.${kind}_embeddings.weight`),
  );
  const { InferenceSession, Tensor } = (await packageOnDemand('onnxruntime-node', onProgress)) as typeof Onnx;
  const session = await InferenceSession.create(bertGraph(weights, { width, layers, heads, epsilon }), {
    intraOpNumThreads: Math.min(MOST_THREADS, availableParallelism()),
    // Threads that spin while they wait would take the cores from all other work.
    extra: { session: { intra_op: { allow_spinning: '0' } } },
  });

  function tokensOf(text: string): number[] {
    const { ids } = tokenizer.encode(text);
    return ids.length <= MOST_TOKENS ? ids : [...ids.slice(0, MOST_TOKENS - 1), ...ids.slice(-1)];
  }

  async function run(texts: number[][]): Promise<Float32Array[]> {
    const longest = texts[0].length;
    const input = new Float32Array(texts.length * longest * width);
    const rowOf = (all: Float32Array, text: number, token: number): Float32Array =>
      all.subarray((text * longest + token) * width, (text * longest + token + 1) * width);
    texts.forEach((ids, text) => {
      // Padding repeats a token, since other values could widen the range that is quantised.
      for (let token = 0; token < longest; token += 1) {
        const row = rowOf(input, text, token);
        weights.readRow('embeddings.word_embeddings.weight', ids.at(token) ?? ids[ids.length - 1], row);
        for (let i = 0; i < width; i += 1) row[i] += positions[token * width + i] + types[i];
      }
    });
    const outputs = await session.run({
      tokens: new Tensor(input, [texts.length, longest, width]),
      lengths: new Tensor(Int32Array.from(texts, ({ length }) => length)),
    });
    const states = Object.values(outputs)[0].data as Float32Array;
    return texts.map(({ length }, text) => {
      const sum = new Float32Array(width);
      for (let token = 0; token < (takesFirstToken ? 1 : length); token += 1) {
        const row = rowOf(states, text, token);
        for (let i = 0; i < width; i += 1) sum[i] += row[i];
      }
      return sum;
    });
  }

  return {
    async embed(texts, beforeEach) {
      const [tokens, vectors] = [texts.map(tokensOf), new Array<Float32Array>(texts.length)];
      for (const places of runsOf(tokens)) {
        await beforeEach();
        (await run(places.map((i) => tokens[i]))).forEach((vector, i) => (vectors[places[i]] = vector));
      }
      return vectors;
    },
  };
}
