import type { PageRow } from '../store/store.js';
import { counted } from '../text/figures.js';
import { nameOf } from './audit.js';

export const percent = (share: number): string => (share < 0.01 ? 'under 1%' : `${Math.round(share * 100)}%`);

/** One or two pages by name, or such as "https://a.example/b and 2 more pages". */
export const named = (pages: PageRow[]): string =>
  pages.length <= 2
    ? pages.map(nameOf).join(' and ')
    : `${nameOf(pages[0])} and ${counted(pages.length - 1, 'more page')}`;
