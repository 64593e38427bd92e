const ROWS_AT_ONCE = 2000;

/** Every row of a list that the store gives in order of a text key, some at a time. */
export async function* walk<Row>(
  following: (after: string, limit: number) => Promise<Row[]>,
  keyOf: (row: Row) => string,
  after = '',
): AsyncGenerator<Row[]> {
  let rows = await following(after, ROWS_AT_ONCE);
  while (rows.length > 0) {
    yield rows;
    rows = rows.length < ROWS_AT_ONCE ? [] : await following(keyOf(rows[rows.length - 1]), ROWS_AT_ONCE);
  }
}

/** The same, whole, by that key. */
export async function byKey<Row>(...[following, keyOf]: Parameters<typeof walk<Row>>): Promise<Map<string, Row>> {
  const all = new Map<string, Row>();
  for await (const rows of walk(following, keyOf)) for (const row of rows) all.set(keyOf(row), row);
  return all;
}
