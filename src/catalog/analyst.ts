import { availableParallelism } from 'node:os';
import { Piscina } from 'piscina';
import type { Settings } from '../contract/settings.js';
import type { AnalysedPage, Source } from '../fingerprint/analysis.js';
import type { Comparison } from '../match/compare.js';
import { analyzeAll, compareTwo } from './tasks.js';

/** Does the work that needs no store. */
export interface Analyst {
  analyze(sources: Source[], keywordCount: number): Promise<AnalysedPage[]>;
  compare(a: Source, b: Source, settings: Settings): Promise<Comparison>;
  close(): Promise<void>;
}

/** For a single page, where starting a thread would cost more than the work. */
export const inlineAnalyst: Analyst = {
  analyze: async (sources, keywordCount) => analyzeAll({ sources, keywordCount }),
  compare: async (a, b, settings) => compareTwo({ a, b, settings }),
  close: async () => {},
};

const MOST_THREADS = 8;

/** Keeps the main thread free to answer and to write. Two threads at least, so that one huge page holds up no other. */
export function threadedAnalyst(): Analyst {
  const threads = Math.min(MOST_THREADS, Math.max(2, availableParallelism()));
  const pool = new Piscina({
    filename: new URL('./tasks.js', import.meta.url).href,
    minThreads: threads,
    maxThreads: threads,
  });
  return {
    analyze: (sources, keywordCount) =>
      pool.run({ sources, keywordCount }, { name: analyzeAll.name }) as Promise<AnalysedPage[]>,
    compare: (a, b, settings) => pool.run({ a, b, settings }, { name: compareTwo.name }) as Promise<Comparison>,
    close: () => pool.destroy(),
  };
}
