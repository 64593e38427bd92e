// The findings, and each view of the web page, just after a write to a scanned site.
import { scan } from './busy.js';
import { checksOf, ms } from './scale.js';
import { withService } from './service.js';
import { median, millisecondsOf } from './timing.js';

const ROUNDS = 3;

async function viewsOf(service) {
  const [{ id, pages: members }] = (await service.call('GET', '/clusters?limit=1')).items;
  const [a, b] = members.map((page) => encodeURIComponent(page.id));
  return {
    Overview: '',
    Findings: '/findings',
    Clusters: '/clusters',
    'Clusters, searched': '/clusters?search=page+49&threshold=0.5',
    Cluster: `/clusters/${id}`,
    Compare: `/compare?a=${a}&b=${b}`,
    Pages: '/pages',
    'Pages, searched in vain': '/pages?search=nowhere',
    Page: `/page?id=${a}`,
    Watch: '/watch',
    Template: '/template',
  };
}

/** Until nothing in it is being worked out. */
async function showWhole(address) {
  for (let next = address; next !== undefined;) {
    const response = await fetch(next);
    const html = await response.text();
    if (!response.ok) throw new Error(`${next} answered ${response.status}.`);
    const pending = /data-pending="([^"]+)"/.exec(html)?.[1].replaceAll('&amp;', '&');
    next = pending && new URL(pending, next);
  }
}

export const views = ({ size, report }) =>
  withService(async (service) => {
    await scan(service, Math.ceil(size / 10));
    const check = (await checksOf(service, 1)).median;
    const works = {
      'The findings': () => service.send('GET', '/findings'),
      'The overview': () => service.send('GET', '/overview'),
    };
    for (const [view, path] of Object.entries(await viewsOf(service)))
      works[`The view "${view}"`] = () => showWhole(`${service.origin}/c/default${path}`);
    let writes = 0;
    for (const [name, work] of Object.entries(works)) {
      const [first, times] = [await millisecondsOf(work), []];
      while (times.length < ROUNDS) {
        await service.call('POST', '/pages', { id: 'written', text: `This page has changed ${(writes += 1)} times.` });
        times.push(await millisecondsOf(work));
      }
      const detail = `${ms(median(times))} and ${ms(check)}; ${ms(first)} at first`;
      report({ work: `${name} after a write, beside a check`, value: median(times) / check, detail });
    }
  });
