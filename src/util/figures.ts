export const grouped = (count: number): string => count.toLocaleString('en');

export const counted = (count: number, noun: string): string => `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;

/** Rounded down, so that 100% means all. */
export const percent = (share: number): string => `${Math.floor(share * 100 + 1e-9)}%`;

export const viewsInWords = ({ views, viewsAtMost }: { views: number; viewsAtMost: number | null }): string =>
  viewsAtMost === null ? grouped(Math.round(views)) : `≤ ${grouped(viewsAtMost)}`;
