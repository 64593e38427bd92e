// Takes a request through a view: who is asking, may they, what they sent, and the page that answers.
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { Problem } from '../contract/problem.js';
import { shownFailureOf } from './failure.js';
import { failureScreen, signedOutScreen } from './parts/failure.js';
import { Layout } from './parts/layout.js';
import { LinksContext } from './places.js';
import { Sent } from './sent.js';
import { VisitContext, type Shown, type View, type Visit } from './visit.js';

/** Anyone may send these forms, so they are read only if they are small. */
const LARGEST_OPEN_FORM = 16 * 1024;
const LARGEST_RESCUED_FORM = 1024 * 1024;

const lengthOf = ({ headers }: Request): number =>
  Number(headers.get('content-length') ?? (headers.get('transfer-encoding') ? Infinity : 0));

export async function respond(visit: Visit, view: View): Promise<Response> {
  try {
    if (view.role === 'none') await visit.identify().catch(unlessRateLimited);
    else if (!(await visit.identify())) return await askToSignIn(visit, view);
    if (visit.name !== '') await visit.enterCollection();
    if (view.role !== 'none' && view.role !== 'any' && !visit.may(view.role)) {
      const where = visit.name === '' ? 'every collection' : 'this collection';
      throw new Problem('forbidden', `This view needs a key with the role "${view.role}" in ${where}.`);
    }
    if (visit.http.req.method === 'POST') return await act(visit, view);
    return await render(visit, await view.show(visit), view.section);
  } catch (error) {
    if (view.drafts === undefined || shownFailureOf(error).status === 500) throw error;
    return renderFailure(visit, error, await draftsIn(visit, view));
  }
}

/** A key that has used up its requests must still let its holder sign out, or in with another. */
function unlessRateLimited(error: unknown): void {
  if (shownFailureOf(error).status !== 429) throw error;
}

async function askToSignIn(visit: Visit, view: View): Promise<Response> {
  const { http, places } = visit;
  const signIn = places.top('sign-in', { next: places.here().slice(places.top().length) });
  const typed = await draftsIn(visit, view);
  return typed.length === 0
    ? http.redirect(signIn, 303)
    : render(visit, signedOutScreen(signIn, typed), undefined, 403);
}

async function draftsIn({ http: { req }, refusal, session }: Visit, { drafts = [] }: View): Promise<string[]> {
  if (req.method !== 'POST' || drafts.length === 0) return [];
  const isReadable = refusal === undefined && lengthOf(req.raw) <= LARGEST_RESCUED_FORM;
  const sent = isReadable ? await Sent.from(req.raw).catch(() => undefined) : refusal?.sent;
  return sent === undefined || session.hasEndedSince(sent) ? [] : drafts.flatMap((field) => sent.typed(field) || []);
}

async function act(visit: Visit, view: View): Promise<Response> {
  const { actions = {}, section } = view;
  const [action, { req }] = [visit.query.do ?? '', visit.http];
  if (!Object.hasOwn(actions, action)) throw new Problem('route_not_found', 'This view has no such form.');
  if (view.role === 'none' && lengthOf(req.raw) > LARGEST_OPEN_FORM)
    throw new Problem('too_large', 'The form is too large.');
  // The result has no address of its own, so the browser must keep it for its Back button, but only for this sign-in.
  if (view.drafts !== undefined) {
    visit.http.header('Cache-Control', 'private, no-cache');
    visit.http.header('Vary', 'Cookie', { append: true });
  }
  let sent = new Sent();
  try {
    if (action !== view.streams) sent = await Sent.from(req.raw);
    if (view.role !== 'none' && visit.session.hasEndedSince(sent)) {
      sent = new Sent();
      throw new Problem(
        'forbidden',
        'That form is from before the last sign-out in this browser, so nothing was done.',
      );
    }
    return await render(visit, await actions[action](visit, sent), section);
  } catch (error) {
    const { status, cause } = shownFailureOf(error);
    if (status === 500) throw error;
    visit.refusal = { action, sent, cause };
    return render(visit, await view.show(visit), section, status);
  }
}

export function renderFailure(visit: Visit, error: unknown, typed: string[] = []): Promise<Response> {
  visit.refusal = undefined;
  return render(visit, failureScreen(visit, error, typed), undefined, shownFailureOf(error).status);
}

async function render(visit: Visit, outcome: Shown, section: string | undefined, status?: number): Promise<Response> {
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
