import type { SideBySide } from '../../contract/evidence.js';
import { shownFailureOf } from '../failure.js';
import { Card, Notice, type Part } from '../parts/basics.js';
import { ComparisonView } from '../parts/comparison.js';
import { draftOf, pageInputOf } from '../parts/draft-fields.js';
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
      const [a, b] = [await draftOf(sent, 'a'), await draftOf(sent, 'b')];
      const { title, body } = compared(
        visit,
        await visit.client.sideBySide(visit.name, pageInputOf(a), pageInputOf(b), visit.rule),
      );
      return { title, body: [body, <TwoTexts title="Edit and compare again" a={a.content} b={b.content} />] };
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
  lead: 'See two texts side by side, with what they share. Each cluster and finding also leads here.',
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
          <TextArea name="a" label="Text A" value={a ?? refusal?.sent.typed('text')} rows={10} />
          <TextArea name="b" label="Text B" value={b} rows={10} />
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
