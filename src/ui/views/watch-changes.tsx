import { KEPT_WATCH_CHANGES, WATCH_CHANGE_KINDS, type WatchChangeKind } from '../../contract/watch.js';
import { grouped } from '../../util/figures.js';
import { Card, Empty } from '../parts/basics.js';
import { ChoiceLinks, CursorPager } from '../parts/lists.js';
import { WatchChanges } from '../parts/watch-changes.js';
import type { View } from '../visit.js';
import { capitalised } from '../wording.js';
import { unlessUnwatched } from './watch.js';

export const watchChangesView: View = {
  path: '/c/:collection/watch/changes',
  section: 'watch',
  role: 'write',
  async show({ client, name, places, query }) {
    const kind = query.kind as WatchChangeKind | undefined;
    const list = await unlessUnwatched(client.listWatchChanges(name, { kind, limit: 50, cursor: query.cursor }));
    const heading = { title: 'What changed', parent: { label: 'Watch', href: places.to('watch') } };
    if (list === undefined) return { ...heading, body: <Empty title="This collection is not watched" /> };
    const { items, next, counts } = list;
    const kinds = WATCH_CHANGE_KINDS.filter((one) => counts[one] > 0 || one === kind);
    const download = (
      <a class="button small" href={places.to('exports/watch-changes.csv', { kind })}>
        Export as CSV
      </a>
    );
    return {
      ...heading,
      lead: `The pages that the watch found added, changed, gone or redirected. It keeps the newest ${grouped(KEPT_WATCH_CHANGES)} changes.`,
      body: (
        <Card title="Changes" tools={download}>
          <ChoiceLinks
            label="Kinds of change"
            name="kind"
            options={[
              ['', 'All', Object.values(counts).reduce((a, b) => a + b)],
              ...kinds.map((one): [string, string, number] => [one, capitalised(one), counts[one]]),
            ]}
          />
          <WatchChanges changes={items} />
          <CursorPager next={next} />
        </Card>
      ),
    };
  },
};
