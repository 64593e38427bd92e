import { availableParallelism } from 'node:os';
import { Piscina } from 'piscina';
import type { Settings } from '../contract/settings.js';
import type { ExplainedBlock } from '../extract/extract.js';
import type { AnalysedPage, Derivation, Source } from '../fingerprint/analysis.js';
import type { Comparison } from '../match/compare.js';
import {
  analyzeAll,
  compareTwo,
  explainOne,
  markTwo,
  readFetched,
  type FetchedBytes,
  type FetchedHtml,
  type Marked,
  type MaskedAnalysis,
} from './tasks.js';

/** Does the work that needs no store. */
export interface Analyst {
  /** How many tasks it works on at once. */
  threads: number;
  read(fetched: FetchedBytes): Promise<FetchedHtml>;
  analyze(sources: Source[], settings: Derivation): Promise<AnalysedPage[]>;
  explain(source: Source, settings: Derivation): Promise<ExplainedBlock[]>;
  compare(a: MaskedAnalysis, b: MaskedAnalysis, settings: Settings): Promise<Comparison>;
  mark(a: MaskedAnalysis, b: MaskedAnalysis, settings: Settings): Promise<Marked>;
  close(): Promise<void>;
}

/** For a single page, where starting a thread would cost more than the work. */
export const inlineAnalyst: Analyst = {
  threads: 1,
  read: async (fetched) => readFetched(fetched),
  analyze: async (sources, settings) => analyzeAll({ sources, settings }),
  explain: async (source, settings) => explainOne({ source, settings }),
  compare: async (a, b, settings) => compareTwo({ a, b, settings }),
  mark: async (a, b, settings) => markTwo({ a, b, settings }),
  close: async () => {},
};

const FEWEST_THREADS = 2;
const MOST_THREADS = 8;

/** Each thread costs some 50 MB, so the further ones live only while they are needed. */
const IDLE_THREAD_MS = 10_000;
const YOUNG_HEAP_MB = 12;

/** Keeps the main thread free to answer and to write. Two threads at least, so that one huge page holds up no other. */
export function threadedAnalyst(): Analyst {
  const threads = Math.min(MOST_THREADS, Math.max(FEWEST_THREADS, availableParallelism()));
  const pool = new Piscina({
    filename: new URL('./tasks.js', import.meta.url).href,
    minThreads: FEWEST_THREADS,
    maxThreads: threads,
    idleTimeout: IDLE_THREAD_MS,
    resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
  });
  return {
    threads,
    read: (fetched) => pool.run(fetched, { name: readFetched.name }) as Promise<FetchedHtml>,
    analyze: (sources, settings) =>
      pool.run({ sources, settings }, { name: analyzeAll.name }) as Promise<AnalysedPage[]>,
    explain: (source, settings) =>
      pool.run({ source, settings }, { name: explainOne.name }) as Promise<ExplainedBlock[]>,
    compare: (a, b, settings) => pool.run({ a, b, settings }, { name: compareTwo.name }) as Promise<Comparison>,
    mark: (a, b, settings) => pool.run({ a, b, settings }, { name: markTwo.name }) as Promise<Marked>,
    close: () => pool.destroy(),
  };
}
