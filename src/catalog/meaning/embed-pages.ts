// One step of embedding a collection's pages. What is left to do is in the store, so any process can go on with it.
import { resemblanceOf } from '../../core/meaning/resemblance.js';
import { MOST_STORED_SENTENCES } from '../../core/meaning/statements.js';
import { meanVector, packVectors, passageSigns, signsOf } from '../../core/meaning/vectors.js';
import { headingsOf } from '../../core/template/labels.js';
import { templateKey } from '../../core/template/ranges.js';
import type { OnProgress } from '../../embed/hub.js';
import type { Embedding } from '../../store/embeddings.js';
import type { Catalog } from '../catalog.js';
import type { Near } from './neighbours.js';
import { meaningToolsOf, sentencesToEmbed } from './tools.js';

/** Enough for the model's runs to be full, and little to lose at a stop. */
const STEP_SENTENCES = 300;

const COMPARED_PAGES = 5;

export interface EmbeddedPage extends Embedding {
  id: string;
  /** The key of the template ranges that were left out. */
  template: string;
}

/** Embeds the next of some pages, as many as make a step, and stores nothing. */
export async function embedPages(
  catalog: Catalog,
  name: string,
  keys: number[],
  onProgress: OnProgress,
): Promise<EmbeddedPage[]> {
  const { encoder, neighbours } = await meaningToolsOf(catalog);
  const next = await catalog.store.read(async (reader) => {
    const pages = [];
    for (const row of await reader.pageRows(keys)) {
      const { sentences, texts } = sentencesToEmbed(
        await reader.analysis(row.key),
        row.templateRanges,
        MOST_STORED_SENTENCES,
      );
      const heading = headingsOf(row).find(Boolean) ?? texts[0];
      pages.push({ row, sentences, texts: texts.length === 0 ? [] : [heading, ...texts] });
      if (pages.reduce((sum, page) => sum + page.texts.length, 0) >= STEP_SENTENCES) break;
    }
    return pages;
  });
  const all = await encoder.embed(
    next.flatMap(({ texts }) => texts),
    { isBackground: true, onProgress },
  );
  const [pages, ofThisStep]: [EmbeddedPage[], Near[]] = [[], []];
  for (const { row, sentences, texts } of next) {
    const embedded = all.splice(0, texts.length);
    const own = { page: row.key, sentences, heading: embedded[0], vectors: embedded.slice(1) };
    const whole = sentences.length === 0 ? [] : [signsOf(meanVector(own.vectors))];
    const stored = await neighbours.of(name, { among: 'pages', signs: whole, most: COMPARED_PAGES });
    const others = whole.length === 0 ? [] : [...stored, ...ofThisStep].filter(({ page }) => page !== row.key);
    pages.push({
      ...{ page: row.key, id: row.id, template: templateKey(row.templateRanges), sentences },
      vectors: packVectors(embedded),
      signs: Buffer.concat([await encoder.mark(), ...whole, ...passageSigns(own.vectors)]),
      resemblances: others.flatMap((other) => resemblanceOf(own, other, other.page) ?? []),
    });
    if (whole.length > 0) ofThisStep.push(own);
  }
  return pages;
}
