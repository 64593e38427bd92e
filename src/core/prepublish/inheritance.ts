// Which matches of an edited post are not its fault.

interface Claim {
  /** Rises in the order in which pages were first stored. */
  firstKey: number;
  publishedAt: string | null;
}

/** How many words of a post another page has, in its published version and in the draft. */
interface Overlap {
  before: number | undefined;
  now: number;
}

/** An edit may add this share of its words to an overlap, as by mending what broke a passage. */
const GROWTH = 0.1;

/** A page without a date came from a scan, and may be the post's own print version or its place in an archive. */
function cameFirst(other: Claim, own: Claim): boolean {
  if (other.publishedAt === own.publishedAt) return other.firstKey < own.firstKey;
  return other.publishedAt !== null && (own.publishedAt === null || other.publishedAt < own.publishedAt);
}

/** Whether the published version has the match already, with a page that is the later one or defers to it. */
export function isInherited(
  own: Claim & { url: string | null; words: number },
  other: Claim & { canonical: string | null },
  { before, now }: Overlap,
): boolean {
  const defers = other.canonical !== null && other.canonical === own.url;
  return before !== undefined && now - before <= GROWTH * own.words && (defers || !cameFirst(other, own));
}
