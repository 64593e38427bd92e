// Turns sentences into vectors. A model's libraries are loaded only when it is first used.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import { UNRELATED } from '../core/meaning/unrelated.js';
import { meanVector, normalise, signsOf } from '../core/meaning/vectors.js';
import { detached } from '../util/strings.js';
import { parseWebUrl } from '../util/url.js';
import type { OnProgress } from './hub.js';
import type { SentenceModel } from './model.js';
import { WEIGHTS_FILE, type ModelSource } from './source.js';

/** A draft is checked, checked again, and then stored. */
const CACHED_SENTENCES = 5000;

/** After a time-out, calls fail at once for this long, so that each check does not wait for the same. */
const RESTING_MS = 5000;

/** Its message is a sentence for users. */
export class ModelFailure extends Error {}

interface Loaded {
  model: SentenceModel;
  centre: Float32Array;
}

interface Options {
  /** It gives way to the calls that someone waits for. */
  isBackground?: boolean;
  onProgress?: OnProgress;
}

export class Encoder {
  readonly source: ModelSource;
  readonly #cache = new LRUCache<string, Float32Array>({ max: CACHED_SENTENCES });
  readonly #awaited = new Set<Promise<unknown>>();
  #loaded: Promise<Loaded> | undefined;
  #failed: { failure: ModelFailure; until: number } | undefined;

  constructor(source: ModelSource) {
    this.source = source;
  }

  /** Each has length 1. It rejects with a ModelFailure. */
  async embed(texts: string[], options: Options = {}): Promise<Float32Array[]> {
    if (this.#failed !== undefined && this.#failed.until > performance.now()) throw this.#failed.failure;
    const work = this.#embed(texts, options);
    const { source } = this;
    if (!options.isBackground && source.kind === 'hub' && !existsSync(join(source.folder, WEIGHTS_FILE))) {
      work.catch(() => {});
      throw new ModelFailure(`The model ${source.name} is not yet fetched.`);
    }
    if (!options.isBackground) this.#awaited.add(work);
    try {
      return await work;
    } catch (error) {
      const failure = this.#failureOf(error);
      if (!options.isBackground && error instanceof Error && error.name === 'TimeoutError')
        this.#failed = { failure, until: performance.now() + RESTING_MS };
      throw failure;
    } finally {
      this.#awaited.delete(work);
    }
  }

  /** The signs of one sentence's vector, by which another model under the same name is known. */
  async mark(): Promise<Uint8Array> {
    return signsOf((await this.embed(UNRELATED.slice(0, 1)))[0]);
  }

  async #embed(texts: string[], { isBackground, onProgress = (): void => {} }: Options): Promise<Float32Array[]> {
    const { model, centre } = await (this.#loaded ??= this.#load(onProgress).catch((error: unknown) => {
      this.#loaded = undefined;
      throw error;
    }));
    const vectors = new Map(texts.map((text) => [text, this.#cache.get(text)]));
    const missing = [...vectors.keys()].filter((text) => vectors.get(text) === undefined);
    const fresh = await model.embed(missing, async () => {
      await setImmediate();
      if (isBackground) await Promise.allSettled(this.#awaited);
    });
    fresh.forEach((vector, i) => {
      if (vector.length !== centre.length) throw new Error('its vectors have changed in length');
      const centred = normalise(normalise(vector).map((value, at) => value - centre[at]));
      vectors.set(missing[i], centred);
      // A slice of a string would keep its whole page alive.
      this.#cache.set(detached(missing[i]), centred);
    });
    return texts.map((text) => vectors.get(text) as Float32Array);
  }

  async #load(onProgress: OnProgress): Promise<Loaded> {
    const { source } = this;
    if (source.kind === 'hub') await (await import('./hub.js')).download(source.name, source.folder, onProgress);
    const model =
      source.kind === 'endpoint'
        ? (await import('./endpoint.js')).endpointModel(source.url, source.name, source.key)
        : await (await import('./local-model.js')).loadLocalModel(source.folder, onProgress);
    return { model, centre: meanVector((await model.embed(UNRELATED, async () => {})).map(normalise)) };
  }

  #failureOf(error: unknown): ModelFailure {
    const { source } = this;
    const { message, cause } = error as Error;
    const what =
      source.kind === 'endpoint'
        ? `The embeddings endpoint ${parseWebUrl(source.url)?.origin ?? 'that is named'} failed`
        : `The model ${source.name} could not be ${source.kind === 'hub' ? 'fetched or loaded' : 'loaded'}`;
    const why = cause instanceof Error ? cause.message || (cause as NodeJS.ErrnoException).code : message;
    return new ModelFailure(`${what}: ${why?.replace(/\.$/, '')}.`, { cause: error });
  }
}
