// What changed from one scan to another.
import { z } from 'zod';
import { count } from './answers.js';
import { Finding } from './findings.js';
import { ScanFigures } from './scan.js';

const FinishedScan = z.object({ id: z.string(), finishedAt: z.string() });

const ComparedFinding = Finding.extend({
  unchecked: z
    .literal(true)
    .optional()
    .describe('The scan could not tell whether it still holds. It is given as an earlier scan found it.'),
  newPages: count.optional().describe('Of a remaining finding: the pages to fix that it has gained, if any.'),
}).meta({ id: 'ComparedFinding' });

const urls = z.array(z.string());
const findings = z.array(ComparedFinding);

export const ScanChanges = z
  .object({
    scan: FinishedScan,
    since: FinishedScan.nullable().describe("Null for a site's first scan, in which all is added and new."),
    pages: z.object({
      added: urls,
      removed: urls.describe('They are gone, or redirect. A page that was not read is not removed.'),
      changed: urls.describe('In their main text, title, canonical or noindex.'),
    }),
    findings: z.object({ new: findings, fixed: findings, remaining: findings }),
    counts: z
      .object({
        pages: z.object({ added: count, removed: count, changed: count }),
        findings: z.object({
          new: count,
          fixed: count,
          remaining: count,
          unchecked: count.describe('Of the remaining.'),
          grown: count.describe('Of the remaining: those with `newPages`.'),
        }),
      })
      .describe('The lengths of the lists, whatever `limit` says.'),
    trend: z
      .array(FinishedScan.extend({ figures: ScanFigures }))
      .describe("The site's latest 20 scans with figures, up to this one. The oldest comes first."),
    notes: z.array(z.string()).describe('What could not be compared, and why.'),
  })
  .meta({ id: 'ScanChanges' });

export type ComparedFinding = z.infer<typeof ComparedFinding>;
export type ScanChanges = z.infer<typeof ScanChanges>;
