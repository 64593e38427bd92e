import type { SideBySide } from '../../contract/evidence.js';
import { shownFailureOf } from '../failure.js';
import { Card, Notice, type Part } from '../parts/basics.js';
import { ComparisonView } from '../parts/comparison.js';
import { DraftFile, draftOf, editable, pageInputOf } from '../parts/draft-fields.js';
import { Form, Input, TextArea } from '../parts/forms.js';
import { TrialNotice } from '../parts/rule-fields.js';
import { useVisit, type Screen, type View, type Visit } from '../visit.js';

export const compareView: View = {
  path: '/c/:collection/compare',
  section: 'compare',
  role: 'check',
  drafts: ['a', 'b', 'text'],
  async show(visit) {
    const { client, name, rule, places, http } = visit;
    const { a, b } = visit.query;
    if (a === undefined || b === undefined) return choosing();
    try {
      const sides = await client.sideBySide(name, a, b, rule);
      const swap = (
        <a class="button" href={places.compare(b, a)}>
          Swap A and B
        </a>
      );
      return { ...compared(visit, sides), tools: swap };
    } catch (error) {
      const { status, cause } = shownFailureOf(error);
      if (status !== 404) throw error;
      http.status(status);
      return choosing(cause);
    }
  },
  actions: {
    async texts(visit, sent) {
      const [a, b] = [await draftOf(sent, 'a', 'fileA'), await draftOf(sent, 'b', 'fileB')];
      const sides = await visit.client.sideBySide(visit.name, pageInputOf(a), pageInputOf(b), visit.rule);
      const { title, body } = compared(visit, sides);
      const [textA, textB] = [editable(a, sides.a).content, editable(b, sides.b).content];
      return { title, body: [body, <TwoTexts title="Edit and compare again" a={textA} b={textB} />] };
    },
    async draft(visit, sent) {
      const draft = pageInputOf(await draftOf(sent));
      return compared(visit, await visit.client.sideBySide(visit.name, draft, sent.typed('source'), visit.rule));
    },
  },
};

const compared = ({ ruleInForce }: Visit, sides: SideBySide): Screen => ({
  title: 'Compare',
  body: (
    <>
      <TrialNotice />
      <ComparisonView sides={sides} rule={ruleInForce} />
    </>
  ),
});

const choosing = (cause?: string): Screen => ({
  title: 'Compare',
  lead: 'See two texts side by side, with what they share.',
  body: (
    <>
      {cause && <Notice tone="bad">{cause}</Notice>}
      <StoredPair />
      <TwoTexts title="Two texts" />
    </>
  ),
});

function TwoTexts({ title, a, b }: { title: string; a?: string; b?: string }): Part {
  const { refusal } = useVisit();
  return (
    <Card title={title}>
      <Form action="texts" hasFile>
        <div class="columns">
          <div>
            <TextArea name="a" label="Text A" value={a ?? refusal?.sent.typed('text')} rows={10} />
            <DraftFile name="fileA" label="Or a file for A" />
          </div>
          <div>
            <TextArea name="b" label="Text B" value={b} rows={10} />
            <DraftFile name="fileB" label="Or a file for B" />
          </div>
        </div>
        <button class="primary">Compare the texts</button>
      </Form>
    </Card>
  );
}

function StoredPair(): Part {
  const visit = useVisit();
  if (!visit.may('write')) return <></>;
  return (
    <Card title="Two stored pages">
      <form method="get" action={visit.places.to('compare')}>
        <div class="columns">
          <Input name="a" label="Address or id of page A" value={visit.query.a} inputmode="url" required />
          <Input name="b" label="Address or id of page B" value={visit.query.b} inputmode="url" required />
        </div>
        <button class="primary">Compare the pages</button>
      </form>
    </Card>
  );
}
