import type { ListQuery } from '../client/inputs.js';
import type { List } from '../contract/answers.js';

const LONGEST_ANSWER = 1000;

/** The first `limit` items of a list as one answer, with the other fields of the last that was fetched. */
export async function gather<Answer extends List<unknown>>(
  fetchPart: (paging: ListQuery) => Promise<Answer>,
  limit: number,
  atOnce = LONGEST_ANSWER,
): Promise<Answer> {
  const items: unknown[] = [];
  let part: Answer | undefined;
  do {
    part = await fetchPart({ limit: Math.min(atOnce, limit - items.length), cursor: part?.next ?? undefined });
    items.push(...part.items);
  } while (part.next !== null && items.length < limit);
  return { ...part, items };
}
