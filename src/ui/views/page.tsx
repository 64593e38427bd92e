import { ServiceError } from '../../client/errors.js';
import type { AnalysedPage, Check, Cluster } from '../../contract/answers.js';
import type { BacklogUrl } from '../../contract/watch.js';
import { counted, grouped, percent, viewsInWords } from '../../util/figures.js';
import { Badge, Card, Empty, Facts, Figures, Notice, Table, Time, type Part } from '../parts/basics.js';
import { BlocksCard, addSelector, triedBlocks } from '../parts/blocks.js';
import { FetchNow } from '../parts/fetch-now.js';
import { Form } from '../parts/forms.js';
import { LinkLists } from '../parts/link-lists.js';
import { Awaited } from '../parts/lists.js';
import { FIGURE_NAMES, MethodFigure } from '../parts/method-figure.js';
import { UrlText, CompareLink, PageName, WebLink, titleOf } from '../parts/names.js';
import { RewritesCard, RewritesGap } from '../parts/rewrites.js';
import { TrialNotice } from '../parts/rule-fields.js';
import { Keywords } from '../parts/signals.js';
import { useVisit, type View, type Visit } from '../visit.js';
import { LINK_RANK, TIER_NAMES, languageName, rankInWords } from '../wording.js';

const OPEN_MATCHES = 5;

export const pageView: View = {
  path: '/c/:collection/page',
  section: 'pages',
  role: 'write',
  async show(visit) {
    const { client, name, rule, places } = visit;
    if (visit.query.id === undefined) return places.to('pages');
    const page = await pageNamed(visit, visit.query.id);
    const { id, url } = page;
    const [check, blocks, watched, links, clusters] = await Promise.all([
      visit.latest(['matches', id], () => client.getMatches(name, id, rule)),
      triedBlocks(visit, id),
      visit.latest(['watched', url], async () => (url === null ? [] : (await client.listUrls(name, { url })).items)),
      visit.latest(['links', id], () => client.getLinks(name, id)),
      visit.latest(['cluster of', id], () => client.listClusters(name, { ...rule, page: id })),
    ]);
    return {
      title: titleOf(page),
      parent: { label: 'Pages', href: places.to('pages') },
      lead: url === null ? <UrlText url={id} /> : <WebLink url={url} />,
      tools: (
        <Form
          action="delete"
          values={{ id }}
          confirm="Delete this page from the collection? The site itself is not touched."
        >
          <button class="danger">Delete</button>
        </Form>
      ),
      body: (
        <>
          <TrialNotice />
          {page.truncated && <Notice tone="warn">Only its first 15 MB were read.</Notice>}
          {page.rendered !== undefined && page.rendered.length > 0 && (
            <Notice tone="plain">
              It was read in a browser. Scripts change its {new Intl.ListFormat('en-GB').format(page.rendered)}, so a
              crawler that runs none sees another page.
            </Notice>
          )}
          <Awaited
            id="cluster"
            latest={clusters}
            what="its cluster"
            show={({ items }) => items.map((cluster) => <InCluster cluster={cluster} />)}
          />
          <Awaited latest={check} what="its matches" show={(value) => <Matches check={value} />} />
          <div class="columns">
            <Card title="About it">
              <About page={page} />
              <Awaited
                id="watched"
                latest={watched}
                what="its place in the watch"
                show={(rows) => rows.map((row) => <WatchedUrl row={row} />)}
              />
            </Card>
            <Card title="Keywords">
              <Keywords pages={{ Weight: page }} />
            </Card>
          </div>
          <BlocksCard page={page} blocks={blocks} template={check.value?.template ?? []} />
          <Awaited id="links" latest={links} what="its links" show={(value) => <LinkLists links={value} />} />
        </>
      ),
    };
  },
  actions: {
    selector: addSelector,
    async delete({ client, name, places }, sent) {
      await client.deletePage(name, sent.typed('id'));
      return places.to('pages', { done: 'removed' });
    },
  },
};

/** Findings and scans name a page by its URL, even if its CMS gave it an id. */
async function pageNamed({ client, name }: Visit, idOrUrl: string): Promise<AnalysedPage> {
  try {
    return await client.getPage(name, idOrUrl);
  } catch (error) {
    if (!(error instanceof ServiceError && error.code === 'page_not_found')) throw error;
    const { items } = await client.listPages(name, { url: idOrUrl }).catch(() => ({ items: [] }));
    if (items.length === 0) throw error;
    return client.getPage(name, items[0].id);
  }
}

function Matches({ check }: { check: Check }): Part {
  const { page, matches, originality, omitted, rewrites = [], rewritesGap } = check;
  const duplicates = matches.filter(({ duplicate }) => duplicate).length;
  const isCapped = omitted.matches > 0 && duplicates === matches.length;
  return (
    <>
      <RewritesGap gap={rewritesGap} />
      {rewrites.length > 0 && (
        <RewritesCard rewrites={rewrites} subject="page" compare={({ id }) => <CompareLink a={page.id} b={id} />} />
      )}
      <Figures
        items={[
          ['Words', grouped(page.words), 'in its main text'],
          [
            'Originality',
            percent(originality),
            rewrites.length > 0 ? 'by its wording alone' : 'found on no other page',
          ],
          ['Duplicates', `${duplicates}${isCapped ? '+' : ''}`, 'of this page'],
          ['Matches', grouped(matches.length + omitted.matches), 'share passages or are duplicates'],
        ]}
      />
      <Card title="Matches">
        {matches.length === 0 ? (
          <Empty title="It shares no passage with another page" />
        ) : (
          <MatchTable of={page.id} matches={matches.slice(0, OPEN_MATCHES)} />
        )}
        {matches.length > OPEN_MATCHES && (
          <details>
            <summary>{counted(matches.length + omitted.matches - OPEN_MATCHES, 'more page')}</summary>
            <MatchTable of={page.id} matches={matches.slice(OPEN_MATCHES)} />
            {omitted.matches > 0 && <p class="hint">And {counted(omitted.matches, 'other')}, no closer than these.</p>}
          </details>
        )}
      </Card>
    </>
  );
}

const InCluster = ({ cluster: { id, size } }: { cluster: Cluster }): Part => (
  <Notice>
    It is one of {size} pages with much the same text. <a href={useVisit().places.cluster(id)}>See its cluster</a>
  </Notice>
);

function MatchTable({ of, matches }: { of: string; matches: Check['matches'] }): Part {
  const { method } = useVisit().ruleInForce;
  return (
    <Table
      caption="Matches"
      rows={matches}
      columns={[
        { head: 'Page', look: 'main', cell: (match) => <PageName page={match} /> },
        { head: FIGURE_NAMES[method], cell: (match) => <MethodFigure method={method} of={match} /> },
        {
          head: 'Verdict',
          cell: ({ duplicate }) => (duplicate ? <Badge tone="bad">Duplicate</Badge> : <Badge>Overlap</Badge>),
        },
        { head: 'Actions', look: 'tools', cell: ({ id }) => <CompareLink a={of} b={id} /> },
      ]}
    />
  );
}

const About = ({
  page: { id, url, lang, canonical, noindex, hreflang, publishedAt },
}: {
  page: AnalysedPage;
}): Part => (
  <Facts
    items={[
      id !== url && ['Id', <UrlText url={id} />],
      ['Language', languageName(lang)],
      ['Canonical', canonical === null ? 'None' : canonical === url ? 'Itself' : <WebLink url={canonical} />],
      ['In search results', noindex ? 'No: it is noindex' : 'Allowed'],
      hreflang.length > 0 && ['Language versions', grouped(hreflang.length)],
      publishedAt !== null && ['Published', <Time at={publishedAt} />],
    ]}
  />
);

function WatchedUrl({ row }: { row: BacklogUrl }): Part {
  const { fetchedAt, tier, waiting, why, nextFetchAt, linkRank, clicks, impressions, googlebotVisits } = row;
  return (
    <Facts
      items={[
        ['Last fetch', <Time at={fetchedAt} otherwise="Never: it was sent, not scanned" />],
        ['Tier', TIER_NAMES[tier], waiting === 'unwatched' ? 'It would start there. No watch covers it.' : why],
        nextFetchAt !== null && ['Next fetch', <Time at={nextFetchAt} />, <FetchNow row={row} />],
        ['Link rank', `${rankInWords(linkRank)} of the collection’s`, LINK_RANK],
        ['Views', viewsInWords(row)],
        clicks !== null && ['Clicks', `${grouped(clicks)} of ${counted(impressions ?? 0, 'impression')}`],
        googlebotVisits > 0 && ['Googlebot’s visits', grouped(googlebotVisits)],
      ]}
    />
  );
}
