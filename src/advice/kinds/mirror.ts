import { nameOf } from '../../catalog/choices.js';
import type { Cure } from '../../contract/findings.js';
import { rootsOf } from '../../match/classes/roots.js';
import { counted } from '../../text/figures.js';
import { groupedBy } from '../../text/lists.js';
import { originOf } from '../../text/url.js';
import type { Audit } from '../audit.js';
import { inOrder } from '../causes.js';
import type { FindingDraft } from '../draft.js';
import { pairOf, toFixIn, type OfClass } from '../duplicates.js';
import { listed } from '../wording.js';

type Copy = OfClass<'mirror'> & { root: string; original: string };

const ADVICE: Record<Copy['cause'], [Cure, string]> = {
  staging: [
    'noindex',
    'That looks like a staging site. Put it behind a password, or send "X-Robots-Tag: noindex" from it. Do not redirect it, and do not rely on robots.txt, which keeps no address out of search.',
  ],
  backup: [
    'noindex',
    'That looks like a backup. Take it off the public server; or if it must stay, put it behind a password or mark it noindex.',
  ],
  untranslated: [
    'rewrite',
    "They are not in their edition's language. Translate them. Until then, mark each noindex, or link it and its original to each other with hreflang. Do not redirect them or give them a canonical.",
  ],
  release: [
    'canonical',
    'That is another release. Give each of these pages a canonical link to the current one, so that its readers keep it and searches lead to the current release.',
  ],
  host: [
    'canonical',
    "If both hosts are yours, give each of these pages a canonical link to its original, or redirect the whole host if no one needs it. If it is someone else's, ask for noindex or removal.",
  ],
  folder: ['canonical', 'Give each of these pages a canonical link to its original, and link only to the originals.'],
};

/** One finding for each host or folder. Editions that fall back on one original have one cause, as have a shop's categories. */
export async function mirrors(audit: Audit): Promise<FindingDraft[]> {
  const copies = inOrder(audit, toFixIn(audit, 'mirror')).map(withRoots);
  const groups = groupedBy(
    copies,
    ({ cause, root, original }) => `${cause} ${cause === 'folder' || cause === 'untranslated' ? original : root}`,
  );
  return [...groups].map(([key, group]) => {
    const [folders, [originalFolder]] = [
      commonestFirst(group.map(({ root }) => root)),
      commonestFirst(group.map(({ original }) => original)),
    ];
    const [{ cause }] = group;
    const [cure, instruction] = ADVICE[cause];
    return {
      key,
      pages: group.map(({ page }) => page),
      atStake: [...new Map(group.flatMap(({ page, of }) => [page, of]).map((page) => [page.key, page])).values()],
      advice: `What is under ${originalFolder} is repeated by ${counted(group.length, 'page')} under ${listed(folders, 'more folder')}. ${instruction}`,
      cause,
      cure,
      folders,
      originalFolder,
      pairs: group.map(pairOf),
    };
  });
}

function withRoots(copy: OfClass<'mirror'>): Copy {
  const [url, other] = [nameOf(copy.page), nameOf(copy.of)];
  const [root, original] = rootsOf(url, other) ?? [`${originOf(url)}/`, `${originOf(other)}/`];
  return { ...copy, root, original };
}

const commonestFirst = (names: string[]): string[] =>
  [...groupedBy(names, (name) => name)].sort((a, b) => b[1].length - a[1].length).map(([name]) => name);
