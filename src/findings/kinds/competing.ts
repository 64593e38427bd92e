// Two pages that answer one need in different words.
import { nameOf } from '../../catalog/clusters/choices.js';
import { areInOtherLanguages } from '../../catalog/meaning/find-rewrites.js';
import { editionOf } from '../../core/clusters/classes/edition.js';
import { listKey } from '../../core/clusters/classes/pagination.js';
import { plainPath } from '../../core/clusters/classes/spelling.js';
import { excerptOf } from '../../core/meaning/rewriting.js';
import { areSisters } from '../../core/meaning/sisters.js';
import { headingsOf } from '../../core/template/labels.js';
import { editionless, looksLikeProduct } from '../../core/template/site.js';
import { splitWords } from '../../core/text/words.js';
import type { PageRow } from '../../store/pages.js';
import { pathOf, readableUrl } from '../../util/url.js';
import { alternatesOf, isList, mostImportantFirst, type Audit } from '../audit.js';
import type { FindingDraft } from '../draft.js';
import { alikePairs, type AlikePair } from '../resemblances.js';

/** A shorter page answers no need in full. */
const FEWEST_WORDS = 100;

/**
 * Each page says this much of the other, sentence by sentence. Neighbours in a manual do that too, so the less of it there is,
 * the more alike the headings must be.
 */
const REWRITTEN = { inOrder: 0.5, withHeadings: 1.35 };

/**
 * Pages that were written apart share few sentences, and the chapters of one subject many. So only the headings can show
 * one need. A page that is much longer than the other is the whole, of which that is a part.
 */
const SAME_NEED = { headings: 0.87, whole: 0.8, lengths: 2 };

const isRewritten = ({ inOrder, headings }: AlikePair): boolean =>
  Math.min(...inOrder) >= REWRITTEN.inOrder && Math.min(...inOrder) + headings >= REWRITTEN.withHeadings;

function answersOneNeed(pair: AlikePair): boolean {
  const { whole, headings, pages } = pair;
  if (isRewritten(pair)) return true;
  const [shorter, longer] = pages.map(({ words }) => words).sort((a, b) => a - b);
  return headings >= SAME_NEED.headings && whole >= SAME_NEED.whole && longer <= SAME_NEED.lengths * shorter;
}

/** Products, editions, releases and the pages of one list are meant to be alike. */
function areOfOneSeries([a, b]: PageRow[]): boolean {
  if (a.url === null || b.url === null) return false;
  const keys = [editionless, listKey, (url: string): string => editionOf(url).key];
  return [a.url, b.url].some(looksLikeProduct) || keys.some((keyOf) => keyOf(a.url ?? '') === keyOf(b.url ?? ''));
}

export async function competingPages(audit: Audit): Promise<FindingDraft[]> {
  const drafts = new Map<string, FindingDraft>();
  for (const pair of (await alikePairs(audit)).filter(answersOneNeed)) {
    const [a, b] = pair.pages;
    const isMeant = pair.pages.some((page) => page.words < FEWEST_WORDS || audit.members.isAccepted(page));
    if (isMeant || areInOtherLanguages(a, b) || areOfOneSeries(pair.pages)) continue;
    if ((await isList(audit, a)) || (await isList(audit, b)) || (await alternatesOf(audit, a)).has(b.url)) continue;
    const texts = [(await audit.texts.of(audit.reader, a)).text, (await audit.texts.of(audit.reader, b)).text];
    const named = pair.pages.map((page, i) => ({
      ...{ heading: headingsOf(page).find(Boolean) ?? '', text: texts[i] },
      slug: page.url === null ? '' : readableUrl(plainPath(pathOf(page.url)).split('/').at(-1) ?? ''),
    }));
    if (areSisters(named, a.lang, isRewritten(pair))) continue;
    const pages = mostImportantFirst(
      audit,
      pair.pages.toSorted((x, y) => y.words - x.words),
    );
    const [stronger, weaker] = pages.map(nameOf);
    const key = [stronger, weaker].sort().join(' ');
    drafts.set(key, {
      ...{ key, pages },
      advice: `${stronger} and ${weaker} answer the same need in different words, so they may split its visitors and links. If one page would do, add what only ${weaker} has to ${stronger}, and redirect it there. Otherwise give each a need of its own, and say so in its title.`,
      distinctions: pages.map((page) => {
        const side = pair.pages.indexOf(page);
        const words = splitWords(texts[side]);
        return { url: nameOf(page), sentences: pair.own[side].map((sentence) => excerptOf(sentence, words)) };
      }),
    });
  }
  return [...drafts.values()];
}
