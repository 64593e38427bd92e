import type { SentenceStatus } from '../core/template/ranges.js';

/** A sentence that enough pages of one site hold to be template. */
export interface Repeat {
  sentence: number;
  site: number;
  pages: number;
  /** The pages by which it is judged. */
  sample: number[];
  isTemplate: boolean;
}

/** A user's word that a block is, or is not, template. */
export interface Ruling {
  id: string;
  isTemplate: boolean;
  site: string | null;
  text: string;
}

export interface TemplateReader {
  /** Those of the sentences that are template on any site, or that a user ruled on. */
  sentenceStatuses(collection: number, sentences: number[]): Promise<Map<number, SentenceStatus>>;
  repeats(collection: number, site: number, sentences: number[]): Promise<Repeat[]>;
  /** Those on the most pages, of one site or of all. It reads every repeat of the collection. */
  commonestRepeats(collection: number, site: number | undefined, limit: number): Promise<Repeat[]>;
  rulings(collection: number): Promise<Ruling[]>;
}

export interface TemplateWriter extends TemplateReader {
  setRepeat(collection: number, repeat: Repeat): Promise<void>;
  deleteRepeat(collection: number, repeat: Repeat): Promise<void>;
  addRuling(collection: number, ruling: Ruling, sentences: number[]): Promise<void>;
  deleteRuling(collection: number, id: string): Promise<void>;
}
