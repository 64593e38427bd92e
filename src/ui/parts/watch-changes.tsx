import type { WatchChange, WatchChangeKind } from '../../contract/watch.js';
import { capitalised } from '../wording.js';
import { Badge, Empty, Table, Time, type Part, type Tone } from './basics.js';
import { PageName } from './names.js';

const TONES: Record<WatchChangeKind, Tone> = { added: 'good', changed: 'plain', gone: 'bad', redirected: 'warn' };

export function WatchChanges({ changes }: { changes: WatchChange[] }): Part {
  if (changes.length === 0) {
    return (
      <Empty title="No change yet">
        <p>The watch’s first reading of the site counts as none, and nor does a new date, counter or template.</p>
      </Empty>
    );
  }
  return (
    <Table
      caption="Changes, the newest first"
      rows={changes}
      columns={[
        {
          head: 'Page',
          look: 'main',
          cell: ({ kind, url, title, detail }) => (
            <div class="page-name">
              <PageName page={{ id: kind === 'added' || kind === 'changed' ? url : null, url, title }} />
              <small>
                <bdi>{detail}</bdi>
              </small>
            </div>
          ),
        },
        { head: 'Change', cell: ({ kind }) => <Badge tone={TONES[kind]}>{capitalised(kind)}</Badge> },
        { head: 'Found', cell: ({ foundAt }) => <Time at={foundAt} /> },
      ]}
    />
  );
}
