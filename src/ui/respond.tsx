// Takes a request through a view: who is asking, may they, what they sent, and the page that answers.
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { Problem } from '../contract/problem.js';
import { failureOf } from './failure.js';
import { Empty } from './parts/basics.js';
import { Layout } from './parts/layout.js';
import { LinksContext } from './places.js';
import { Sent } from './sent.js';
import { VisitContext, type Outcome, type View, type Visit } from './visit.js';

/** Anyone may send these forms, so they are read only if they are small. */
const LARGEST_OPEN_FORM = 16 * 1024;

const FAILURE_TITLES: Partial<Record<number, string>> = {
  403: 'Not allowed',
  404: 'Not found',
  429: 'Too many requests',
  500: 'Something went wrong',
  503: 'The database is not available',
};

export async function respond(visit: Visit, view: View): Promise<Response> {
  const { http, places } = visit;
  if (!(await visit.identify()) && view.role !== 'none') {
    const next = places.here().slice(places.top().length);
    return http.redirect(places.top('sign-in', { next }), 303);
  }
  if (visit.name !== '') await visit.enterCollection();
  if (view.role !== 'none' && view.role !== 'any' && !visit.may(view.role)) {
    const where = visit.name === '' ? 'every collection' : 'this collection';
    throw new Problem('forbidden', `This view needs a key with the role "${view.role}" in ${where}.`);
  }
  return http.req.method === 'POST' ? act(visit, view) : render(visit, await view.show(visit), view.section);
}

async function act(visit: Visit, view: View): Promise<Response> {
  const { actions = {}, section } = view;
  const [action, { req }] = [visit.query.do ?? '', visit.http];
  if (!Object.hasOwn(actions, action)) throw new Problem('route_not_found', 'This view has no such form.');
  const length = Number(req.header('content-length') ?? (req.header('transfer-encoding') ? Infinity : 0));
  if (view.role === 'none' && length > LARGEST_OPEN_FORM) throw new Problem('too_large', 'The form is too large.');
  let sent = new Sent();
  try {
    if (action !== view.streams) sent = await Sent.from(req);
    return await render(visit, await actions[action](visit, sent), section);
  } catch (error) {
    const { status, cause } = failureOf(error);
    if (status === 500) throw error;
    visit.refusal = { action, sent, cause };
    return render(visit, await view.show(visit), section, status);
  }
}

export function renderFailure(visit: Visit, error: unknown): Promise<Response> {
  const { status, cause } = failureOf(error);
  const body = (
    <Empty>
      <p dir="auto">{cause}</p>
      <a class="button" href={visit.isInCollection ? visit.places.to() : visit.places.top()}>
        {visit.isInCollection ? 'Back to the collection' : 'Back to the start'}
      </a>
    </Empty>
  );
  return render(visit, { title: FAILURE_TITLES[status] ?? 'That did not work', body }, undefined, status);
}

async function render(visit: Visit, outcome: Outcome, section: string | undefined, status?: number): Promise<Response> {
  if (outcome instanceof Response) return outcome;
  if (typeof outcome === 'string') return visit.http.redirect(outcome, 303);
  const page = (
    <VisitContext.Provider value={visit}>
      <LinksContext.Provider value={visit.places}>
        <Layout screen={outcome} section={section} />
      </LinksContext.Provider>
    </VisitContext.Provider>
  );
  return visit.http.html(page, status as ContentfulStatusCode | undefined);
}
