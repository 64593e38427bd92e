import { readableUrl } from './url.js';

interface Labelled {
  id: string;
  url: string | null;
  title: string | null;
}

const plain = (text: string): string =>
  text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, '')
    .replaceAll('ı', 'i')
    .replaceAll('ς', 'σ');

/** What a search looks through: a page's id, address and title. */
export const searchable = ({ id, url, title }: Labelled): string =>
  plain(readableUrl([id === url ? '' : id, url ?? '', title ?? ''].join(' ')));

/** A test of `searchable` texts: each word of the query is a part of it, whatever its case, accents and escapes. */
export function searchFor(query: string): (text: string) => boolean {
  const words = query.split(/\s+/).map((word) => plain(readableUrl(word)));
  return (text) => words.every((word) => text.includes(word));
}
