// The overview, findings and comparisons as one file. It has no script, and loads nothing.
import { createHash } from 'node:crypto';
import type { Client } from '../../client/client.js';
import type { RuleQuery } from '../../client/inputs.js';
import { FINDING_KINDS, type FindingList } from '../../contract/findings.js';
import type { Scan } from '../../contract/scan.js';
import { counted, grouped } from '../../util/figures.js';
import { asset } from '../assets.js';
import { Card, Notes, Notice, Time, type Part } from '../parts/basics.js';
import { ChangesCard, TrendCard } from '../parts/changes.js';
import { MemberTable } from '../parts/cluster-parts.js';
import { ComparisonView } from '../parts/comparison.js';
import { Document, Logo } from '../parts/document.js';
import { Findings, NothingToFix } from '../parts/findings.js';
import { figureOf } from '../parts/method-figure.js';
import { UrlText, titleOf } from '../parts/names.js';
import { Summary } from '../parts/summary.js';
import { LinksContext, type EvidenceLinks } from '../places.js';
import { KIND_NAMES, ruleInWords } from '../wording.js';
import { LONGEST_COMPARED, contentsOf, type Contents } from './contents.js';

const LISTED_MEMBERS = 20;

/** With `scan`, it is of that scan's pages alone, and names no other site that the collection holds. */
export async function htmlReport(client: Client, collection: string, rule: RuleQuery, scan?: Scan): Promise<string> {
  const contents = await contentsOf(client, collection, rule, scan);
  const report = await (
    <LinksContext.Provider value={linksWithin(contents)}>
      <Report contents={contents} />
    </LinksContext.Provider>
  );
  return report.toString();
}

function linksWithin({ clusters, comparisons }: Contents): EvidenceLinks {
  const anchors = new Map<string, string>();
  comparisons.forEach(({ names, sides }, i) => {
    for (const pair of [names, [sides.a.id, sides.b.id]]) anchors.set(JSON.stringify(pair), `#comparison-${i + 1}`);
  });
  return {
    page: () => undefined,
    cluster: (id) => (clusters.items.some((cluster) => cluster.id === id) ? `#cluster-${id}` : undefined),
    compare: (a, b) => anchors.get(JSON.stringify([a, b])) ?? anchors.get(JSON.stringify([b, a])),
  };
}

function Report({ contents }: { contents: Contents }): Part {
  const { subject, madeAt, scans, changes, rule, overview, findings, clusters, comparisons } = contents;
  const styles = asset('pageprint.css').content;
  const hash = createHash('sha256').update(styles).digest('base64');
  const head = (
    <>
      <meta
        http-equiv="Content-Security-Policy"
        content={`default-src 'none'; style-src 'sha256-${hash}'; base-uri 'none'; form-action 'none'`}
      />
      <meta name="referrer" content="no-referrer" />
      <style dangerouslySetInnerHTML={{ __html: styles }} />
    </>
  );
  return (
    <Document title={`Duplicate content on ${subject}`} head={head}>
      <main class="report">
        <header class="page-head">
          <div>
            <p class="brand">
              <Logo />
            </p>
            <h1>Duplicate content on {subject}</h1>
            <p class="lead">
              As of <Time at={madeAt} />
              {scans.scannedAt !== null && [', last scanned ', <Time at={scans.scannedAt} />]}. Two pages are duplicates
              if {ruleInWords(rule)}.
            </p>
          </div>
          <nav class="choices" aria-label="Contents">
            {changes?.since && <a href="#changes">Changes</a>}
            <a href="#findings">Findings</a>
            {comparisons.length > 0 && <a href="#comparisons">Comparisons</a>}
            {clusters.total > 0 && <a href="#clusters">Clusters</a>}
          </nav>
        </header>
        {scans.warnings.map(({ detail }) => (
          <Notice tone="warn">{detail}</Notice>
        ))}
        <ChangesCard changes={changes} />
        <TrendCard trend={changes?.trend} />
        <Summary overview={overview} rule={rule} />
        <FindingsCard findings={findings} />
        {comparisons.length > 0 && <Comparisons contents={contents} />}
        {clusters.total > 0 && <Clusters contents={contents} />}
      </main>
    </Document>
  );
}

const firstOf = (shown: number, total: number): Part =>
  shown < total ? (
    <span class="hint">
      The first {grouped(shown)} of {grouped(total)}
    </span>
  ) : (
    <></>
  );

function FindingsCard({ findings: { items, total, counts, notes } }: { findings: FindingList }): Part {
  const kinds = FINDING_KINDS.filter((kind) => counts[kind] > 0);
  return (
    <Card id="findings" title="Findings, most important first" tools={firstOf(items.length, total)}>
      <p class="hint">{kinds.map((kind) => `${KIND_NAMES[kind]}: ${grouped(counts[kind])}`).join(' · ')}</p>
      {total === 0 ? <NothingToFix /> : <Findings findings={items} />}
      <Notes notes={notes} />
    </Card>
  );
}

// A link's target stands inside the <details>, which makes browsers open it.
const Comparisons = ({ contents: { comparisons, rule } }: { contents: Contents }): Part => (
  <Card id="comparisons" title="Comparisons">
    <div>
      {comparisons.map(({ names, sides }, i) => (
        <details class="entry" open={i === 0}>
          <summary>
            <strong>{figureOf(rule.method, sides.comparison)[0]}</strong> <UrlText url={names[0]} /> and{' '}
            <UrlText url={names[1]} />
          </summary>
          <div class="stack" id={`comparison-${i + 1}`}>
            <h3 class="sr-only">Comparison {i + 1}</h3>
            <ComparisonView sides={sides} rule={rule} prefix={`c${i + 1}-`} brief={{ longest: LONGEST_COMPARED }} />
          </div>
        </details>
      ))}
    </div>
  </Card>
);

const Clusters = ({
  contents: {
    clusters: { items, total },
    rule,
  },
}: {
  contents: Contents;
}): Part => (
  <Card id="clusters" title="Clusters that need work" tools={firstOf(items.length, total)}>
    <div>
      {items.map((cluster, i) => (
        <details class="entry" open={i === 0}>
          <summary>
            <strong>{counted(cluster.size, 'page')}</strong> <bdi>{titleOf(cluster.pages[0])}</bdi>
          </summary>
          <div class="stack" id={`cluster-${cluster.id}`}>
            <p>Why it is the primary: {cluster.reason}</p>
            <MemberTable cluster={cluster} method={rule.method} pages={cluster.pages.slice(0, LISTED_MEMBERS)} />
            {firstOf(LISTED_MEMBERS, cluster.size)}
          </div>
        </details>
      ))}
    </div>
  </Card>
);
