import { stringify } from 'csv-stringify/sync';
import type { Context } from 'hono';
import { z } from 'zod';
import type { ResponseConfig } from './api.js';
import { ndjsonContentOf } from './bodies.js';

/** A spreadsheet would run such a cell. It may trim the cell first, which csv-stringify's own guard overlooks. */
const FORMULA = /^(?:[\t\r]|[\s\p{Cc}\p{Cf}]*[=+\-@＝＋－＠])/u;

const CSV_OPTIONS = {
  record_delimiter: 'windows',
  // Excel splits at semicolons in many locales, which would start a new cell. A lone line end would start a row.
  quoted_match: /[;\t\r\n]/,
  cast: {
    boolean: (value: boolean): string => String(value),
    string: (value: string): string => (FORMULA.test(value) ? `'${value}` : value),
  },
} as const;

interface ExportFormat {
  contentType: string;
  head(columns: string[]): string;
  write(columns: string[], rows: object[]): string;
}

const FORMATS: Record<'csv' | 'ndjson', ExportFormat> = {
  csv: {
    contentType: 'text/csv; charset=utf-8',
    // Excel reads a file as UTF-8 only if it starts with a byte order mark.
    head: (columns) => stringify([], { ...CSV_OPTIONS, columns, header: true, bom: true }),
    write: (columns, rows) => stringify(rows, { ...CSV_OPTIONS, columns }),
  },
  ndjson: {
    contentType: 'application/x-ndjson',
    head: () => '',
    write: (_, rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join(''),
  },
};

export const exportFormat = z
  .enum(['json', 'ndjson', 'csv'])
  .default('json')
  .describe('`ndjson` and `csv` stream the whole list, as rows.');

/** The answer of a route that gives a list as JSON, or all its rows as an export. */
export const exportAnswer = (description: string, list: z.ZodType, row: z.ZodType, others = {}): ResponseConfig => ({
  description,
  content: {
    'application/json': { schema: list },
    'application/x-ndjson': ndjsonContentOf(row),
    'text/csv': { schema: z.string() },
    ...others,
  },
});

/** The rows as a download, read from the store only as fast as the receiver takes them. */
export function exported<Row extends object>(
  context: Context,
  name: string,
  format: keyof typeof FORMATS,
  columns: (keyof Row & string)[],
  rows: AsyncGenerator<Row[]>,
): Response {
  const body = new ReadableStream({
    start(controller): void {
      controller.enqueue(Buffer.from(FORMATS[format].head(columns)));
    },
    async pull(controller): Promise<void> {
      const next = await rows.next();
      if (next.done) controller.close();
      else controller.enqueue(Buffer.from(FORMATS[format].write(columns, next.value)));
    },
  });
  return context.body(body, 200, {
    'Content-Type': FORMATS[format].contentType,
    'Content-Disposition': `attachment; filename="${name}.${format}"`,
  });
}
