import { counted } from '../../util/figures.js';
import { Card, type Part } from '../parts/basics.js';
import { DraftFields, draftOf, editable, pageInputOf, type Draft } from '../parts/draft-fields.js';
import { DraftResult } from '../parts/draft-result.js';
import { Form, Input, More, Select } from '../parts/forms.js';
import { NoPages } from '../parts/lists.js';
import { SAMPLE_COLLECTION, sampleDraft } from '../sample.js';
import { useVisit, type Screen, type View, type Visit } from '../visit.js';

/** So many, that the copies of one source do not crowd out another. */
const MOST_MATCHES = 200;

const FORMATS = [
  ['', 'Whichever it looks like'],
  ['text', 'Plain text'],
  ['html', 'HTML'],
  ['markdown', 'Markdown'],
];

export const draftView: View = {
  path: '/c/:collection/check',
  section: 'check',
  role: 'check',
  drafts: ['text'],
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
  const check = await client.check(name, pageInputOf(draft), { ...rule, limit: MOST_MATCHES });
  // "Unique" would mean nothing here.
  const result = collection.pages === 0 ? <NoPages /> : <DraftResult check={check} draft={draft} />;
  return {
    title: 'Check a draft',
    body: [result, <DraftForm title="Edit and check again" draft={editable(draft, check.page)} />],
  };
}

function DraftForm({ title, draft }: { title: string; draft?: Draft }): Part {
  const { name, places } = useVisit();
  return (
    <Card title={title}>
      <Form action="check" to={places.to('check')} hasFile>
        <DraftFields value={draft?.content} rows={12} />
        <More label="Options" isOpen={Boolean(draft?.url ?? draft?.chosen)}>
          <Input
            name="url"
            label="Its address, if it is already published"
            value={draft?.url}
            inputmode="url"
            hint="The page at this address is then not counted as a source."
          />
          <Select name="format" label="Read it as" value={draft?.chosen} options={FORMATS} />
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
