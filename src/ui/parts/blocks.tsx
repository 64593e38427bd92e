// What was kept of a page and what was stripped, with a selector to try on it.
import type { AnalysedPage } from '../../contract/answers.js';
import type { PageBlocks } from '../../contract/evidence.js';
import { selectorProblem } from '../../core/extract/selectors/selector.js';
import { joined, type Stretch } from '../../core/fingerprint/stretches.js';
import { counted, grouped } from '../../util/figures.js';
import { marked } from '../pieces.js';
import type { Sent } from '../sent.js';
import { useVisit, type Visit } from '../visit.js';
import { REASONS } from '../wording.js';
import { Badge, Card, Notice, type Part } from './basics.js';
import { Form, HiddenFields, Input, Select } from './forms.js';
import { Legend, MarkedText, langOf } from './marked-text.js';
import { shortened } from './names.js';

const MOST_BLOCKS = 2000;
const OPEN_BLOCKS = 3;
const LONGEST_BLOCK = 400;

const USES = [
  ['exclude', 'Strip it'],
  ['include', 'Keep only it'],
];

type Block = PageBlocks['blocks'][number];

function trialOf({ query }: Visit): { selector?: string; use: 'include' | 'exclude'; problem?: string } {
  const selector = query.selector?.trim() || undefined;
  return {
    selector,
    use: query.use === 'include' ? 'include' : 'exclude',
    problem: selector && selectorProblem(selector),
  };
}

/** `changed` is how many blocks the selector on trial moves between kept and stripped. */
type Tried = PageBlocks & { changed: number };

export async function triedBlocks(visit: Visit, id: string): Promise<Tried> {
  const { selector, use, problem } = trialOf(visit);
  const usual = await visit.client.getBlocks(visit.name, id);
  if (selector === undefined || problem !== undefined) return { ...usual, changed: 0 };
  const tried = await visit.client.getBlocks(visit.name, id, { [use]: selector });
  const fateOf = ({ kept, text }: Block): string => `${kept} ${text}`;
  const before = new Set(usual.blocks.map(fateOf));
  return { ...tried, changed: tried.blocks.filter((block) => !before.has(fateOf(block))).length };
}

export async function addSelector({ client, name, collection, places }: Visit, sent: Sent): Promise<string> {
  const setting = sent.text('use') === 'include' ? 'includeSelectors' : 'excludeSelectors';
  await client.putCollection(name, {
    [setting]: [...new Set([...collection.settings[setting], sent.typed('selector')])],
  });
  return places.here({ selector: null, use: null, done: 'saved' });
}

export function BlocksCard(props: { page: AnalysedPage; blocks: Tried; template: Stretch[] }): Part {
  const { page, template } = props;
  const { blocks, hasHtml, changed } = props.blocks;
  const kept = blocks.filter((block) => block.kept).length;
  const marks = marked('template' as const, joined([...template, ...page.ignored].sort((a, b) => a.start - b.start)));
  const text = (
    <div class="pane">
      <MarkedText page={page} label="The stored text" marks={marks} />
    </div>
  );
  if (!hasHtml) {
    return (
      <Card title="Its text">
        <p class="hint">It came as plain text, or its HTML is not kept, so there are no stripped parts to show.</p>
        {text}
      </Card>
    );
  }
  return (
    <Card
      id="blocks"
      title="What was kept, and what was stripped"
      tools={
        <span class="hint">
          {grouped(kept)} of {counted(blocks.length, 'block')} kept
        </span>
      }
    >
      <Trial id={page.id} changed={changed} />
      <ol class="blocks" tabindex={0} aria-label="The blocks of the page">
        {runsOf(blocks.slice(0, MOST_BLOCKS)).map((run) => (
          <Run run={run} lang={langOf(page)} />
        ))}
      </ol>
      {blocks.length > MOST_BLOCKS && <p class="hint">The first {grouped(MOST_BLOCKS)} blocks are shown.</p>}
      <details>
        <summary>The stored text{marks.length > 0 && ', with its template'}</summary>
        {marks.length > 0 && (
          <Legend
            items={[
              ['template', 'Template, not counted'],
              [undefined, 'Its own'],
            ]}
          />
        )}
        {text}
      </details>
    </Card>
  );
}

/** Neighbours with the same fate stand together. */
function runsOf(blocks: Block[]): Block[][] {
  const runs: Block[][] = [];
  for (const block of blocks) {
    if (runs.at(-1)?.[0].reason === block.reason) runs[runs.length - 1].push(block);
    else runs.push([block]);
  }
  return runs;
}

function Run({ run, lang }: { run: Block[]; lang: string | undefined }): Part {
  const [{ kept, reason }] = run;
  const lines = run.map(({ text, element }, i) => (
    <div class="block">
      <p dir="auto" lang={lang}>
        {shortened(text, LONGEST_BLOCK)}
      </p>
      {element !== run[i - 1]?.element && <code>{element}</code>}
    </div>
  ));
  const open = run.length > OPEN_BLOCKS + 1 ? OPEN_BLOCKS : run.length;
  return (
    <li class={kept ? 'kept' : 'stripped'}>
      <div class="fate">
        <Badge tone={kept ? 'good' : 'plain'}>{kept ? 'Kept' : 'Stripped'}</Badge>
        <small>{REASONS[reason]}</small>
      </div>
      <div>
        {lines.slice(0, open)}
        {open < run.length && (
          <details>
            <summary>{counted(run.length - open, 'more block')}</summary>
            {lines.slice(open)}
          </details>
        )}
      </div>
    </li>
  );
}

function Trial({ id, changed }: { id: string; changed: number }): Part {
  const visit = useVisit();
  const { selector, use, problem } = trialOf(visit);
  return (
    <>
      <form method="get" action={`${visit.places.to('page')}#blocks`} class="one-line">
        <HiddenFields values={{ ...visit.rule, id }} />
        <Input name="selector" label="Try a CSS selector" value={selector} placeholder=".related-posts" />
        <Select name="use" label="What to do with it" value={use} options={USES} />
        <button>Try it</button>
      </form>
      {problem !== undefined && <Notice tone="bad">The selector cannot be used: {problem}</Notice>}
      {selector !== undefined && problem === undefined && (
        <Notice>
          <p>
            <code>{selector}</code> changes{' '}
            {changed === 0 ? 'nothing on this page' : `${counted(changed, 'block')}, as shown below`}. Nothing is saved
            yet.
          </p>
          {visit.may('admin') && (
            <Form action="selector" values={{ selector, use }}>
              <button class="primary small">Use it for every page</button>
            </Form>
          )}
        </Notice>
      )}
    </>
  );
}
