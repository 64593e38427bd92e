// What the address of a migration's views asks for.
import type { MigrationQuery } from '../client/inputs.js';
import { typedUrl } from '../util/typed-url.js';
import type { Visit } from './visit.js';

type RowFilter = Pick<MigrationQuery, 'confidence' | 'chosen' | 'search'>;

/** By the names of the list's counts. */
export const MIGRATION_FILTERS: Record<string, { label: string; filter: RowFilter }> = {
  likely: { label: 'Likely', filter: { confidence: 'likely' } },
  none: { label: 'No successor', filter: { confidence: 'none' } },
  sure: { label: 'Sure', filter: { confidence: 'sure' } },
  chosen: { label: 'Decided by hand', filter: { chosen: true } },
};

/** The views show the new pages where they are stored and can be opened, and only pass `launchUrl` on to the export. */
export const scannedQueryOf = ({ query: { to = '' } }: Visit): MigrationQuery => ({ to });

export function migrationQueryOf({ query: { to = '', launchUrl } }: Visit): MigrationQuery {
  return { to, launchUrl: launchUrl && (typedUrl(launchUrl.trim())?.href ?? launchUrl) };
}

export const rowFilterOf = ({ query: { show = '', search } }: Visit): RowFilter => ({
  ...(Object.hasOwn(MIGRATION_FILTERS, show) && MIGRATION_FILTERS[show].filter),
  search,
});
