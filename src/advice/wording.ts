import { nameOf } from '../catalog/choices.js';
import type { PageRow } from '../store/store.js';
import { counted, percent } from '../text/figures.js';

export const shareInProse = (share: number): string => (share < 0.01 ? 'under 1%' : percent(share));

/** One or two pages by name, or such as "https://a.example/b and 2 more pages". */
export const named = (pages: PageRow[]): string =>
  pages.length <= 2
    ? pages.map(nameOf).join(' and ')
    : `${nameOf(pages[0])} and ${counted(pages.length - 1, 'more page')}`;
