import type { List, PageSummary } from '../../contract/answers.js';
import { counted, grouped } from '../../util/figures.js';
import { Empty, Hidden, Table, type Part } from '../parts/basics.js';
import { SearchInput } from '../parts/forms.js';
import { Awaited, CursorPager, Filters, NoPages } from '../parts/lists.js';
import { PageName } from '../parts/names.js';
import { ScanWarnings } from '../parts/scan-warnings.js';
import type { View } from '../visit.js';
import { languageName } from '../wording.js';

const AT_ONCE = 50;

export const pagesView: View = {
  path: '/c/:collection/pages',
  section: 'pages',
  role: 'write',
  async show(visit) {
    const { client, name, places, collection } = visit;
    if (collection.pages === 0) return { title: 'Pages', body: <NoPages /> };
    const query = { search: visit.query.search, cursor: visit.query.cursor, limit: AT_ONCE };
    const scans = await client.getScanSummary(name);
    const pages = await visit.latest(['pages', query], () => client.listPages(name, query));
    return {
      title: 'Pages',
      lead: `The collection has ${counted(collection.pages, 'page')}. Open one to see what was kept of it, its matches and its links.`,
      body: (
        <>
          <ScanWarnings summary={scans} />
          <Filters to={places.to('pages')}>
            <SearchInput value={query.search} />
          </Filters>
          <Awaited latest={pages} what="the list" show={(list) => <Results list={list} />} />
        </>
      ),
    };
  },
};

function Results({ list: { items, next } }: { list: List<PageSummary> }): Part {
  if (items.length === 0) {
    return (
      <Empty title="No page matches">
        <p data-announce>The search looks at titles, addresses and ids. Try fewer words.</p>
      </Empty>
    );
  }
  return (
    <div class="card">
      <Hidden>
        <span data-announce>{counted(items.length, 'page')} listed</span>
      </Hidden>
      <Table
        caption="Pages"
        rows={items}
        columns={[
          { head: 'Page', look: 'main', cell: (page) => <PageName page={page} /> },
          { head: 'Words', look: 'number', cell: ({ words }) => grouped(words) },
          { head: 'Language', cell: ({ lang }) => languageName(lang) },
        ]}
      />
      <CursorPager next={next} />
    </div>
  );
}
