import { useContext, type Child } from 'hono/jsx';
import type { Finding } from '../../contract/findings.js';
import { counted } from '../../util/figures.js';
import {
  LISTED_ROWS,
  factsOf,
  firstRows,
  pagesAfter,
  evidenceRowsOf,
  quotesOf,
  type EvidenceRow,
} from '../evidence.js';
import { LinksContext } from '../places.js';
import { FIXES, LINK_RANK, capitalised, findingHeadingOf, rankInWords } from '../wording.js';
import { Badge, Empty, Facts, type Part, type Tone } from './basics.js';
import { UrlText, CompareLink, PageLink, WebLink, shortened } from './names.js';

const OPEN_ROWS = 6;
const OPEN_QUOTES = 2;

const TONES: Record<EvidenceRow['role'], Tone> = { keep: 'good', fix: 'warn', source: 'plain', target: 'plain' };

interface FindingsProps {
  findings: Finding[];
  offset?: number;
  toolsOf?: (finding: Finding) => Child;
}

export const Findings = ({ findings, offset = 0, toolsOf }: FindingsProps): Part => (
  <>
    <ol class="findings" start={offset + 1}>
      {findings.map((finding, i) => (
        <FindingItem finding={finding} place={offset + i + 1} tools={toolsOf?.(finding)} />
      ))}
    </ol>
    {findings.some(({ linkRank }) => linkRank > 0) && <p class="hint">{LINK_RANK}</p>}
  </>
);

export const NothingToFix = (): Part => (
  <Empty title="Nothing to fix">
    <p>No duplicate needs work, and no other fault was found.</p>
  </Empty>
);

function FindingItem({ finding, place, tools }: { finding: Finding; place: number; tools: Child }): Part {
  const { advice, cure, views, linkRank } = finding;
  const rows = evidenceRowsOf(finding);
  const [open, listed] = [OPEN_ROWS, LISTED_ROWS].map((most) => firstRows(rows, most));
  const [more, unlisted] = [open, listed].map(({ length }) => pagesAfter(finding, rows, length));
  // `cluster` is only that of the first page to keep.
  const id = rows.filter(({ isHead }) => isHead).length > 1 ? undefined : finding.cluster;
  const cluster = id === undefined ? undefined : useContext(LinksContext).cluster(id);
  const impacts: string[] = [];
  if (views > 0) impacts.push(counted(Math.round(views), 'view'));
  if (linkRank > 0) impacts.push(`${rankInWords(linkRank)} of link rank`);
  return (
    <li>
      <span class="place" aria-hidden="true">
        {place}
      </span>
      <div class="finding">
        <header>
          <h3>{findingHeadingOf(finding)}</h3>
          {cure && <Badge>{FIXES[cure]}</Badge>}
          {impacts.length > 0 && <span class="stake">At stake: {impacts.join(', ')}</span>}
        </header>
        <p class="advice">{advice}</p>
        <Evidence finding={finding} />
        <Rows rows={open} />
        {more > 0 && (
          <details>
            <summary>{counted(more, 'more page')}</summary>
            <Rows rows={listed.slice(open.length)} />
            {unlisted > 0 && <p class="hint">And {counted(unlisted, 'other')}. See the findings’ CSV export.</p>}
          </details>
        )}
        {cluster && (
          <a class="onward" href={cluster}>
            Open the cluster
          </a>
        )}
        {tools}
      </div>
    </li>
  );
}

const Rows = ({ rows }: { rows: EvidenceRow[] }): Part => (
  <ul class="urls graded">
    {rows.map(({ role, url, isHead, notes = [], other }) => (
      <li class={isHead ? 'head' : undefined}>
        <span class="role">
          <Badge tone={TONES[role]}>{capitalised(role)}</Badge>{' '}
        </span>
        <span class="url">
          {role === 'target' ? <WebLink url={url} /> : <PageLink id={url} />}{' '}
          {notes.length > 0 && (
            <span class="note">{notes.map((note, i) => [i > 0 && ' · ', <bdi>{shortened(note)}</bdi>])}</span>
          )}
        </span>
        {other !== undefined && <CompareLink a={other} b={url} />}
      </li>
    ))}
  </ul>
);

function Evidence({ finding }: { finding: Finding }): Part {
  const { text, rule, line, allow = [], resources = [] } = finding;
  const facts = factsOf(finding).map(([name, values]): [string, Child] => [
    name,
    values.map((value, i) => [i > 0 && ', ', <UrlText url={value} />]),
  ]);
  const parts: Child[] = [];
  if (facts.length > 0) parts.push(<Facts items={facts} />);
  if (text !== undefined) parts.push(<blockquote dir="auto">{shortened(text)}</blockquote>);
  const quotes = quotesOf(finding).map(({ label, url, lines, isCode }) => (
    <>
      <p class="hint">
        {label} <UrlText url={url} />
      </p>
      {isCode ? (
        <pre tabindex={0}>{lines.join('\n')}</pre>
      ) : (
        lines.map((line) => <blockquote dir="auto">{line}</blockquote>)
      )}
    </>
  ));
  parts.push(...quotes.slice(0, OPEN_QUOTES));
  if (quotes.length > OPEN_QUOTES) {
    parts.push(
      <details>
        <summary>More tags</summary>
        {quotes.slice(OPEN_QUOTES, LISTED_ROWS)}
        {quotes.length > LISTED_ROWS && <p class="hint">The findings’ JSON has the rest.</p>}
      </details>,
    );
  }
  if (rule !== undefined) {
    parts.push(
      <pre>{[...allow.slice(0, LISTED_ROWS), `${rule}    # line ${line}`].join('\n')}</pre>,
      <ul class="plain">
        {resources.slice(0, OPEN_ROWS).map((url) => (
          <li>
            Denied: <UrlText url={url} />
          </li>
        ))}
      </ul>,
    );
  }
  return <>{parts}</>;
}
