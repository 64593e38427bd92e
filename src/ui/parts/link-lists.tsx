import type { PageLinks } from '../../contract/evidence.js';
import { counted, grouped } from '../../util/figures.js';
import { Card, type Part } from './basics.js';
import { PageLink, WebLink } from './names.js';

const OPEN_LINKS = 10;

const KINDS = { mainText: 'in the text', elsewhere: 'around the text', nofollow: 'nofollow' };

export function LinkLists({ links: { links, omittedLinks, inlinks, linkedFrom } }: { links: PageLinks }): Part {
  const outgoing = links
    .toSorted((a, b) => Number(b.kind === 'mainText') - Number(a.kind === 'mainText'))
    .map(({ url, page, kind }) => (
      <li>
        <span class="url">{page === null ? <WebLink url={url} /> : <PageLink id={page} url={url} />}</span>
        <small>{KINDS[kind]}</small>
      </li>
    ));
  return (
    <div class="columns">
      <Card title={`Linked from ${counted(inlinks, 'page')}`}>
        {inlinks === 0 && <p class="hint">No stored page of its site links to it.</p>}
        <ul class="urls">
          {linkedFrom.map(({ id, url }) => (
            <li>
              <PageLink id={id} url={url ?? id} />
            </li>
          ))}
        </ul>
        {inlinks > linkedFrom.length && <p class="hint">And {grouped(inlinks - linkedFrom.length)} more.</p>}
      </Card>
      <Card title={`It has ${counted(links.length + omittedLinks, 'link')}`}>
        <ul class="urls">{outgoing.slice(0, OPEN_LINKS)}</ul>
        {links.length > OPEN_LINKS && (
          <details>
            <summary>{counted(links.length - OPEN_LINKS, 'more link')}</summary>
            <ul class="urls">{outgoing.slice(OPEN_LINKS)}</ul>
          </details>
        )}
      </Card>
    </div>
  );
}
