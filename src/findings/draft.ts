import type { Evidence } from '../contract/findings.js';
import type { PageRow } from '../store/pages.js';

/** A finding before it is ranked. */
export interface FindingDraft extends Evidence {
  /** Tells it from the others of its kind, and stays the same while its lesser pages come and go. */
  key: string;
  /** The page to keep or to fix comes first. */
  pages: PageRow[];
  advice: string;
  /** The pages whose traffic and link rank are at stake, if not all. */
  affected?: PageRow[];
  /** In average pages, if it is not that of the pages at stake. */
  importance?: number;
}
