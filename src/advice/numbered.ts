// The pages of one list, such as /news/ and /news/page/2/.

const IN_PATH = /\/page[/-]?(\d+)(?:\/|\.html?)?$/i;
const PAGE_PARAMETERS = ['page', 'paged', 'pg'];
const OFFSET_PARAMETERS = ['start', 'offset'];

/** `list` is equal for all the pages of a list, and `place` is empty for its first. */
export function numberingOf(url: string): { list: string; place: string } {
  const { origin, pathname, searchParams } = new URL(url);
  const places = [IN_PATH.exec(pathname)?.[1] ?? '1'].filter((place) => place !== '1');
  for (const name of [...PAGE_PARAMETERS, ...OFFSET_PARAMETERS]) {
    const value = searchParams.get(name) ?? '';
    if (!/^\d+$/.test(value)) continue;
    if (Number(value) > Number(PAGE_PARAMETERS.includes(name))) places.push(value);
    searchParams.delete(name);
  }
  return { list: `${origin}${pathname.replace(IN_PATH, '').replace(/\/$/, '')}?${searchParams}`, place: places.join() };
}

export function areOtherPagesOfList(a: string | null, b: string | null): boolean {
  if (a === null || b === null) return false;
  const [left, right] = [numberingOf(a), numberingOf(b)];
  return left.list === right.list && left.place !== right.place;
}
