import { eq, sql } from 'drizzle-orm';
import type { SignedPage } from '../../core/clusters/signature-clusters.js';
import type { FingerprintReader } from '../fingerprints.js';
import { unpackKeywords } from '../packing.js';
import type { Engine } from './engine.js';
import { stored } from './pages.js';
import { item, lookedUp, pick } from './sql.js';
import type { Queries } from './transaction.js';

const queries = {
  signedPages: ({ db, pages, contents, eachOf, lookUp }) =>
    db
      .select(lookedUp({ ...pick(pages, 'id', 'url', 'words'), ...pick(contents, 'page', 'keywords', 'segmentCount') }))
      .from(sql`${eachOf('keys')} ${lookUp(pages, eq(pages.key, item))} ${lookUp(contents, eq(contents.page, item))}`),
} satisfies Queries;

export const fingerprintReader = ({ tx, index }: Engine): FingerprintReader => ({
  ...index.lookUps,
  async sharedSignatures(collection, kind) {
    const groups = await index.signatureGroups(collection, kind);
    const rows = await tx.all(queries.signedPages, { keys: [...new Set(groups.flat())] });
    const signed = new Map<number, SignedPage>();
    for (const { words, keywords, ...page } of rows)
      signed.set(page.page, { ...page, keywords: unpackKeywords(keywords, words) });
    return groups.map((pages) => pages.map((page) => stored(signed.get(page), page)));
  },
});
