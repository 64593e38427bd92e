// Says what each page of a cluster is to another. Both a cluster's status and its advice rest on this.
import { classify, isOnlyAlike, type Classification } from '../../core/clusters/classes/classify.js';
import { editionOf } from '../../core/clusters/classes/edition.js';
import { headingKey } from '../../core/clusters/classes/heading.js';
import { counterpartKey, type Mirrors } from '../../core/clusters/classes/mirrors.js';
import { listKey } from '../../core/clusters/classes/pagination.js';
import { isStagingOf, ownerOf } from '../../core/clusters/classes/roots.js';
import { parametersOf, spellingKey } from '../../core/clusters/classes/spelling.js';
import { choosingParameters, viewKey } from '../../core/clusters/classes/views.js';
import { primaryOf } from '../../core/clusters/primary.js';
import { areAlternates, pointsAway, type Resolver } from '../../core/clusters/resolution.js';
import { appendTo } from '../../util/lists.js';
import { pathAndQueryOf } from '../../util/url.js';
import type { Members, StoredMember } from './members.js';

/** From this many pages with one wording and little of their own, they are a pattern. */
const PATTERN_PAGES = 5;
const PATTERN_SIMILARITY = 0.75;

/** Each further page to keep is compared with all that are left, so a large group gets few. */
const MOST_COMPARISONS = 2000;
const FEWEST_KEPT = 3;

export type Classified = Classification & {
  page: StoredMember;
  /** The better page that it duplicates. */
  of: StoredMember;
  similarity: number;
};

/** Pages meet in ever wider groups, so that each is judged beside its closest: `/red/` beside `/red`, not `/green`. */
const GROUPINGS: ((url: string, page: StoredMember) => string)[] = [
  (url): string => spellingKey(url) + parametersOf(url),
  pathAndQueryOf,
  (url): string => [viewKey(url), ...choosingParameters(url)].join('&'),
  (url): string => editionOf(url).key,
  (_, page): string => counterpartKey(page),
  listKey,
  (url, { heading }): string => `${ownerOf(url)} ${headingKey(heading)}`,
  ownerOf,
  (): string => '',
];

/** A primary that a user or a rule chose against its own tags. Then no tag in its cluster can stay as it is. */
export const isAgainstTags = ([primary]: StoredMember[]): boolean => primary.noindex || pointsAway(primary);

/** Classifies the pages of a cluster that search engines could show. The primary comes first. */
export async function* classifiedIn(
  members: Members,
  cluster: StoredMember[],
  mirrors: Mirrors,
): AsyncGenerator<Classified> {
  const [primary] = cluster;
  const [urls, heedsCanonicals] = [new Set(cluster.map(({ url }) => url)), !isAgainstTags(cluster)];
  const isShown = (page: StoredMember): boolean =>
    !page.noindex && !(heedsCanonicals && pointsAway(page) && urls.has(page.canonical));
  const left = new Set(cluster.filter((page) => (page === primary || isShown(page)) && !members.lacksContent(page)));
  for (const keyOf of GROUPINGS) {
    if (left.size < 2) return;
    const groups = new Map<string, StoredMember[]>();
    for (const page of left) appendTo(groups, page.url === null ? '' : keyOf(page.url, page), page);
    const isWidest = groups.size === 1;
    for (const group of groups.values())
      for await (const one of within(members, group, primary, mirrors, isWidest)) {
        left.delete(one.page);
        yield one;
      }
    if (isWidest) return;
  }
}

/** What is no more than alike is left to the widest group, as a closer page may yet be found for it. */
async function* within(
  members: Members,
  group: StoredMember[],
  primary: StoredMember,
  mirrors: Mirrors,
  isWidest: boolean,
): AsyncGenerator<Classified> {
  const left = new Set(group);
  for (let kept = 0; left.size > 1 && kept < Math.max(FEWEST_KEPT, MOST_COMPARISONS / group.length); kept += 1) {
    const of = left.has(primary) ? primary : primaryOf([...left]).page;
    left.delete(of);
    // Nothing is fixed within a staging site or a backup. Its pages wait to meet the live ones.
    if (of !== primary && isStandby(of.url ?? '', primary.url ?? '', mirrors)) continue;
    const similarityOf = await members.similaritiesTo(of);
    const [alike, pattern]: Classified[][] = [[], []];
    let inPattern = 1;
    for (const page of left) {
      const similarity = await similarityOf(page);
      if (similarity === undefined) continue;
      const sharesText = similarity >= members.scope.settings.threshold;
      const one = { ...(await classify(page, of, { similarity, sharesText, mirrors })), page, of, similarity };
      if (one.class !== 'sister' && !isOnlyAlike(one)) {
        left.delete(page);
        yield one;
      } else if (isWidest && fitsPattern(one)) {
        pattern.push(one);
        if ((inPattern += 1) < PATTERN_PAGES) continue;
        for (const fitting of pattern.splice(0)) {
          left.delete(fitting.page);
          yield { ...fitting, class: 'pattern', cause: undefined };
        }
      } else if (isWidest) alike.push(one);
    }
    for (const one of [...alike, ...pattern]) {
      // A sister may yet be one of a pattern around another page.
      if (one.class !== 'sister') left.delete(one.page);
      yield one;
    }
  }
}

const fitsPattern = (one: Classified): boolean =>
  one.similarity >= PATTERN_SIMILARITY &&
  (one.class === 'sister' || (one.class === 'overlap' && one.mayDiffer === true));

const isStandby = (url: string, live: string, mirrors: Mirrors): boolean =>
  isStagingOf(url, live) || (mirrors.unfitRootOf(url) !== undefined && mirrors.unfitRootOf(live) === undefined);

/** Why a page needs nothing done; undefined if it does. */
export function resolverOf(members: Members, { class: kind, page, of }: Classified): Resolver | undefined {
  if (kind === 'sister') return 'subjects';
  if (kind === 'numbered') return 'pagination';
  if (members.isAccepted(page)) return 'acceptedFolder';
  if (kind === 'edition' && areAlternates(page, of)) return 'hreflang';
  if (page.canonical === null || !pointsAway(page)) return undefined;
  const namesKept = (members.importance?.graph.destinationOf(page.canonical) ?? page.canonical) === of.url;
  return namesKept || (of.pin === null && page.canonical === of.canonical) ? 'canonical' : undefined;
}
