import { byCodePoint } from '../text/strings.js';

export interface Contender {
  id: string;
  url: string | null;
  views: number | null;
  /** An ISO 8601 instant in UTC. */
  publishedAt: string | null;
}

const NEVER = '~';

const addressOf = ({ id, url }: Contender): string => url ?? id;
const hasQuery = (page: Contender): number => Number(addressOf(page).includes('?'));

/** The page to keep comes first: the most viewed, then the first published, then the tidiest address. */
export function byClaimToPrimary(a: Contender, b: Contender): number {
  return (
    (b.views ?? 0) - (a.views ?? 0) ||
    byCodePoint(a.publishedAt ?? NEVER, b.publishedAt ?? NEVER) ||
    hasQuery(a) - hasQuery(b) ||
    addressOf(a).length - addressOf(b).length ||
    byCodePoint(a.id, b.id)
  );
}
