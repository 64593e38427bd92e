import { nameOf } from '../catalog/clusters/choices.js';
import type { PageRow } from '../store/pages.js';
import { counted, percent } from '../util/figures.js';

export const shareInProse = (share: number): string => (share < 0.01 ? 'under 1%' : percent(share));

/** One or two names, or such as "https://a.example/b and 2 more pages". */
export const namesInWords = (names: string[], more: string): string =>
  names.length <= 2 ? names.join(' and ') : `${names[0]} and ${counted(names.length - 1, more)}`;

/** A file has no tags, so this goes in the headers of its answer. */
export const canonicalHeader = ({ url }: PageRow): string => `Link: <${url ?? 'URL'}>; rel="canonical"`;

export const named = (pages: PageRow[]): string => namesInWords(pages.map(nameOf), 'more page');
