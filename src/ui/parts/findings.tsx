import { useContext, type Child } from 'hono/jsx';
import type { Finding } from '../../contract/findings.js';
import { counted, percent } from '../../text/figures.js';
import { LinksContext } from '../places.js';
import { CAUSES, CURES, KIND_NAMES, rankInWords } from '../wording.js';
import { Badge, Empty, type Part } from './basics.js';
import { Address, CompareLink, PageLink, shortened } from './names.js';

const OPEN_URLS = 4;
const LISTED_URLS = 30;

export const Findings = ({ findings, offset = 0 }: { findings: Finding[]; offset?: number }): Part => (
  <ol class="findings" start={offset + 1}>
    {findings.map((finding, i) => (
      <FindingItem finding={finding} place={offset + i + 1} />
    ))}
  </ol>
);

export const NothingToFix = (): Part => (
  <Empty title="Nothing to fix">
    <p>No duplicate needs work, and no other fault was found.</p>
  </Empty>
);

/** Whether its pages have a role or a share to show. */
const isGraded = ({ duplicates, sources, original }: Finding): boolean =>
  (duplicates ?? sources ?? original) !== undefined;

function FindingItem({ finding, place }: { finding: Finding; place: number }): Part {
  const { kind, urls, omittedUrls, advice, cause, cure, views, linkRank } = finding;
  const cluster = finding.cluster === undefined ? undefined : useContext(LinksContext).cluster(finding.cluster);
  const rows = urls.slice(0, LISTED_URLS).map((url, i) => <UrlRow finding={finding} url={url} isFirst={i === 0} />);
  const [all, stakes] = [urls.length + omittedUrls, [] as string[]];
  const look = isGraded(finding) ? 'urls graded' : 'urls';
  if (views > 0) stakes.push(counted(Math.round(views), 'view'));
  if (linkRank > 0) stakes.push(`${rankInWords(linkRank)} of link rank`);
  return (
    <li>
      <span class="place" aria-hidden="true">
        {place}
      </span>
      <div class="finding">
        <header>
          <h3>
            {KIND_NAMES[kind]}
            {cause && `: ${CAUSES[cause]}`}
          </h3>
          {cure && <Badge>{CURES[cure]}</Badge>}
          {stakes.length > 0 && <span class="stake">At stake: {stakes.join(', ')}</span>}
        </header>
        <p class="advice">{advice}</p>
        <Evidence finding={finding} />
        <ul class={look}>{rows.slice(0, OPEN_URLS)}</ul>
        {all > OPEN_URLS && (
          <details>
            <summary>{counted(all - OPEN_URLS, 'more page')}</summary>
            <ul class={look}>{rows.slice(OPEN_URLS)}</ul>
            {all > LISTED_URLS && (
              <p class="hint">And {counted(all - LISTED_URLS, 'other')}. See the findings’ CSV export.</p>
            )}
          </details>
        )}
        {cluster && (
          <a class="onward" href={cluster}>
            Open the cluster
          </a>
        )}
      </div>
    </li>
  );
}

function UrlRow({ finding, url, isFirst }: { finding: Finding; url: string; isFirst: boolean }): Part {
  const { urls, duplicates, sources, cluster, original } = finding;
  const share =
    duplicates?.find((one) => one.url === url)?.similarity ?? sources?.find((one) => one.url === url)?.share;
  const isKept = isFirst && (cluster ?? original) !== undefined;
  const label = isKept ? <Badge tone="good">Keep</Badge> : share !== undefined && percent(share);
  return (
    <li>
      {isGraded(finding) && <span class="role">{label}</span>}
      <span class="url">
        <PageLink id={url} />
      </span>
      {!isFirst && share !== undefined && <CompareLink a={urls[0]} b={url} />}
    </li>
  );
}

function Evidence({ finding: { text, rule, line, allow = [], resources = [] } }: { finding: Finding }): Part {
  const parts: Child[] = [];
  if (text !== undefined) parts.push(<blockquote dir="auto">{shortened(text)}</blockquote>);
  if (rule !== undefined) {
    parts.push(
      <pre>{[...allow.slice(0, LISTED_URLS), `${rule}    # line ${line}`].join('\n')}</pre>,
      <ul class="plain">
        {resources.slice(0, OPEN_URLS).map((url) => (
          <li>
            Denied: <Address url={url} />
          </li>
        ))}
      </ul>,
    );
  }
  return <>{parts}</>;
}
