// What matching by meaning keeps in memory. Only one thread of a process uses it.
import { blanked } from '../../core/fingerprint/ignored.js';
import type { Analysis } from '../../core/fingerprint/analysis.js';
import { excerptOf, type EmbeddedText } from '../../core/meaning/rewriting.js';
import { MOST_SENTENCES, statementsOf } from '../../core/meaning/statements.js';
import { templateStretches, type TemplateRanges } from '../../core/template/ranges.js';
import { splitWords } from '../../core/text/words.js';
import { Encoder } from '../../embed/encoder.js';
import { modelSource } from '../../embed/source.js';
import type { Catalog } from '../catalog.js';
import type { Neighbours } from './neighbours.js';

interface MeaningTools {
  encoder: Encoder;
  neighbours: Neighbours;
}

const kept = new WeakMap<Catalog['store'], MeaningTools>();

export async function meaningToolsOf({ store }: Catalog): Promise<MeaningTools> {
  const [{ Neighbours }, source] = [await import('./neighbours.js'), modelSource()];
  const known = kept.get(store);
  if (known?.encoder.source.id === source.id) return known;
  const encoder = new Encoder(source);
  const tools = { encoder, neighbours: new Neighbours(store, encoder) };
  kept.set(store, tools);
  return tools;
}

export type Unembedded = Omit<EmbeddedText, 'vectors'> & { texts: string[]; isCut: boolean };

/** A page's sentences outside its template. */
export function sentencesToEmbed(
  analysis: Analysis,
  templateRanges: TemplateRanges,
  most = MOST_SENTENCES,
): Unembedded {
  const [words, template] = [splitWords(blanked(analysis)), templateStretches(templateRanges)];
  const all = statementsOf(words, template);
  const sentences = all.slice(0, most);
  return {
    words,
    template,
    sentences,
    texts: sentences.map((one) => excerptOf(one, words)),
    isCut: all.length > most,
  };
}
