import type { Child, PropsWithChildren } from 'hono/jsx';
import type { Check, Match } from '../../contract/answers.js';
import { counted, percent } from '../../util/figures.js';
import { marked, uncovered, type Mark } from '../pieces.js';
import { attributed, type MatchedSource } from '../sources.js';
import { useVisit } from '../visit.js';
import { ruleInWords, shareInWords } from '../wording.js';
import { Badge, Card, Empty, Hidden, Notice, type Part, type Tone } from './basics.js';
import { Meter } from './charts.js';
import { editable, type Draft } from './draft-fields.js';
import { Form } from './forms.js';
import { Legend, MarkedText, type Kind } from './marked-text.js';
import { PageLink, PageName, WebLink, type NamedPage } from './names.js';
import { RewriteBadge, RewritesCard, RewritesGap } from './rewrites.js';

/** As many as the style sheet has. The numbers tell further sources apart. */
const COLOURS = 6;

const VERDICTS: Record<Check['verdict'], [Tone, string, string]> = {
  duplicate: ['bad', 'Duplicate', 'A stored page has much the same text.'],
  overlap: ['warn', 'Overlap', 'It shares passages with stored pages.'],
  unique: ['good', 'Unique', 'It shares no passage with any stored page.'],
  thin: ['plain', 'Too short to judge', 'Nothing was found, but it has under 30 words.'],
};

const MOSTLY_TEMPLATE = 'Most of it is template, which a site repeats on many pages.';

const kindOf = (source: number): Kind => `source source-${(source % COLOURS) + 1}`;

const SEVERAL: Kind = 'source several';

const FORMAT_NAMES = { html: 'HTML', text: 'plain text', markdown: 'Markdown', documentBase64: 'a document' };

export function DraftResult({ check, draft }: { check: Check; draft: Draft }): Part {
  const { verdict, originality, page, template, omitted, rewrites = [], rewritesGap } = check;
  const visit = useVisit();
  const [mayRead, rule] = [visit.may('write'), visit.ruleInForce];
  const { sources, passages, shared } = attributed(page.text, check.matches);
  const [tone, label, meaning] = VERDICTS[verdict];
  const byOtherMethod =
    verdict === 'duplicate' && rule.method !== 'passages'
      ? `It and a stored page are duplicates, as ${ruleInWords(rule)}.`
      : undefined;
  const marks: Mark<Kind>[] = passages.map((passage) => ({
    ...passage,
    kind: passage.kind.length > 1 ? SEVERAL : kindOf(passage.kind[0]),
  }));
  const flags = passages.flatMap(({ start, kind }) =>
    kind.map((source): [number, Child] => [
      start,
      <a class="flag" href={`#source-${source + 1}`} aria-label={`From source ${source + 1}`}>
        {source + 1}
      </a>,
    ]),
  );
  const reworded = uncovered(
    page.text,
    rewrites.flatMap((rewrite, i) => marked(i + 1, rewrite.passages)),
  );
  const rewriteFlags = reworded.map(({ start, kind }): [number, Child] => [
    start,
    <a class="flag" href={`#rewrite-${kind}`} aria-label={`Reworded from R${kind}`}>
      R{kind}
    </a>,
  ]);
  // The graver of the two findings leads.
  const leading = rewrites.find(
    ({ coverage }) => verdict !== 'duplicate' && (verdict !== 'overlap' || coverage > 1 - originality),
  );
  return (
    <>
      <div class="verdict">
        <p class="score">
          {percent(leading?.coverage ?? originality)} <small>{leading ? 'from one page' : 'original'}</small>
        </p>
        <div>
          {leading ? (
            <p class="ruling">
              <RewriteBadge rewrite={leading} /> It says what a stored page says, though {percent(originality)} of its
              wording is its own.
            </p>
          ) : (
            <p class="ruling">
              <Badge tone={tone === 'good' && rewritesGap ? 'plain' : tone}>{label}</Badge>{' '}
              {verdict === 'overlap' && sources.length === 0 ? MOSTLY_TEMPLATE : (byOtherMethod ?? meaning)}
            </p>
          )}
          <p class="hint">
            {counted(page.words, 'word')}, read as {FORMAT_NAMES[draft.format]}.
          </p>
        </div>
        <Legend
          items={[
            [kindOf(0), 'From one source, by its number'],
            shared > 0 && [SEVERAL, 'On several sources'],
            rewrites.length > 0 && ['reworded', 'Reworded'],
            ['template', 'Template'],
            [undefined, 'Original'],
          ]}
        />
      </div>
      <RewritesGap gap={rewritesGap} />
      {omitted.stalePages > 0 && (
        <Notice tone="warn">
          {counted(omitted.stalePages, 'stored page')} wait to be read again, and may have been missed.
        </Notice>
      )}
      {page.truncated && <Notice tone="warn">Only its first 15 MB were read.</Notice>}
      {rewrites.length > 0 && (
        <CompareForm draft={editable(draft, page)}>
          <RewritesCard
            rewrites={rewrites}
            subject="draft"
            named={(rewrite) => nameOf(rewrite, mayRead)}
            compare={({ id }, sign) => mayRead && <CompareButton id={id} label={sign} />}
          />
        </CompareForm>
      )}
      <div class="columns uneven">
        <div class="pane whole">
          <MarkedText
            page={page}
            label="The draft"
            marks={[
              ...marks,
              ...marked('reworded' as const, reworded),
              ...marked('template' as const, [...template, ...page.ignored]),
            ]}
            flags={[...rewriteFlags, ...flags]}
          />
        </div>
        <Card title={sources.length === 0 ? 'Sources' : counted(sources.length, 'source')}>
          {sources.length === 0 ? (
            <Empty title={rewrites.length > 0 ? 'No passage was copied word for word' : 'None was found'} />
          ) : (
            <Sources sources={sources} shared={shared} draft={editable(draft, page)} />
          )}
          {omitted.matches > 0 && (
            <p class="hint">{counted(omitted.matches, 'more page')} with its passages are not listed.</p>
          )}
        </Card>
      </div>
    </>
  );
}

/** A visitor who may not read stored pages gets no link to them. */
const nameOf = ({ id, url, title }: Pick<Match, 'id' | 'url' | 'title'>, mayRead: boolean): NamedPage =>
  mayRead ? { id, url, title } : { id: null, url, title: title ?? url ?? id };

function CompareForm({ draft, children }: PropsWithChildren<{ draft: Draft }>): Part {
  const visit = useVisit();
  const values = { text: draft.content, format: draft.format };
  return (
    <Form action="draft" to={visit.places.to('compare')} values={visit.may('write') ? values : {}} hasFile>
      {children}
    </Form>
  );
}

const CompareButton = ({ id, label }: { id: string; label: string }): Part => (
  <button class="small" name="source" value={id}>
    Compare<Hidden> with {label}</Hidden>
  </button>
);

function Sources({ sources, shared, draft }: { sources: MatchedSource[]; shared: number; draft: Draft }): Part {
  const mayRead = useVisit().may('write');
  return (
    <CompareForm draft={draft}>
      <ol class="sources">
        {sources.map(({ match: source, others, ...shares }, i) => (
          <li id={`source-${i + 1}`} class={kindOf(i)}>
            <span class="flag">{i + 1}</span>
            <PageName page={nameOf(source, mayRead)} />
            <div class="tools">
              <Meter share={shares.alone} text={`${shareInWords(shares.alone)} of the draft`} />
              {mayRead && <CompareButton id={source.id} label={`source ${i + 1}`} />}
            </div>
            {shares.shared > 0 && (
              <p class="hint">It also has {shareInWords(shares.shared)} that other sources have too.</p>
            )}
            {others.length > 0 && (
              <details>
                <summary>Also on {counted(others.length, 'other page')}</summary>
                <ul class="urls">
                  {others.map(({ id, url }) => (
                    <li>{mayRead ? <PageLink id={id} url={url ?? id} /> : <WebLink url={url ?? id} />}</li>
                  ))}
                </ul>
              </details>
            )}
          </li>
        ))}
        {shared > 0 && (
          <li class={SEVERAL}>
            <span class="flag">+</span>
            <strong>On several of these</strong>
            <div class="tools">
              <Meter share={shared} text={`${shareInWords(shared)} of the draft`} />
            </div>
          </li>
        )}
      </ol>
    </CompareForm>
  );
}
