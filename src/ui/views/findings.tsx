import { FINDING_KINDS, type Finding, type FindingKind, type FindingList } from '../../contract/findings.js';
import { folderNamed, isInFolder } from '../../util/folder.js';
import { chooseFolders } from '../folder-choices.js';
import { Card, Empty, Notes, type Part } from '../parts/basics.js';
import { Findings, NothingToFix } from '../parts/findings.js';
import { Form } from '../parts/forms.js';
import { Awaited, ChoiceLinks, NoPages, NumberedPager, numberedPage, pastTheEnd } from '../parts/lists.js';
import { UrlText } from '../parts/names.js';
import { TrialNotice } from '../parts/rule-fields.js';
import { ScanWarnings } from '../parts/scan-warnings.js';
import { useVisit, type View } from '../visit.js';
import { KIND_NAMES } from '../wording.js';

const AT_ONCE = 25;

/** The settings take any other. */
const OFFERED_FOLDERS = 3;

export const findingsView: View = {
  path: '/c/:collection/findings',
  section: 'findings',
  role: 'write',
  async show(visit) {
    const { client, name, rule, places } = visit;
    if (visit.collection.pages === 0) return { title: 'Findings', body: <NoPages /> };
    const { scan, kind } = visit.query;
    const query = { ...rule, ...numberedPage(visit, AT_ONCE), scan, kind: kind as FindingKind | undefined };
    const scans = await client.getScanSummary(name, { scan });
    const findings = await visit.latest(['findings', query], () => client.listFindings(name, query));
    return (
      pastTheEnd(visit, findings, AT_ONCE) ?? {
        title: 'Findings',
        lead:
          scan === undefined ? (
            'What to fix, first on the pages with the most visitors and links.'
          ) : (
            <>
              What <a href={places.to(`scans/${encodeURIComponent(scan)}`)}>one scan</a> found.{' '}
              <a href={places.underRule('findings')}>The present findings</a> may differ.
            </>
          ),
        tools: (
          <a class="button" href={places.underRule('exports/findings.csv', { scan, kind })}>
            Export as CSV
          </a>
        ),
        body: (
          <>
            <ScanWarnings summary={scans} />
            <TrialNotice />
            <Awaited latest={findings} what="the findings" show={(list) => <List list={list} {...query} />} />
          </>
        ),
      }
    );
  },
  actions: {
    async prefer({ client, name, places }, sent) {
      await chooseFolders(client, name, 'preferredFolders', [sent.typed('folder')]);
      return places.here({ done: 'preferred' });
    },
    async accept({ client, name, places }, sent) {
      await chooseFolders(client, name, 'acceptedFolders', sent.lines('folders'));
      return places.here({ done: 'acceptedFolders' });
    },
  },
};

function FolderChoices({ finding }: { finding: Finding }): Part {
  // A folder that holds the original too cannot be preferred to it, and to accept that would hide more than this.
  const folders = (finding.folders ?? []).filter((name) => {
    const folder = folderNamed(name);
    return folder !== undefined && !isInFolder(finding.originalFolder ?? '', folder);
  });
  if (!useVisit().may('admin') || folders.length === 0) return <></>;
  return (
    <div class="tools">
      {folders.slice(0, OFFERED_FOLDERS).map((folder) => (
        <Form action="prefer" values={{ folder }}>
          <button class="small">
            <span>
              Keep <UrlText url={folder} /> instead
            </span>
          </button>
        </Form>
      ))}
      <Form action="accept" values={{ folders: folders.join('\n') }}>
        <button class="small">Accept as intended</button>
      </Form>
    </div>
  );
}

function List({ list, kind, offset }: { list: FindingList; kind: FindingKind | undefined; offset: number }): Part {
  const { items, total, counts, notes } = list;
  const all = Object.values(counts).reduce((sum, count) => sum + count, 0);
  const kinds = FINDING_KINDS.filter((one) => counts[one] > 0 || one === kind);
  if (all === 0) return <>{[<NothingToFix />, <Notes notes={notes} />]}</>;
  return (
    <>
      <ChoiceLinks
        label="Kinds of finding"
        name="kind"
        options={[
          ['', 'All', all],
          ...kinds.map((one): [string, string, number] => [one, KIND_NAMES[one], counts[one]]),
        ]}
      />
      <Card title={kind === undefined ? 'Most important first' : KIND_NAMES[kind]}>
        {items.length === 0 ? (
          <Empty title="There are none here" />
        ) : (
          <Findings findings={items} offset={offset} toolsOf={(finding) => <FolderChoices finding={finding} />} />
        )}
        <NumberedPager total={total} limit={AT_ONCE} />
      </Card>
      <Notes notes={notes} />
    </>
  );
}
