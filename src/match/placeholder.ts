// Pages that stand in for the page that was asked for.
import type { Markup } from '../extract/markup.js';

export type Placeholder = 'login' | 'challenge' | 'maintenance' | 'shell';

export interface Labelled {
  title: string | null;
  headline: string | null;
  words: number;
  markup: Markup;
}

export function placeholderOf({ markup, headline }: Labelled): Placeholder | undefined {
  if (markup.challenge) return 'challenge';
  if (markup.password) return 'login';
  return markup.mount && headline === null ? 'shell' : undefined;
}
