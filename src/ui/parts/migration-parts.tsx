import type { MigrationRow } from '../../contract/migration.js';
import { Badge, type Part, type Tone } from './basics.js';

const STATUSES: Record<NonNullable<MigrationRow['choice']> | MigrationRow['confidence'], [Tone, string]> = {
  sure: ['good', 'Sure'],
  likely: ['warn', 'Likely'],
  none: ['plain', 'No successor'],
  confirmed: ['good', 'Confirmed'],
  dropped: ['plain', 'Dropped'],
};

export function RowStatus({ row }: { row: MigrationRow }): Part {
  const [tone, label] = STATUSES[row.choice ?? row.confidence];
  return <Badge tone={tone}>{label}</Badge>;
}
