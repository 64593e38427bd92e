import { nameOf } from '../../catalog/clusters/choices.js';
import type { Cure } from '../../contract/findings.js';
import { rootsOf } from '../../core/clusters/classes/roots.js';
import { isDownload } from '../../core/extract/markup.js';
import { counted } from '../../util/figures.js';
import { groupedBy } from '../../util/lists.js';
import { originOf } from '../../util/url.js';
import type { Audit } from '../audit.js';
import { inOrder } from '../causes.js';
import type { FindingDraft } from '../draft.js';
import { pairOf, toFixIn, type OfClass } from '../duplicates.js';
import { canonicalHeader, namesInWords, named } from '../wording.js';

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
    "The text is not in its edition's language, so translate it. Until then, link each page and its original to each other with hreflang, or mark the page noindex. Do not redirect it or give it a canonical.",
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
export function mirrors(audit: Audit): FindingDraft[] {
  const copies = withRoots(inOrder(audit, toFixIn(audit, 'mirror')));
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
    const pages = group.map(({ page }) => page);
    const originals = [...new Set(group.map(({ of }) => of))];
    const fact =
      folders.includes(originalFolder) && folders.length === 1
        ? `What is at ${named(originals)} is repeated at ${named(pages)}.`
        : `What is under ${originalFolder} is repeated by ${counted(group.length, 'page')} under ${namesInWords(folders, 'more folder')}.`;
    const urls = new Set(pages.map(({ url }) => url));
    const steps = {
      'remove the noindex of': originals.filter(({ noindex }) => noindex),
      'mend the canonical of': originals.filter(({ canonical }) => canonical !== null && urls.has(canonical)),
    };
    const first = Object.entries(steps).flatMap(([step, some]) =>
      some.length === 0 ? [] : `But first ${step} ${named(some)}, or neither will be found.`,
    );
    return {
      key,
      pages,
      affected: [...new Map(group.flatMap(({ page, of }) => [page, of]).map((page) => [page.key, page])).values()],
      advice: [fact, instruction, ...forDownloads(group, cure), ...first].join(' '),
      cause,
      cure,
      folders,
      originalFolder,
      pairs: group.map(pairOf),
    };
  });
}

function forDownloads(copies: Copy[], cure: Cure): string[] {
  const file = copies.find(({ page }) => isDownload(page));
  if (file === undefined || cure === 'rewrite') return [];
  const header = cure === 'noindex' ? 'X-Robots-Tag: noindex' : canonicalHeader(file.of);
  return [`For a file, that is a header: have the server send \`${header}\` with ${nameOf(file.page)}.`];
}

/** A page that has another name than its original is filed with those of its host or folder that have not. */
function withRoots(copies: OfClass<'mirror'>[]): Copy[] {
  const roots = copies.map(({ page, of }) => rootsOf(nameOf(page), nameOf(of)));
  const known = [...new Map(roots.flatMap((pair) => (pair === undefined ? [] : [[pair[0], pair]]))).values()];
  return copies.map((copy, i) => {
    const [url, other] = [nameOf(copy.page), nameOf(copy.of)];
    const [root, original] = roots[i] ??
      known.find(([folder]) => `${url}/`.startsWith(folder)) ?? [`${originOf(url)}/`, `${originOf(other)}/`];
    return { ...copy, root, original };
  });
}

const commonestFirst = (names: string[]): string[] =>
  [...groupedBy(names, (name) => name)].sort((a, b) => b[1].length - a[1].length).map(([name]) => name);
