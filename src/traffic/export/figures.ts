import type { TrafficErrorCode } from '../../contract/traffic.js';
import type { Row } from '../../formats/csv.js';
import { shown } from '../report.js';
import type { ExportLayout } from './layout.js';
import { countOf } from './numbers.js';

export interface RowFigures {
  clicks: number;
  impressions: number;
}

/** `detail` reads on after "The line". */
interface Flaw {
  code: TrafficErrorCode;
  detail: string;
}

export function figuresOf({ cells }: Row, layout: ExportLayout): RowFigures | Flaw {
  const width = layout.header?.cells.length ?? Infinity;
  // Such cells would shift the columns, and other numbers would be read.
  if (layout.delimiter === ',' && cells.slice(width).some(Boolean))
    return {
      code: 'unreadable_line',
      detail: 'has more cells than the header; put quotes around a URL or a number that has a comma',
    };
  const clicks = countIn(cells, 'clicks', layout);
  const impressions = countIn(cells, 'impressions', layout);
  if (typeof clicks !== 'number') return clicks;
  return typeof impressions === 'number' ? { clicks, impressions } : impressions;
}

function countIn(cells: string[], metric: keyof RowFigures, layout: ExportLayout): number | Flaw {
  const cell = cells.at(layout[metric]);
  // A page may be in only one of two periods, and the accounting format of a spreadsheet has a dash for zero.
  if ((cell === '' && layout.isComparison) || /^[-–—]$/.test(cell ?? '')) return 0;
  if (!cell) return { code: 'invalid_number', detail: `has no ${metric} in column ${layout[metric] + 1}` };
  const count = countOf(cell, layout.zeros);
  if (typeof count === 'number') return count;
  const start = `has "${shown(cell)}" as its ${metric}, which`;
  return count === 'ambiguous'
    ? {
        code: 'ambiguous_number',
        detail: `${start} may be thousands or have three decimals; save the numbers without separators`,
      }
    : {
        code: 'invalid_number',
        detail: `${start} is not a whole number; save the numbers in full, without separators`,
      };
}
