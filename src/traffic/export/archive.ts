// Search Console's ZIP and its workbook have several tables, named in the user's language.
import type { Catalog } from '../../catalog/catalog.js';
import { decode } from '../../formats/encoding.js';
import { isCompoundFile, isLockedOfficeFile, isWorkbook, sheetsAsCsv } from '../../formats/workbook.js';
import { ArchiveError, isZip, unzip, type ZipAllowance, type ZipMember } from '../../formats/zip.js';
import { logParser } from '../log/line.js';
import { shown } from '../report.js';
import { unusable } from '../unusable.js';
import { pageRowsOf } from './layout.js';

export const LARGEST_ARCHIVE_BYTES = 64 * 1024 * 1024;
/** More than an export of 1,000 rows mostly has. */
const SAMPLE_BYTES = 128 * 1024;
const SAMPLE_LINES = 1100;

const CAUSES: Record<ArchiveError['message'], string> = {
  'is locked': 'is locked with a password. Save or pack it again without one',
  'is too large':
    'is a ZIP archive or a workbook that holds over 64 MiB, 1,000 files or 10 million cells. Import the table of pages as a CSV file, which may have any size',
  'is damaged': 'is a ZIP archive or a workbook that is cut short or damaged. Download it again',
};

export interface PagesTable {
  /** As CSV. */
  bytes: Uint8Array;
  warning: string | undefined;
}

export const isArchive = (start: Buffer): boolean => isZip(start) || isCompoundFile(start);

/** Finds the table of pages by its content. A task for a pool's thread. */
export async function findPagesTable(_catalog: Catalog, archive: Uint8Array): Promise<PagesTable> {
  const bytes = Buffer.from(archive.buffer, archive.byteOffset, archive.length);
  if (bytes.length > LARGEST_ARCHIVE_BYTES) throw unusable(CAUSES['is too large']);
  if (isCompoundFile(bytes))
    throw unusable(
      isLockedOfficeFile(bytes)
        ? CAUSES['is locked']
        : 'is in an old Office format, such as .xls. Save it as .xlsx or as CSV',
    );
  const tables = await tablesIn(bytes, { bytes: LARGEST_ARCHIVE_BYTES }, false).catch((error: unknown) => {
    throw error instanceof ArchiveError ? unusable(CAUSES[error.message]) : error;
  });
  const [best, ...others] = tables.flatMap(withUrlCount).sort((a, b) => b.urls - a.urls);
  if (best === undefined)
    throw unusable(
      'is a ZIP archive or a workbook in which no CSV file or .xlsx sheet has URLs with clicks and impressions. Export the Performance report of Search Console for a period that has data. Logs must be unpacked first',
    );
  const warning = `Several tables have URLs and figures. Only "${shown(best.name)}" was read, and not ${shown(others.map(({ name }) => `"${name}"`).join(', '))}.`;
  return { bytes: best.bytes, warning: others.length > 0 ? warning : undefined };
}

/** A download that was packed again holds the ZIP or the workbook itself. */
async function tablesIn(archive: Buffer, allowance: ZipAllowance, isNested: boolean): Promise<ZipMember[]> {
  const members = await unzip(archive, allowance);
  if (isWorkbook(members)) return sheetsAsCsv(members);
  const tables: ZipMember[] = [];
  for (const member of members) {
    if (!isZip(member.bytes)) tables.push(member);
    else if (!isNested)
      for (const { name, bytes } of await tablesIn(member.bytes, allowance, true))
        tables.push({ name: `${member.name}/${name}`, bytes });
  }
  return tables;
}

/** None if it has no pages. Only whole URLs are counted, as a small site's queries may all be like "example.com/shop". */
function withUrlCount(table: ZipMember): (ZipMember & { urls: number })[] {
  const texts = decode(table.bytes.subarray(0, SAMPLE_BYTES)).split(/\r\n?|\n/, SAMPLE_LINES);
  const lines = texts.map((text, index) => ({ text, number: index + 1 }));
  // A log with tabs is a table of paths and numbers too.
  if (lines.map(logParser()).some((line) => 'second' in line)) return [];
  const { body, url } = pageRowsOf(lines);
  return body.length === 0 ? [] : [{ ...table, urls: body.filter((cells) => /^https?:/i.test(cells[url])).length }];
}
