import type { List } from '../contract/answers.js';

/**
 * Every item of a list, fetched only as far as it is read.
 * @example for await (const page of paginate((cursor) => client.listPages('blog', { cursor }))) console.log(page.id);
 */
export async function* paginate<Item>(list: (cursor: string | undefined) => Promise<List<Item>>): AsyncGenerator<Item> {
  let cursor: string | undefined;
  do {
    const { items, next } = await list(cursor);
    yield* items;
    cursor = next ?? undefined;
  } while (cursor !== undefined);
}
