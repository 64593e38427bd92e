import { EVERY_COLLECTION, type Role } from '../../contract/keys.js';
import { counted, grouped } from '../../util/figures.js';
import { assetPath } from '../assets.js';
import { inWordsOfForm } from '../failure.js';
import { useVisit, type Screen } from '../visit.js';
import { DONE } from '../wording.js';
import { Notice, type Part } from './basics.js';
import { Document, Logo } from './document.js';
import { Form } from './forms.js';

type Entry = [path: string, label: string, role: Role];

const COLLECTION_MENUS: Record<string, Entry[]> = {
  Results: [
    ['', 'Overview', 'write'],
    ['findings', 'Findings', 'write'],
    ['clusters', 'Clusters', 'write'],
    ['pages', 'Pages', 'write'],
    ['compare', 'Compare', 'check'],
    ['check', 'Check a draft', 'check'],
    ['migration', 'Migration', 'write'],
    ['exports', 'Exports', 'write'],
  ],
  Manage: [
    ['scans', 'Scans', 'admin'],
    ['watch', 'Watch', 'write'],
    ['traffic', 'Traffic', 'write'],
    ['template', 'Template', 'write'],
    ['settings', 'Settings', 'admin'],
  ],
};

/** A method or threshold that is on trial goes along to these. */
const UNDER_RULE = ['', 'findings', 'clusters', 'pages', 'exports'];

export function Layout({ screen, section }: { screen: Screen; section: string | undefined }): Part {
  const visit = useVisit();
  const { places, query, refusal } = visit;
  const { title, lead, tools, parent, body } = screen;
  const hasMenu = Object.keys(visit.caller.access).length > 0;
  const done = Object.entries(DONE).find(([code]) => code === query.done)?.[1];
  const head = (
    <>
      <link rel="icon" href={places.top(assetPath('icon.svg'))} />
      <link rel="stylesheet" href={places.top(assetPath('pageprint.css'))} />
      <script type="module" src={places.top(assetPath('enhance.js'))} />
    </>
  );
  return (
    <Document title={[title, ...(visit.isInCollection ? [visit.name] : []), 'pageprint'].join(' · ')} head={head}>
      <div class={hasMenu ? 'shell' : 'shell alone'}>
        <header class="side">
          <a class="skip" href="#main">
            Skip to the content
          </a>
          <a class="brand" href={places.top()}>
            <Logo />
          </a>
          {hasMenu && <Menu section={section} />}
        </header>
        <main id="main">
          <header class="page-head">
            <div>
              {parent ? (
                <a class="parent" href={parent.href}>
                  {parent.label}
                </a>
              ) : (
                visit.isInCollection && <p class="eyebrow">{visit.name}</p>
              )}
              <h1>
                <bdi>{title}</bdi>
              </h1>
              {lead && <p class="lead">{lead}</p>}
            </div>
            {tools && <div class="tools">{tools}</div>}
          </header>
          {done && (
            <Notice tone="good" isDone>
              {done}
            </Notice>
          )}
          <template id="unanswered">
            <div class="unanswered">
              <Notice tone="bad">
                <strong>The service does not answer.</strong> What you see below is out of date. It is asked again every
                few seconds.
              </Notice>
            </div>
          </template>
          {refusal && (
            <Notice tone="bad">
              <strong>That did not work.</strong> {inWordsOfForm(refusal.cause)}
            </Notice>
          )}
          {visit.isInCollection && <Reindexing />}
          {body}
          <p id="status" class="sr-only" role="status" />
        </main>
      </div>
    </Document>
  );
}

function Menu({ section }: { section: string | undefined }): Part {
  const visit = useVisit();
  const { places, caller } = visit;
  const item = (name: string, href: string, label: string): Part => (
    <li>
      <a href={href} aria-current={name === section ? 'page' : undefined}>
        {label}
      </a>
    </li>
  );
  const menus = Object.entries(visit.isInCollection ? COLLECTION_MENUS : {})
    .map(([name, entries]) => ({ name, entries: entries.filter(([, , role]) => visit.may(role)) }))
    .filter(({ entries }) => entries.length > 0);
  return (
    <>
      <button class="menu-button" type="button" popovertarget="menu">
        Menu
      </button>
      <nav id="menu" popover="auto" aria-label="Main">
        <ul>{item('start', places.top(), 'Start')}</ul>
        {visit.isInCollection && (
          <p class="current" id="size" data-live>
            <strong>{visit.name}</strong> {counted(visit.collection.pages, 'page')}
          </p>
        )}
        {menus.map(({ name, entries }) => (
          <ul aria-label={name} id={`menu-${name}`} data-live>
            {entries.map(([path, label]) =>
              item(path, UNDER_RULE.includes(path) ? places.underRule(path) : places.to(path), label),
            )}
          </ul>
        ))}
        <ul aria-label="Tools">
          {item('robots', places.top('robots'), 'robots.txt tester')}
          {visit.may('admin', EVERY_COLLECTION) && item('keys', places.top('keys'), 'Keys')}
          {item('docs', places.top('docs'), 'API reference')}
        </ul>
        {visit.isSignedIn && (
          <Form action="sign-out" to={places.top('sign-in')}>
            <p class="who">
              Signed in as <bdi>{caller.name ?? 'the owner'}</bdi>
            </p>
            <button class="small">Sign out</button>
          </Form>
        )}
      </nav>
    </>
  );
}

function Reindexing(): Part {
  const { collection, places, http } = useVisit();
  const { rederiving, settings } = collection;
  const work = settings.meaning ? 'embedded, to be matched by meaning' : 'read again under the new settings';
  return (
    <div id="rederiving" data-live>
      {rederiving && (
        <div class="notice working" data-pending={http.req.method === 'GET' ? places.here() : undefined}>
          <div>
            The pages are being {work}: {grouped(rederiving.done)} of {grouped(rederiving.total)}. Results may still
            change. {rederiving.detail}
          </div>
        </div>
      )}
    </div>
  );
}
