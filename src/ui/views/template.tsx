import type { RepeatedBlock, RepeatedBlockList } from '../../contract/answers.js';
import { counted, grouped } from '../../util/figures.js';
import { Badge, Card, Empty, Table, type Part } from '../parts/basics.js';
import { Form } from '../parts/forms.js';
import { Awaited, CursorPager } from '../parts/lists.js';
import { MarkedText } from '../parts/marked-text.js';
import { PageLink, shortened } from '../parts/names.js';
import { useVisit, type View } from '../visit.js';

export const templateView: View = {
  path: '/c/:collection/template',
  section: 'template',
  role: 'write',
  async show(visit) {
    const query = { limit: 25, cursor: visit.query.cursor };
    const blocks = await visit.latest(['template', query], () => visit.client.listRepeatedBlocks(visit.name, query));
    return {
      title: 'Template',
      lead: 'Text that five or more different pages of a site repeat, such as terms of delivery, makes no page a duplicate. Copies of one page count once.',
      body: <Awaited latest={blocks} what="the repeated blocks" show={(list) => <Blocks list={list} />} />,
    };
  },
  actions: {
    async rule({ client, name, places }, sent) {
      await client.ruleOnBlock(name, sent.typed('block'), sent.typed('template') === 'true');
      return places.here({ done: 'ruled' });
    },
    async withdraw({ client, name, places }, sent) {
      await client.withdrawRuling(name, sent.typed('block'));
      return places.here({ done: 'ruled' });
    },
  },
};

function Blocks({ list: { items, next, total, truncated } }: { list: RepeatedBlockList }): Part {
  const mayRule = useVisit().may('admin');
  if (items.length === 0) {
    return (
      <Empty title="No block is repeated on five pages">
        <p>To leave out a text that fewer pages share, add it to the phrases to ignore in the settings.</p>
      </Empty>
    );
  }
  return (
    <Card title={`${truncated ? 'The commonest ' : ''}${counted(total, 'repeated block')}`}>
      <Table
        caption="Repeated blocks, the commonest first"
        rows={items}
        columns={[
          {
            head: 'Text',
            look: 'main',
            cell: ({ text, example }) => (
              <div class="page-name">
                <span dir="auto">{shortened(text)}</span>
                {shortened(text) !== text && (
                  <details>
                    <summary>Read all of it</summary>
                    <div class="pane">
                      <MarkedText page={{ text, lang: 'und' }} label="The whole block" marks={[]} />
                    </div>
                  </details>
                )}
                {example && (
                  <small>
                    As on <PageLink id={example.id} url={example.url ?? example.id} />
                  </small>
                )}
              </div>
            ),
          },
          { head: 'Pages', look: 'number', cell: ({ pages }) => grouped(pages) },
          {
            head: 'Counts as',
            cell: ({ template, decidedBy }) => (
              <Badge tone={template ? 'plain' : 'good'}>
                {template ? 'Template' : 'Content'}
                {decidedBy === 'user' && ', by choice'}
              </Badge>
            ),
          },
          mayRule && { head: 'Actions', look: 'tools', cell: (block) => <Ruling block={block} /> },
        ]}
      />
      <CursorPager next={next} />
    </Card>
  );
}

const Ruling = ({ block: { id, template, decidedBy } }: { block: RepeatedBlock }): Part => (
  <Form action={decidedBy === 'user' ? 'withdraw' : 'rule'} values={{ block: id, template: String(!template) }}>
    <button class="small">
      {decidedBy === 'user' ? 'Let the pages decide' : template ? 'Count as content' : 'Count as template'}
    </button>
  </Form>
);
