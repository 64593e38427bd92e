// How fit an address is to be the one that a page goes by.

const PRINT_PATH =
  /\/(?:print|printable|print-?view|printer(?:-?friendly)?|drucken|druckansicht|imprimer|imprimir|stampa|yazdir)(?:\/|\.\w+$|$)|[._-]print\.\w+$/i;
const PRINT_QUERY =
  /[?&](?:print(?:able|view|er)?(?:=(?!0|false|no)[^&]*)?|(?:view|format|output|mode|layout|action)=print\w*)(?:&|$)/i;

export const INDEX_FILE = /\/(?:index|default)\.(?:html?|php|aspx?)$/i;

export function isPrintView(url: string): boolean {
  const path = url.replace(/^\w+:\/\/[^/]*/, '').split('?', 1)[0];
  return PRINT_PATH.test(path) || PRINT_QUERY.test(url);
}

const FLAWS: ((url: string) => boolean)[] = [
  isPrintView,
  (url): boolean => url.includes('?'),
  (url): boolean => url.startsWith('http:'),
  (url): boolean => /\p{Lu}/u.test(url.replace(/%[0-9A-F]{2}/g, '')),
];

/** Lower is tidier. Each flaw outweighs all that follow it, and the last of them is length. */
export const untidinessOf = (url: string): number =>
  FLAWS.reduce((sum, hasFlaw) => 2 * sum + Number(hasFlaw(url)), 0) * 1e4 + url.length;
