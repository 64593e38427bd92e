import type { RepeatedBlock, RepeatedBlockList } from '../../contract/answers.js';
import { Problem } from '../../contract/problem.js';
import { keysOfSentences } from '../../core/fingerprint/sentences.js';
import { siteKey } from '../../core/template/site.js';
import type { Ruling } from '../../store/template.js';
import { byCodePoint } from '../../util/strings.js';
import type { Catalog } from '../catalog.js';
import { existingCollection } from '../collections.js';
import { changePages } from '../ingest/commit.js';
import { keyAfter, listed, type Paging } from '../paging.js';
import { repeatedBlocks, ruledBlock, siteKeyIn } from './blocks.js';
import { putRuling, sentencesOfRuling } from './rulings.js';

/** A key that sorts the commonest block first, and of those the longest. */
const rankOf = ({ pages, words, id }: RepeatedBlock): string => `${2e10 - pages - 1} ${2e10 - words - 1} ${id}`;

export function listBlocks(
  { store }: Catalog,
  name: string,
  options: Paging & { site?: string },
): Promise<RepeatedBlockList> {
  const after = keyAfter(options);
  return store.read(async (reader) => {
    const collection = await existingCollection(reader, name);
    const { blocks, truncated } = await repeatedBlocks(
      reader,
      collection,
      options.site === undefined ? undefined : siteKey(options.site),
    );
    const following = blocks.filter((block) => rankOf(block) > after).sort((a, b) => byCodePoint(rankOf(a), rankOf(b)));
    return { ...listed(following, options, rankOf), total: blocks.length, truncated };
  });
}

export async function ruleOnBlock(
  catalog: Catalog,
  name: string,
  id: string,
  isTemplate: boolean,
): Promise<RepeatedBlock> {
  // Looked for before the transaction, since that reads many pages.
  const { site, text } = await catalog.workers.report(existingBlock, name, id);
  return catalog.workers.write(addRuling, name, { id, isTemplate, site, text });
}

export function addRuling(catalog: Catalog, name: string, ruling: Ruling): Promise<RepeatedBlock> {
  return changePages(catalog, name, existingCollection, async (_pages, writer, collection) => {
    await writer.outdatePagesWith(collection.key, await putRuling(writer, collection, ruling));
    return ruledBlock(writer, collection, ruling);
  });
}

export function withdrawRuling(catalog: Catalog, name: string, id: string): Promise<void> {
  return changePages(catalog, name, existingCollection, async (_pages, writer, collection) => {
    const { key } = collection;
    const ruling = (await writer.rulings(key)).find((one) => one.id === id);
    if (ruling === undefined)
      throw new Problem('block_not_found', `The collection "${name}" has no ruling on a block "${id}".`);
    await writer.deleteRuling(key, id);
    await writer.outdatePagesWith(key, keysOfSentences(sentencesOfRuling(collection, ruling)));
  });
}

export async function existingBlock({ store }: Catalog, name: string, id: string): Promise<RepeatedBlock> {
  const { blocks } = await store.read(async (reader) =>
    repeatedBlocks(reader, await existingCollection(reader, name), siteKeyIn(id)),
  );
  const block = blocks.find((one) => one.id === id);
  if (block !== undefined) return block;
  throw new Problem(
    'block_not_found',
    `The collection "${name}" has no repeated block "${id}". Blocks change with the pages, so list them again.`,
  );
}
