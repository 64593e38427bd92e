import type { Child, PropsWithChildren } from 'hono/jsx';
import type { JSX } from 'hono/jsx/jsx-runtime';

export type Part = JSX.Element;

export type Tone = 'good' | 'bad' | 'warn' | 'plain';

/** Each tone has a sign of its own, so that none is told by its colour alone. */
export const Badge = ({ tone = 'plain', children }: PropsWithChildren<{ tone?: Tone }>): Part => (
  <span class={`badge ${tone}`}>{children}</span>
);

/** One that `isDone` tells of the last form, and goes when a field is changed. */
export const Notice = ({
  tone = 'plain',
  isDone,
  children,
}: PropsWithChildren<{ tone?: Tone; isDone?: boolean }>): Part => (
  <div class={`notice ${tone}`} data-done={isDone && ''} role={tone === 'bad' ? 'alert' : undefined}>
    <div>{children}</div>
  </div>
);

export const Notes = ({ notes }: { notes: string[] }): Part => (
  <>
    {notes.map((note) => (
      <Notice>{note}</Notice>
    ))}
  </>
);

export const Empty = ({ title, children }: PropsWithChildren<{ title?: string }>): Part => (
  <div class="empty">
    {title && <p class="empty-title">{title}</p>}
    {children}
  </div>
);

type CardProps = PropsWithChildren<{ title: Child; tools?: Child; id?: string; level?: 'h2' | 'h3' | 'h4' }>;

export const Card = ({ title, tools, id, level: Heading = 'h2', children }: CardProps): Part => (
  <section class="card" id={id}>
    <header>
      <Heading>{title}</Heading>
      {tools}
    </header>
    {children}
  </section>
);

export const Hidden = ({ children }: PropsWithChildren): Part => <span class="sr-only">{children}</span>;

type Term = [name: string, value: Child, note?: Child];

const Terms = ({ items, look }: { items: (Term | false)[]; look: string }): Part => (
  <dl class={look}>
    {items.map(
      (item) =>
        item && (
          <div>
            <dt>{item[0]}</dt>
            <dd>{item[1]}</dd>
            {item[2] && <dd class="note">{item[2]}</dd>}
          </div>
        ),
    )}
  </dl>
);

/** A few large numbers. */
export const Figures = ({ items }: { items: (Term | false)[] }): Part => <Terms look="figures" items={items} />;

export const Facts = ({ items }: { items: (Term | false)[] }): Part => <Terms look="facts" items={items} />;

const DAY_AND_TIME = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short', timeZone: 'UTC' });

export const Time = ({ at, otherwise = '–' }: { at: string | null; otherwise?: string }): Part =>
  at === null ? <>{otherwise}</> : <time datetime={at}>{DAY_AND_TIME.format(new Date(at))} UTC</time>;

interface Column<Row> {
  head: string;
  /** `main` takes the spare width. The heads of `main` and `tools` are not repeated on a phone. */
  look?: 'main' | 'number' | 'tools' | 'wide';
  cell(row: Row): Child;
}

export function Table<Row>(props: { caption: string; columns: (Column<Row> | false)[]; rows: Row[] }): Part {
  const columns = props.columns.filter((column) => column !== false);
  return (
    <table class="rows">
      <caption class="sr-only">{props.caption}</caption>
      <thead>
        <tr>
          {columns.map(({ head, look }) => (
            <th scope="col" class={look}>
              {look === 'tools' ? <Hidden>{head}</Hidden> : head}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {props.rows.map((row) => (
          <tr>
            {columns.map((column) => (
              <td class={column.look} data-head={column.head}>
                {column.cell(row)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
