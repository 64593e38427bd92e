import { availableParallelism } from 'node:os';
import type { Settings } from '../contract/settings.js';
import type { ExplainedBlock } from '../extract/extract.js';
import type { Derivation, Source } from '../fingerprint/analysis.js';
import type { Comparison } from '../match/compare.js';
import { readBody, type ReadBody, type SentBody } from './body-tasks.js';
import { Lane, type LaneLoad } from './lane.js';
import { unwrap, type Parcel, type PreparedPage } from './parcel.js';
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
  /** The same, for work that no one waits for. It never holds up a check, however small each task is. */
  readonly bulk: Analyst;
  /** The bytes are gone afterwards. */
  readBody(body: SentBody): Promise<ReadBody>;
  read(fetched: FetchedBytes): Promise<FetchedHtml>;
  prepare(sources: Source[], settings: Derivation): Promise<Parcel>;
  /** Each page takes up its memory only when its turn comes. */
  analyze(sources: Source[], settings: Derivation): Promise<Iterable<PreparedPage>>;
  explain(source: Source, settings: Derivation): Promise<ExplainedBlock[]>;
  compare(a: MaskedAnalysis, b: MaskedAnalysis, settings: Settings): Promise<Comparison>;
  mark(a: MaskedAnalysis, b: MaskedAnalysis, settings: Settings): Promise<Marked>;
  /** By lane. */
  load(): Record<string, LaneLoad>;
  close(): Promise<void>;
}

/** For a single page, where starting a thread would cost more than the work. */
export const inlineAnalyst: Analyst = {
  threads: 1,
  get bulk() {
    return inlineAnalyst;
  },
  readBody: async (body) => readBody(body),
  read: async (fetched) => readFetched(fetched),
  prepare: async (sources, settings) => analyzeAll({ sources, settings }),
  analyze: async (sources, settings) => unwrap(analyzeAll({ sources, settings })),
  explain: async (source, settings) => explainOne({ source, settings }),
  compare: async (a, b, settings) => compareTwo({ a, b, settings }),
  mark: async (a, b, settings) => markTwo({ a, b, settings }),
  load: () => ({}),
  close: async () => {},
};

const TASKS = new URL('./tasks.js', import.meta.url);
const BODY_TASKS = new URL('./body-tasks.js', import.meta.url);

const FEWEST_THREADS = 2;
const MOST_THREADS = 8;

/** A third of the weight of the main thread: checks go first, and bulk work still moves on a busy machine. */
export const BULK_NICENESS = 5;

/** In characters of text. Most of a page of HTML is markup and scripts, which cost less. */
const MOST_QUICK_WEIGHT = 256 * 1024;
const HTML_WEIGHT = 1 / 4;
const MOST_QUICK_PAGES = 2;

/** From this many characters, a page would hold up even a batch. */
const LARGE_PAGE = 2 * 1024 * 1024;

/** Up to this size, decoding a body takes about as long as passing it to a thread and back. */
const MOST_INLINE_BYTES = 1024 * 1024;

type Size = Pick<Source, 'format'> & { length: number };

const sizeOfSource = ({ content, format }: Source): Size => ({ format, length: content.length });
const sizeOfText = ({ analysis }: MaskedAnalysis): Size => ({ format: 'text', length: analysis.text.length });
const weightOf = ({ format, length }: Size): number => (format === 'html' ? length * HTML_WEIGHT : length);

/**
 * Keeps the main thread free to answer and to write. A page or two that someone waits for take the quick lane; batches,
 * scans and re-derivation the bulk lane; and huge pages a lane of their own, one at a time, which bounds their memory.
 */
export function threadedAnalyst({ serves = false } = {}): Analyst {
  const threads = Math.min(MOST_THREADS, Math.max(FEWEST_THREADS, availableParallelism()));
  const lanes = {
    quick: new Lane({ module: TASKS, standing: Number(serves), most: threads, niceness: 0 }),
    bulk: new Lane({ module: TASKS, standing: 0, most: threads, niceness: serves ? BULK_NICENESS : 0 }),
    large: new Lane({ module: TASKS, standing: 0, most: 1, niceness: serves ? BULK_NICENESS : 0 }),
  };

  function analystWith(smallWork: Lane): Analyst {
    function laneFor(...sizes: Size[]): Lane {
      if (sizes.some(({ length }) => length >= LARGE_PAGE)) return lanes.large;
      const weight = sizes.reduce((sum, size) => sum + weightOf(size), 0);
      return sizes.length <= MOST_QUICK_PAGES && weight <= MOST_QUICK_WEIGHT ? smallWork : lanes.bulk;
    }
    const prepare: Analyst['prepare'] = (sources, settings) =>
      laneFor(...sources.map(sizeOfSource)).run(analyzeAll, { sources, settings });
    return {
      threads,
      get bulk() {
        return bulk;
      },
      async readBody(body): Promise<ReadBody> {
        const { length, buffer } = body.bytes;
        if (length <= MOST_INLINE_BYTES) return readBody(body);
        const moved = buffer instanceof ArrayBuffer && buffer.byteLength === length ? [buffer] : [];
        return laneFor({ format: 'text', length }).run(readBody, body, { module: BODY_TASKS, moved });
      },
      read: (fetched) => laneFor({ format: 'html', length: fetched.bytes.length }).run(readFetched, fetched),
      prepare,
      analyze: async (sources, settings) => (sources.length === 0 ? [] : unwrap(await prepare(sources, settings))),
      explain: (source, settings) => laneFor(sizeOfSource(source)).run(explainOne, { source, settings }),
      compare: (a, b, settings) => laneFor(sizeOfText(a), sizeOfText(b)).run(compareTwo, { a, b, settings }),
      mark: (a, b, settings) => laneFor(sizeOfText(a), sizeOfText(b)).run(markTwo, { a, b, settings }),
      load: () => Object.fromEntries(Object.entries(lanes).map(([name, { load }]) => [name, load])),
      close: async () => void (await Promise.all(Object.values(lanes).map((lane) => lane.close()))),
    };
  }

  const bulk = analystWith(lanes.bulk);
  return analystWith(lanes.quick);
}
