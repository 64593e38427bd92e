// One old page beside its successor, to be decided by keyboard.
import type { Child } from 'hono/jsx';
import { ServiceError } from '../../client/errors.js';
import type { SideBySide } from '../../contract/evidence.js';
import type { MigrationRow } from '../../contract/migration.js';
import { normaliseUrl } from '../../util/url.js';
import { rowFilterOf, scannedQueryOf } from '../migration-query.js';
import { Card, type Part } from '../parts/basics.js';
import { Panes } from '../parts/comparison.js';
import { Form, Input } from '../parts/forms.js';
import { RowStatus } from '../parts/migration-parts.js';
import { UrlText, WebLink, titleOf } from '../parts/names.js';
import { useVisit, type View, type Visit } from '../visit.js';

interface Position {
  row: MigrationRow;
  previous: MigrationRow | undefined;
  next: MigrationRow | undefined;
}

async function positionOf(visit: Visit): Promise<Position> {
  const around = visit.query.from ?? '';
  const { items } = await visit.client.listMigration(visit.name, {
    ...scannedQueryOf(visit),
    ...rowFilterOf(visit),
    around,
  });
  const at = items.findIndex(({ from }) => from === normaliseUrl(around));
  return { row: items[at], previous: items.slice(0, at).at(0), next: items.at(at + 1) };
}

const listOf = ({ places, query: { to, show, search, launchUrl } }: Visit, done?: string): string =>
  places.to('migration', { to, show, search, launchUrl, done });

async function decide(visit: Visit, to: string | null): Promise<string> {
  const { row, next } = await positionOf(visit);
  await visit.client.chooseSuccessor(visit.name, row.from, to, scannedQueryOf(visit));
  return next === undefined
    ? listOf(visit, 'chosen')
    : visit.places.here({ from: next.from, target: null, done: 'chosen' });
}

export const migrationRowView: View = {
  path: '/c/:collection/migration/row',
  section: 'migration',
  role: 'write',
  async show(visit) {
    const { client, name, places, query } = visit;
    const { row, previous, next } = await positionOf(visit);
    const pages = [row.to ?? [], row.alternatives].flat();
    const shown = pages.find((url) => url === query.target) ?? pages.at(0);
    // A page on another site is not stored.
    const sides = await client
      .sideBySide(name, row.from, shown ?? row.from, { collectionOfB: shown && query.to })
      .catch((error: unknown) => {
        if (!(error instanceof ServiceError && error.code === 'page_not_found')) throw error;
      });
    const step = (to: MigrationRow | undefined, label: string, key: string): Child =>
      to && (
        <a class="button" href={places.here({ from: to.from, target: null })} aria-keyshortcuts={key}>
          {label} <kbd>{key}</kbd>
        </a>
      );
    return {
      title: titleOf({ id: null, url: row.from, title: row.title }),
      parent: { label: 'Migration', href: listOf(visit) },
      lead: <WebLink url={row.from} />,
      tools: [step(previous, 'Previous', 'k'), step(next, 'Next', 'j')],
      body: (
        <>
          <Decision row={row} pages={pages} shown={shown} />
          {sides && shown && <Texts sides={sides} />}
        </>
      ),
    };
  },
  actions: {
    confirm: (visit, sent) => decide(visit, sent.typed('to')),
    change: (visit, sent) => decide(visit, sent.typed('to')),
    drop: (visit) => decide(visit, null),
    async undo({ client, name, query, places }) {
      await client.withdrawSuccessor(name, query.from ?? '');
      return places.here({ target: null, done: 'withdrawn' });
    },
  },
};

/** The new page has no view in this collection to link to. */
const Texts = ({ sides }: { sides: SideBySide }): Part => <Panes sides={{ ...sides, b: { ...sides.b, id: null } }} />;

function Decision({ row, pages, shown }: { row: MigrationRow; pages: string[]; shown: string | undefined }): Part {
  const visit = useVisit();
  const action = (name: string, label: string, key: string, values = {}): Part => (
    <Form action={name} values={values}>
      <button class={name === 'confirm' && shown === row.to ? 'primary' : undefined} aria-keyshortcuts={key}>
        {label} <kbd>{key}</kbd>
      </button>
    </Form>
  );
  return (
    <Card title={row.to === null ? 'It goes nowhere' : 'It goes to the first of these'} tools={<RowStatus row={row} />}>
      <p>
        {row.reason} {row.to === null && pages.length > 0 && 'These are the nearest.'}
      </p>
      {pages.length > 0 && (
        <ul class="successors">
          {pages.map((url, i) => (
            <li>
              <a
                href={visit.places.here({ target: url })}
                aria-keyshortcuts={`${i + 1}`}
                aria-current={url === shown ? 'true' : undefined}
              >
                <kbd>{i + 1}</kbd> <UrlText url={url} />
              </a>
            </li>
          ))}
        </ul>
      )}
      {visit.may('admin') && (
        <>
          <div class="tools">
            {shown &&
              action('confirm', shown === row.to ? 'Confirm' : `Change to page ${pages.indexOf(shown) + 1}`, 'c', {
                to: shown,
              })}
            {action('drop', 'Drop: no redirect', 'd')}
            {row.choice !== null && action('undo', 'Take the choice back', 'u')}
          </div>
          <Form action="change" look="one-line">
            <Input
              name="to"
              label={
                <>
                  Another page <kbd>e</kbd>
                </>
              }
              inputmode="url"
              placeholder="/path/ or https://…"
              aria-keyshortcuts="e"
              required
            />
            <button>Change</button>
          </Form>
        </>
      )}
    </Card>
  );
}
