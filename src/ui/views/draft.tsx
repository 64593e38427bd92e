import type { Child } from 'hono/jsx';
import type { Check } from '../../contract/answers.js';
import { counted, percent } from '../../text/figures.js';
import { Badge, Card, Empty, Hidden, Notice, type Part, type Tone } from '../parts/basics.js';
import { Meter } from '../parts/charts.js';
import { DraftFields, draftOf, pageOf, type Draft } from '../parts/draft-fields.js';
import { Form, Input, More, Select } from '../parts/forms.js';
import { NoPages } from '../parts/lists.js';
import { Legend, MarkedText, type Kind } from '../parts/marked-text.js';
import { PageName } from '../parts/names.js';
import { marked, uncovered, type Mark } from '../pieces.js';
import { SAMPLE_COLLECTION, sampleDraft } from '../sample.js';
import { useVisit, type Screen, type View, type Visit } from '../visit.js';

/** As many as the style sheet has. The numbers tell further sources apart. */
const COLOURS = 6;

const VERDICTS: Record<Check['verdict'], [Tone, string, string]> = {
  duplicate: ['bad', 'Duplicate', 'A stored page has much the same text.'],
  overlap: ['warn', 'Overlap', 'It shares passages with stored pages.'],
  unique: ['good', 'Unique', 'It shares no passage with any stored page.'],
  thin: ['plain', 'Too short to judge', 'Nothing was found, but it has under 30 words.'],
};

const FORMATS = [
  ['', 'Whichever it looks like'],
  ['text', 'Plain text'],
  ['html', 'HTML'],
];

export const draftView: View = {
  path: '/c/:collection/check',
  section: 'check',
  role: 'check',
  show: async ({ collection }) => ({
    title: 'Check a draft',
    lead: `See which of its passages are already on one of ${counted(collection.pages, 'stored page')}. The draft is not stored.`,
    body: [collection.pages === 0 && <NoPages />, <DraftForm title="Your draft" />],
  }),
  actions: {
    check: async (visit, sent) => checked(visit, await draftOf(sent)),
    sample: async (visit) => checked(visit, { content: await sampleDraft(), format: 'html' }),
  },
};

async function checked({ client, name, rule, collection }: Visit, draft: Draft): Promise<Screen> {
  const check = await client.check(name, pageOf(draft), rule);
  // "Unique" would mean nothing here.
  const result = collection.pages === 0 ? <NoPages /> : <Result check={check} draft={draft} />;
  return { title: 'Check a draft', body: [result, <DraftForm title="Edit and check again" draft={draft} />] };
}

function DraftForm({ title, draft }: { title: string; draft?: Draft }): Part {
  const { name, places } = useVisit();
  return (
    <Card title={title}>
      <Form action="check" to={places.to('check')} hasFile>
        <DraftFields value={draft?.content} rows={12} />
        <More label="Options">
          <Input
            name="url"
            label="Its address, if it is already published"
            value={draft?.url}
            inputmode="url"
            hint="The page at this address is then not counted as a source."
          />
          <Select name="format" label="Read it as" options={FORMATS} />
        </More>
        <button class="primary">Check the draft</button>
      </Form>
      {name === SAMPLE_COLLECTION && draft === undefined && (
        <Form action="sample" look="inline">
          <button>Check the sample draft</button>
          <span class="hint">It was stitched together from pages of this site.</span>
        </Form>
      )}
    </Card>
  );
}

const kindOf = (source: number): Kind => `source source-${(source % COLOURS) + 1}`;

function Result({ check, draft }: { check: Check; draft: Draft }): Part {
  const { verdict, originality, page, template, omitted } = check;
  const sources = check.matches.toSorted((a, b) => b.coverage - a.coverage);
  const [tone, label, meaning] = VERDICTS[verdict];
  // A passage that several sources have goes to the one that gave the most.
  const passages = uncovered(
    page.text,
    sources.flatMap(({ passages }, i) => marked(i, passages)),
  );
  const marks: Mark<Kind>[] = passages.map((passage) => ({ ...passage, kind: kindOf(passage.kind) }));
  const flags = passages.map(({ start, kind }): [number, Child] => [
    start,
    <a class="flag" href={`#source-${kind + 1}`} aria-label={`From source ${kind + 1}`}>
      {kind + 1}
    </a>,
  ]);
  return (
    <>
      <div class="verdict">
        <p class="score">
          {percent(originality)} <small>original</small>
        </p>
        <div>
          <p class="ruling">
            <Badge tone={tone}>{label}</Badge> {meaning}
          </p>
          <p class="hint">
            {counted(page.words, 'word')}, read as {draft.format === 'html' ? 'HTML' : 'plain text'}.
          </p>
        </div>
        <Legend
          items={[
            [kindOf(0), 'From a source, by its number'],
            ['template', 'Template, not counted'],
            [undefined, 'Original'],
          ]}
        />
      </div>
      {omitted.stalePages > 0 && (
        <Notice tone="warn">
          {counted(omitted.stalePages, 'stored page')} wait to be read again, and may have been missed.
        </Notice>
      )}
      {page.truncated && <Notice tone="warn">Only its first 15 MB were read.</Notice>}
      <div class="columns uneven">
        <div class="pane whole">
          <MarkedText
            page={page}
            label="The draft"
            marks={[...marks, ...marked('template' as const, [...template, ...page.ignored])]}
            flags={flags}
          />
        </div>
        <Card title={sources.length === 0 ? 'Sources' : counted(sources.length + omitted.matches, 'source')}>
          {sources.length === 0 ? <Empty title="None was found" /> : <Sources sources={sources} draft={draft} />}
          {omitted.matches > 0 && <p class="hint">The {sources.length} closest are listed.</p>}
        </Card>
      </div>
    </>
  );
}

function Sources({ sources, draft }: { sources: Check['matches']; draft: Draft }): Part {
  const visit = useVisit();
  const mayRead = visit.may('write');
  const values = { text: draft.content, format: draft.format };
  return (
    <Form action="draft" to={visit.places.to('compare')} values={mayRead ? values : {}} hasFile>
      <ol class="sources">
        {sources.map((source, i) => (
          <li id={`source-${i + 1}`} class={kindOf(i)}>
            <span class="flag">{i + 1}</span>
            <PageName page={mayRead || source.url === null ? source : { ...source, id: null }} />
            <div class="tools">
              <Meter share={source.coverage} text={`${percent(source.coverage)} of the draft`} />
              {mayRead && (
                <button class="small" name="source" value={source.id}>
                  Compare<Hidden> with source {i + 1}</Hidden>
                </button>
              )}
            </div>
          </li>
        ))}
      </ol>
    </Form>
  );
}
