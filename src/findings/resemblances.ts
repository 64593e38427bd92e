// The pairs of one site's indexable pages that are alike in meaning.
import { countUnembedded } from '../catalog/meaning/embedder.js';
import { ownerOf } from '../core/clusters/classes/roots.js';
import type { Resemblance } from '../core/meaning/resemblance.js';
import { modelSource } from '../embed/source.js';
import type { PageRow } from '../store/pages.js';
import { counted } from '../util/figures.js';
import { isJudged, primaryKeyOf, type Audit } from './audit.js';
import { isServicePage } from './service-pages.js';

export interface AlikePair extends Resemblance {
  pages: PageRow[];
}

const known = new WeakMap<Audit, Promise<AlikePair[]>>();

/** Pages that are duplicates have their own findings. */
export function alikePairs(audit: Audit): Promise<AlikePair[]> {
  if (!known.has(audit)) known.set(audit, read(audit));
  return known.get(audit) as Promise<AlikePair[]>;
}

async function read(audit: Audit): Promise<AlikePair[]> {
  const { reader, members } = audit;
  const { collection, settings } = members.scope;
  const waiting = await countUnembedded(reader, collection);
  if (!settings.meaning || waiting > 0) audit.unjudged.push('competing', 'translation');
  if (!settings.meaning) return [];
  if (waiting > 0)
    audit.notes.push(
      `Competing pages and translations may be missing: the collection has ${counted(waiting, 'page')} to embed.`,
    );
  const isOpen = (page: PageRow): boolean => isJudged(audit, page) && !isServicePage(page.url);
  return (await reader.embeddings.resemblances(collection.key, modelSource().id)).flatMap(({ page, resemblances }) =>
    resemblances.flatMap((resemblance) => {
      const pages = audit.rowsOf([page, resemblance.page]).filter(isOpen);
      if (pages.length < 2 || primaryKeyOf(audit, page) === primaryKeyOf(audit, resemblance.page)) return [];
      const [a, b] = pages.map(({ url }) => url && ownerOf(url));
      return a === b ? { ...resemblance, pages } : [];
    }),
  );
}
