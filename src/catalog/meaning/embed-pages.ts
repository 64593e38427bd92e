// One step of embedding a collection's pages. What is left to do is in the store, so any process can go on with it.
import { resemblanceOf } from '../../core/meaning/resemblance.js';
import { meanVector, packVectors, passageSigns, signsOf } from '../../core/meaning/vectors.js';
import { headingsOf } from '../../core/template/labels.js';
import { templateKey } from '../../core/template/ranges.js';
import type { OnProgress } from '../../embed/hub.js';
import type { Embedding } from '../../store/embeddings.js';
import type { Catalog } from '../catalog.js';
import { existingCollection } from '../collections.js';
import { meaningToolsOf, sentencesToEmbed } from './tools.js';

/** Enough for the model's runs to be full, and little to lose at a stop. */
const STEP_PAGES = 16;
const STEP_SENTENCES = 300;

const COMPARED_PAGES = 5;

export interface EmbeddedPage extends Embedding {
  id: string;
  /** The key of the template ranges that were left out. */
  template: string;
}

/** Embeds the next pages after an id, and stores nothing. */
export async function embedPages(
  catalog: Catalog,
  name: string,
  afterId: string,
  onProgress: OnProgress,
): Promise<{ model: string; pages: EmbeddedPage[] }> {
  const { encoder, neighbours } = await meaningToolsOf(catalog);
  const model = encoder.source.id;
  const next = await catalog.store.read(async (reader) => {
    const lacking = await reader.embeddings.lacking(
      (await existingCollection(reader, name)).key,
      model,
      afterId,
      STEP_PAGES,
    );
    const pages = [];
    for (const row of await reader.pageRows(lacking.map(({ key }) => key))) {
      const { sentences, texts } = sentencesToEmbed(await reader.analysis(row.key), row.templateRanges);
      const heading = headingsOf(row).find(Boolean) ?? texts[0];
      pages.push({ row, sentences, texts: texts.length === 0 ? [] : [heading, ...texts] });
      if (pages.reduce((sum, page) => sum + page.texts.length, 0) >= STEP_SENTENCES) break;
    }
    return pages;
  });
  if (next.length === 0) return { model, pages: [] };
  const all = await encoder.embed(
    next.flatMap(({ texts }) => texts),
    { isBackground: true, onProgress },
  );
  return catalog.store.read(async (reader) => {
    const collection = await existingCollection(reader, name);
    const [pages, ofThisStep]: [EmbeddedPage[], Awaited<ReturnType<typeof neighbours.of>>] = [[], []];
    for (const { row, sentences, texts } of next) {
      const embedded = all.splice(0, texts.length);
      const own = { page: row.key, sentences, heading: embedded[0], vectors: embedded.slice(1) };
      const whole = sentences.length === 0 ? [] : [signsOf(meanVector(own.vectors))];
      const stored = await neighbours.of(reader, collection, model, {
        among: 'pages',
        signs: whole,
        most: COMPARED_PAGES,
      });
      const others = whole.length === 0 ? [] : [...stored, ...ofThisStep].filter(({ page }) => page !== row.key);
      pages.push({
        ...{ page: row.key, id: row.id, template: templateKey(row.templateRanges), sentences },
        vectors: packVectors(embedded),
        signs: Buffer.concat([...whole, ...passageSigns(own.vectors)]),
        resemblances: others.flatMap((other) => resemblanceOf(own, other, other.page) ?? []),
      });
      if (whole.length > 0) ofThisStep.push(own);
    }
    return { model, pages };
  });
}
