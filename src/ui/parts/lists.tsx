// What the lists have in common: waiting, filters and paging.
import type { Child, PropsWithChildren } from 'hono/jsx';
import { grouped } from '../../util/figures.js';
import type { Latest } from '../slow-answers.js';
import { useVisit, type Visit } from '../visit.js';
import { Empty, type Part } from './basics.js';

/** The script renews it in place. While one `isPending`, it renews them all by itself. */
export const Live = ({
  id = 'results',
  isPending,
  children,
}: PropsWithChildren<{ id?: string; isPending?: boolean }>): Part => (
  <div id={id} class="stack" data-live>
    {children}
    {isPending && <span class="sr-only" data-pending={useVisit().places.here()} />}
  </div>
);

interface AwaitedProps<Value> {
  id?: string;
  latest: Latest<Value>;
  /** Such as "the findings". */
  what: string;
  show: (value: Value) => Child;
}

export function Awaited<Value>({ id, latest: { value, isPending }, what, show }: AwaitedProps<Value>): Part {
  const { places, since } = useVisit();
  const again = places.here({ since });
  return (
    <Live id={id}>
      {isPending && (
        <div class="notice working" data-pending={again}>
          <div>
            {value === undefined ? `Working out ${what}.` : `Bringing ${what} up to date. What you see may be older.`}{' '}
            <a href={again}>Look again</a>
          </div>
        </div>
      )}
      {value !== undefined && show(value)}
    </Live>
  );
}

export const FILTERS = 'filters';

export function Filters({ to, children }: PropsWithChildren<{ to: string }>): Part {
  return (
    <form id={FILTERS} class="filters" method="get" action={to} role="search" data-filter>
      {children}
      {/* As the form's first button, it is the one that Enter presses, also where a script hides it. */}
      <button class="apply">Apply</button>
    </form>
  );
}

/** Links that each set one parameter of the view. */
export function ChoiceLinks(props: { label: string; name: string; options: [string, string, number][] }): Part {
  const { places, query } = useVisit();
  return (
    <nav class="choices" aria-label={props.label}>
      {props.options.map(([value, label, count]) => (
        <a
          href={places.here({ [props.name]: value, page: null, cursor: null })}
          aria-current={value === (query[props.name] ?? '') ? 'true' : undefined}
        >
          {label} <span>{grouped(count)}</span>
        </a>
      ))}
    </nav>
  );
}

export function numberedPage({ query }: Visit, limit: number): { limit: number; offset: number } {
  return { limit, offset: (/^[1-9]\d{0,8}$/.test(query.page ?? '') ? Number(query.page) - 1 : 0) * limit };
}

/** The address of a list's last page, if a later one was asked for: the list may have shrunk. */
export function pastTheEnd(
  visit: Visit,
  { value, isPending }: Latest<{ total: number }>,
  limit: number,
): string | undefined {
  const last = Math.max(1, Math.ceil((value?.total ?? 0) / limit));
  const isPast = !isPending && numberedPage(visit, limit).offset >= last * limit;
  return isPast ? visit.places.here({ page: last === 1 ? null : last }) : undefined;
}

export function NumberedPager({ total, limit }: { total: number; limit: number }): Part {
  const visit = useVisit();
  const [current, last] = [numberedPage(visit, limit).offset / limit + 1, Math.max(1, Math.ceil(total / limit))];
  if (last === 1 && current === 1) return <></>;
  const link = (page: number, label: string): Part => (
    <a class="button small" href={visit.places.here({ page: page === 1 ? null : page })}>
      {label}
    </a>
  );
  return (
    <nav class="pager" aria-label="Pages of this list">
      {current > 2 && link(1, 'First')}
      {current > 1 && link(Math.min(last, current - 1), 'Previous')}
      <span>
        Page {grouped(current)} of {grouped(last)}
      </span>
      {current < last && link(current + 1, 'Next')}
      {current < last - 1 && link(last, 'Last')}
    </nav>
  );
}

export function CursorPager({ next }: { next: string | null }): Part {
  const { places, query } = useVisit();
  if (next === null && query.cursor === undefined) return <></>;
  return (
    <nav class="pager" aria-label="Pages of this list">
      {query.cursor !== undefined && (
        <a class="button small" href={places.here({ cursor: null })}>
          First
        </a>
      )}
      {next !== null && (
        <a class="button small" href={places.here({ cursor: next })}>
          Next
        </a>
      )}
    </nav>
  );
}

export function NoPages(): Part {
  const visit = useVisit();
  return (
    <Empty title="This collection has no pages yet">
      {visit.may('admin') ? (
        <>
          <p>Scan a site to fill it. Its duplicates show here as the pages come in.</p>
          <a class="button primary" href={visit.places.to('scans')}>
            Scan a site
          </a>
        </>
      ) : (
        <p>Ask someone with the role “admin” to scan a site, or send pages from your CMS.</p>
      )}
    </Empty>
  );
}
