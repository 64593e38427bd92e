import { MOST_LISTED } from '../../contract/findings.js';
import { policyFor, type RobotsPolicy } from '../../crawl/robots/match.js';
import { parseRobots } from '../../crawl/robots/parse.js';
import type { PageRow } from '../../store/pages.js';
import type { Reader } from '../../store/store.js';
import { counted } from '../../util/figures.js';
import { appendTo } from '../../util/lists.js';
import { originOf } from '../../util/url.js';
import { allowLines } from '../allow-lines.js';
import { mostImportantFirst, type Audit } from '../audit.js';
import type { FindingDraft } from '../draft.js';

/** Cloudflare adds these scripts itself, and advises disallowing them. */
const NEEDLESS = /^https?:\/\/[^/]+\/cdn-cgi\//;

const MOST_LINES_IN_ADVICE = 5;

interface Denial {
  robots: string;
  rule: string;
  line: number;
}

interface Blockage extends Denial {
  resources: Set<string>;
  pages: Set<PageRow>;
}

/** One finding for each rule. */
export async function blockedResources(audit: Audit): Promise<FindingDraft[]> {
  const context = { reader: audit.reader, denialOf: denialFinder(audit) };
  const blockages = new Map<string, Blockage>();
  for (const [pageKey, denied] of await audit.known.some(readDenied, audit.pages, context)) {
    const [page] = audit.rowsOf([pageKey]);
    for (const [url, denial] of denied) {
      const key = `${denial.robots} ${denial.rule}`;
      const blockage = blockages.get(key) ?? { ...denial, resources: new Set(), pages: new Set() };
      blockage.resources.add(url);
      blockage.pages.add(page);
      blockages.set(key, blockage);
    }
  }
  return [...blockages].map(([key, blockage]) => ({ key, ...described(audit, blockage) }));
}

type DenialOf = (url: string) => Promise<Denial | undefined>;

async function readDenied(
  pages: PageRow[],
  { reader, denialOf }: { reader: Reader; denialOf: DenialOf },
): Promise<Map<number, [url: string, denial: Denial][]>> {
  const denied = new Map<number, [string, Denial][]>();
  for (const page of pages) {
    if (page.url === null || page.noindex || (await denialOf(page.url)) !== undefined) continue;
    for (const url of (await reader.sites.references(page.key))?.resources ?? []) {
      const denial = NEEDLESS.test(url) ? undefined : await denialOf(url);
      if (denial !== undefined) appendTo(denied, page.key, [url, denial]);
    }
  }
  return denied;
}

/** Gives the rule that denies a URL to Googlebot, if a scan has read one. */
function denialFinder({ reader, collection }: Audit): DenialOf {
  const policies = new Map<string, RobotsPolicy | undefined>();
  return async (url) => {
    const origin = originOf(url);
    if (!policies.has(origin)) {
      const bytes = (await reader.sites.robots(collection, origin))?.bytes ?? new Uint8Array();
      policies.set(origin, bytes.length === 0 ? undefined : policyFor(parseRobots(bytes), 'Googlebot'));
    }
    const { allowed = true, rule = null, line = null } = policies.get(origin)?.decide(url) ?? {};
    return allowed || rule === null || line === null ? undefined : { robots: `${origin}/robots.txt`, rule, line };
  };
}

function described(audit: Audit, { pages, resources, robots, rule, line }: Blockage): Omit<FindingDraft, 'key'> {
  const files = [...resources];
  const allow = allowLines(files, rule).slice(0, MOST_LISTED);
  const what = files.length === 1 ? files[0] : `${files.length.toLocaleString('en')} scripts or style sheets`;
  const lines = allow.slice(0, MOST_LINES_IN_ADVICE).map((text) => `"${text}"`);
  if (allow.length > lines.length) lines.push(`${allow.length - lines.length} more from \`allow\``);
  return {
    pages: mostImportantFirst(audit, [...pages]),
    advice:
      `Googlebot cannot show ${counted(pages.size, 'page')} as visitors see ${pages.size === 1 ? 'it' : 'them'}: ` +
      `"${rule}", line ${line} of ${robots}, denies it ${what}. Directly above that line, add ${lines.join(' and ')}.`,
    robots,
    rule,
    line,
    allow,
    resources: files.slice(0, MOST_LISTED),
    omittedResources: Math.max(0, files.length - MOST_LISTED),
  };
}
