// Other people's titles and addresses. Each is isolated, so that its direction cannot reorder what stands around it.
import { useContext, type PropsWithChildren } from 'hono/jsx';
import { firstCharacters } from '../../util/strings.js';
import { parseWebUrl, readableUrl } from '../../util/url.js';
import { LinksContext } from '../places.js';
import { Hidden, type Part } from './basics.js';

const LONGEST_NAME = 300;

export const shortened = (text: string, length = LONGEST_NAME): string =>
  text.length <= length ? text : `${firstCharacters(text, length)}…`;

/** A line breaks after a slash of its path, rather than within a word. */
export const UrlText = ({ url }: { url: string }): Part => (
  <bdi class="address" dir="ltr">
    {shortened(readableUrl(url))
      .split(/(?<=[^:/]\/)(?!$)/)
      .map((part, i) => (i === 0 ? part : [<wbr />, part]))}
  </bdi>
);

/** The only link that leaves the service. Anything but an http or https address stays text. */
export function WebLink({ url, children }: PropsWithChildren<{ url: string }>): Part {
  const href = parseWebUrl(url)?.href;
  const label = children ?? <UrlText url={url} />;
  if (href === undefined) return <>{label}</>;
  return (
    <a class="external" href={href} target="_blank" rel="noopener noreferrer nofollow">
      {label}
      <Hidden> (on the web)</Hidden>
    </a>
  );
}

/** A stored page by its id or its URL. */
export function PageLink({ id, url = id }: { id: string; url?: string }): Part {
  const href = useContext(LinksContext).page(id);
  if (href === undefined) return <WebLink url={url} />;
  return (
    <a href={href}>
      <UrlText url={url} />
    </a>
  );
}

export interface NamedPage {
  id: string | null;
  url: string | null;
  title: string | null;
}

export const titleOf = ({ id, url, title }: NamedPage): string =>
  shortened(title?.trim() || readableUrl(url ?? id ?? 'Pasted text'));

/** Its title, over its address. `href` is where the title leads, if not to the page's view. */
export function PageName({ page, href }: { page: NamedPage; href?: string }): Part {
  const links = useContext(LinksContext);
  const target = href ?? (page.id === null ? undefined : links.page(page.id));
  const title = <bdi>{titleOf(page)}</bdi>;
  return (
    <div class="page-name">
      {target === undefined ? <strong>{title}</strong> : <a href={target}>{title}</a>}
      <small>{page.url === null ? page.id !== null && <UrlText url={page.id} /> : <WebLink url={page.url} />}</small>
    </div>
  );
}

export function CompareLink({ a, b }: { a: string; b: string }): Part {
  const href = useContext(LinksContext).compare(a, b);
  if (href === undefined) return <></>;
  return (
    <a class="button small" href={href}>
      Compare
      <Hidden>
        {' '}
        with <UrlText url={b} />
      </Hidden>
    </a>
  );
}
